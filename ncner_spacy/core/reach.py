"""Which spans the model can return at all: where text is cut, and how wide a span may be."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence

#: The widest span, in units, that is learnt from data with the default window.
MAX_WIDTH = 128
PAPER_MAX_WIDTH = 25
PAPER_DELIMITERS = "，；。？！…"

# A title is matched only so that a full stop inside it is passed over. ！ and ？ are no cuts,
# since names hold them (Yahoo！). A very long link or hash is no context for what follows it.
_SENTENCE_END = re.compile(
    r"《[^《》\r\n]{1,128}》|(?P<end>[。｡]+[”’」』）]*\s*|[\r\n]\s*|[!-~]{128,})"
)


def sentence_cuts(text: str) -> list[int]:
    """The offsets inside `text` at which a new sentence starts."""
    ends = (match.end() for match in _SENTENCE_END.finditer(text) if match["end"])
    return [end for end in ends if end < len(text)]


def is_blank(char: str) -> bool:
    """White space, and characters that take no room. No span starts or ends on one."""
    return char.isspace() or unicodedata.category(char) in ("Cc", "Cf")


def out_of_reach(
    units: Sequence[str],
    start: int,
    end: int,
    *,
    cuts: Sequence[int],
    max_width: int = MAX_WIDTH,
    delimiters: str = "",
) -> str | None:
    """Why the finder cannot propose `units[start:end]`, or None where it can.

    `units` is a text or a list of tokens, and `cuts` are its sentence cuts.
    """
    if end - start > max_width:
        return f"is longer than {max_width}"
    if is_blank(units[start][0]) or is_blank(units[end - 1][0]):
        return "starts or ends with white space"
    if bisect_right(cuts, start) != bisect_right(cuts, end - 1):
        return "crosses a sentence end"
    if delimiters and not set(_plain(delimiters)).isdisjoint(_plain(units[start:end])):
        return f"holds one of {delimiters}"
    return None


def _plain(units: Sequence[str]) -> list[str]:
    return [unicodedata.normalize("NFKC", unit.strip()) for unit in units]
