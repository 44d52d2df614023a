"""Text from a corpus's tokens."""

from collections.abc import Sequence
from typing import Literal

from ..core.han import mostly_chinese

#: What goes between tokens: nothing, a space between Latin words alone, or a space.
Spacing = Literal["none", "latin", "all"]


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


def find_tokens(words: Sequence[str], text: str) -> tuple[tuple[int, int], ...] | None:
    """Each token's start and end in a text, or None unless it is the tokens and white space."""
    offsets, position = [], 0
    for word in words:
        start = text.find(word, position)
        if start < 0 or text[position:start].strip():
            return None
        position = start + len(word)
        offsets.append((start, position))
    return None if text[position:].strip() else tuple(offsets)


def _needs_space(left: str, right: str, spacing: Spacing) -> bool:
    if not left.strip() or not right.strip():
        return False
    if spacing == "all":
        return True
    edge = left[-1] + right[0]
    return len(left) + len(right) > 2 and edge.isascii() and edge.isalnum()
