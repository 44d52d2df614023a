"""The form of a text that the patterns read, and the spans that they return."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..core.folding import BLANK, FoldingTable, fold

#: Stands for a character that no pattern may use.
HIDDEN = "\ufffc"


class ScoredSpan(NamedTuple):
    start: int
    end: int
    label: str
    score: float


def _plain_char(char: str) -> str:
    # Folded, ① and ² would join the number beside them, and 1,500 would look like two numbers.
    if char in "\r\n,;:?!()…" or unicodedata.category(char) == "No":
        return char
    return fold(char).replace(BLANK, " ")


_TABLE = FoldingTable(_plain_char)


def plain_text(text: str) -> str:
    """Simplified, in small half-width letters and digits, and as long as `text`."""
    return text.translate(_TABLE)


def hide(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text with each range of characters made unreadable, and nothing moved."""
    chars = list(text)
    for start, end in spans:
        chars[start:end] = HIDDEN * (end - start)
    return "".join(chars)


def find_in_turn(
    text: str, finders: Iterable[Callable[[str], Iterable[ScoredSpan]]]
) -> list[ScoredSpan]:
    """What all the finders find, where each hides its spans from the next."""
    found: list[ScoredSpan] = []
    for find in finders:
        if spans := list(find(text)):
            found += spans
            text = hide(text, (span[:2] for span in spans))
    return found
