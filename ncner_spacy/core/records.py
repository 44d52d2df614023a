"""Annotated text as plain values, with no spaCy in them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Entity(NamedTuple):
    """A labelled span. Offsets count code points of the original text, end exclusive."""

    start: int
    end: int
    label: str


@dataclass(frozen=True)
class Record:
    """One text. `spans` is empty where it has no entities, and None where it is not annotated."""

    text: str
    spans: tuple[Entity, ...] | None = None
    id: str | None = None
    #: The corpus's own tokens as (start, end), where it has any.
    tokens: tuple[tuple[int, int], ...] | None = field(default=None, compare=False)
    #: Where the record was read, for messages.
    path: str | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)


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
