"""What redaction returns, for a text and for a file."""

from dataclasses import dataclass
from typing import NamedTuple

#: A masked span under this score is doubtful.
DOUBTFUL = 0.8


class MaskedSpan(NamedTuple):
    """A detail, with offsets in code points of the original text."""

    start: int
    end: int
    label: str
    text: str
    score: float
    #: What stands in its place, or "" for a near miss.
    mask: str


@dataclass(frozen=True)
class Redaction:
    """One text, masked."""

    #: With the masks in it.
    text: str
    #: What was masked, in text order.
    spans: tuple[MaskedSpan, ...]
    #: What scored a little too low, and is still in `text`.
    near_misses: tuple[MaskedSpan, ...]


class Doubt(NamedTuple):
    """A span for a person to look at, with its place and the original text around it."""

    span: MaskedSpan
    sheet: str | None
    line: int
    column: str
    before: str
    after: str


@dataclass(frozen=True)
class RedactionSummary:
    """What was masked in a file, and what most needs a second look."""

    #: Rows, records or lines that were read. A whole text file counts as one.
    texts: int
    #: Those in which something was masked.
    changed: int
    #: Masks by label, with every chosen label.
    masked: dict[str, int]
    #: Those of them that scored under 0.8.
    doubtful: dict[str, int]
    #: Spans by label that scored a little too low, and were left.
    near_misses: dict[str, int]
    thresholds: dict[str, float]
    #: Up to 1,000 near misses, likeliest first, and as many doubtful masks, least sure first.
    review: tuple[Doubt, ...]
