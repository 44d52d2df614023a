"""Whether two Chinese texts sound the same, tones aside."""

from collections.abc import Sequence
from functools import cache


def sound_alike(said: Sequence[str], heard: Sequence[str]) -> bool:
    """Word for word, the two are equal or have a pinyin reading in common.

    Any reading counts, since a name's reading (单, 曾, 朴) cannot be told from its neighbours.
    """
    return len(said) == len(heard) and all(
        ours == theirs or not _readings(ours).isdisjoint(_readings(theirs))
        for ours, theirs in zip(said, heard, strict=True)
    )


@cache
def _readings(word: str) -> frozenset[str]:
    if len(word) > 1 or word.isascii():
        return frozenset()
    from pypinyin import Style, pinyin

    readings = pinyin(word, style=Style.NORMAL, heteronym=True, errors="ignore")
    # The commonest come first. Later ones are mostly archaic, and would join unlike sounds.
    return frozenset(readings[0][:2] if readings else ())
