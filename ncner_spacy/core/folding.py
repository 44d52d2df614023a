"""Fold text for the encoder, one character to one character, so that offsets never move.

Trained weights depend on this mapping. Changing it needs a new format version.
"""

import unicodedata
from collections.abc import Callable

from .han import simplify
from .reach import is_blank

# Both placeholders are in bert-base-chinese's vocabulary. No other character folds to BLANK.
BLANK = "﹍"
UNREADABLE = "□"

_LOOK_ALIKES = {
    # BERT has seen the full-width marks far more often, and has no curly quotes or dashes.
    **dict(zip(",;:?!()", "，；：？！（）", strict=True)),
    **dict.fromkeys("“”„‟〝〞", '"'),
    **dict.fromkeys("‘’‚‛`", "'"),
    **dict.fromkeys("‐‑‒–—―−─", "-"),
    **dict.fromkeys("•‧∙⋅・･", "·"),
    "…": "⋯",
    # Radicals that PDF text has in place of characters, and that NFKC leaves alone.
    **dict(
        zip(
            "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
            "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
            strict=True,
        )
    ),
}
# Simplified text keeps these in names (乾隆), though a converter would change them.
_ALSO_SIMPLIFIED = "乾"


def _fold_char(char: str) -> str:
    if is_blank(char):
        return BLANK
    if unicodedata.category(char) in ("Co", "Cs", "Cn", "Mn") or char == "\ufffd":
        return UNREADABLE
    if char in _LOOK_ALIKES:
        return _LOOK_ALIKES[char]
    plain = unicodedata.normalize("NFKC", char).lower()
    if len(plain) != 1:
        return char
    if plain < "\u0250":
        plain = unicodedata.normalize("NFD", plain)[0]
    elif plain >= "\u3400" and plain not in _ALSO_SIMPLIFIED:
        plain = simplify(plain)
    return _LOOK_ALIKES.get(plain, plain)


def _fold_char_cased(char: str) -> str:
    folded = _fold_char(char)
    capital = "a" <= folded <= "z" and unicodedata.normalize("NFKC", char).isupper()
    return folded.upper() if capital else folded


class FoldingTable(dict[int, str]):
    """A table for `str.translate` that folds each character when it first meets it."""

    def __init__(self, fold_char: Callable[[str], str]) -> None:
        self._fold_char = fold_char

    def __missing__(self, point: int) -> str:
        self[point] = self._fold_char(chr(point))
        return self[point]


_TABLE = FoldingTable(_fold_char)
_CASED_TABLE = FoldingTable(_fold_char_cased)


def fold(text: str) -> str:
    """Fold width, case, accents, script and look-alikes. The result is as long as `text`."""
    return text.translate(_TABLE)


def fold_cased(text: str) -> str:
    """Like `fold`, but a capital that folds to a Latin letter gives one of A to Z."""
    return text.translate(_CASED_TABLE)
