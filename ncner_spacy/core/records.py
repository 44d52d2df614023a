"""Annotated text as plain values, with no spaCy in them."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple


class Entity(NamedTuple):
    """A labelled span. Offsets count code points of the original text, end exclusive."""

    start: int
    end: int
    label: str


@dataclass(frozen=True)
class Record:
    """One text with its entities.

    spans: Empty where the text has no entities, and None where it is not annotated.
    id: The corpus's name for the text, or None.
    Records are equal where these three are. The other fields go along with them.
    """

    text: str
    spans: tuple[Entity, ...] | None = None
    id: str | None = None
    #: The corpus's own tokens as (start, end), where it has any.
    tokens: tuple[tuple[int, int], ...] | None = field(default=None, compare=False)
    #: Where the record was read, for messages.
    path: str | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)
    _: KW_ONLY
    #: The record's other JSON keys, such as `meta`, and those of its spans, such as `kb_id`.
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    span_extra: Mapping[Entity, Mapping[str, Any]] = field(
        default_factory=dict, compare=False, repr=False
    )
    #: Ranges of an annotated text of which the annotation says nothing, as (start, end).
    unknown: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)


def labels_of(records: Iterable[Record]) -> set[str]:
    """The labels that these records use."""
    return {span.label for record in records for span in record.spans or ()}


def judged(
    found: Iterable[Entity], gold: Iterable[Entity], unknown: Iterable[tuple[int, int]]
) -> list[Entity]:
    """The predictions that are right or wrong. One that touches an unknown range is neither."""
    right, unsure = set(gold), {place for start, end in unknown for place in range(start, end)}
    return [e for e in found if e in right or unsure.isdisjoint(range(e.start, e.end))]


def flatten(entities: Iterable[Entity]) -> list[Entity]:
    """Keep the longest of entities that overlap, and return them in text order."""
    taken: set[int] = set()
    kept = []
    for entity in sorted(entities, key=lambda e: (e.start - e.end, e.start)):
        positions = range(entity.start, entity.end)
        if taken.isdisjoint(positions):
            taken.update(positions)
            kept.append(entity)
    return sorted(kept)
