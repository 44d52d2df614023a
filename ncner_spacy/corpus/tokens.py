"""Text from a corpus's tokens."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

#: What goes between tokens: nothing, a space between Latin words alone, or a space.
Spacing = Literal["none", "latin", "all"]

_HAN = re.compile("[\u2e80-\u2fdf\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
_WORD = re.compile("[A-Za-zÀ-ɏͰ-ԯ가-힣]+")


def is_chinese(text: str) -> bool:
    """Whether the text has at least one Chinese character for every two words of other scripts."""
    han = _HAN.subn("", text)[1]
    return han > 0 and 2 * han >= _WORD.subn("", text)[1]


def mostly_chinese(texts: Iterable[str]) -> bool:
    """Whether a corpus is Chinese, judged on an even sample. One with no words counts as such."""
    texts = list(texts)
    sample = "\n".join(text[:500] for text in texts[:: len(texts) // 500 + 1])
    return is_chinese(sample) or not _WORD.search(sample)


def choose_spacing(sentences: Sequence[Sequence[str]]) -> Spacing:
    if all(len(word) == 1 for words in sentences for word in words):
        return "none"
    return "latin" if mostly_chinese(" ".join(words) for words in sentences) else "all"


def join_tokens(words: Sequence[str], spacing: Spacing) -> tuple[str, tuple[tuple[int, int], ...]]:
    """The text, and each token's start and end in it."""
    parts, offsets, position, previous = [], [], 0, ""
    for word in words:
        if spacing != "none" and _needs_space(previous, word, spacing):
            parts.append(" ")
            position += 1
        parts.append(word)
        offsets.append((position, position + len(word)))
        position += len(word)
        previous = word or previous
    return "".join(parts), tuple(offsets)


def _needs_space(left: str, right: str, spacing: Spacing) -> bool:
    if not left.strip() or not right.strip():
        return False
    if spacing == "all":
        return True
    edge = left[-1] + right[0]
    return len(left) + len(right) > 2 and edge.isascii() and edge.isalnum()
