"""Passages: the stretches of a text that the network reads in one go."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from ..core.folding import BLANK, fold
from ..core.records import Entity

#: Folded characters as one string, or tokens as a tuple. Both slice and concatenate alike.
Units = Any

#: How many units of context a span has on each side, at least, where a window cuts a sentence.
MARGIN = 16


class Target(NamedTuple):
    """What each part should say of one span: a label, "" for no entity, or None for no loss."""

    start: int
    end: int
    finder: bool | None
    name: str | None
    context: str | None
    combined: str | None
    gate: Literal[0, 1] | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """Units to read in one go, with where they come from and, in training, their gold spans."""

    units: Units
    #: The index of the Doc that this is a stretch of, and where it starts. None once edited.
    doc: int | None = None
    offset: int = 0
    #: The spans that start in this range are this passage's to find. None means all.
    owned: tuple[int, int] | None = None
    gold: tuple[Entity, ...] = ()
    #: Candidates that overlap one of these ranges have no loss.
    ignored: tuple[tuple[int, int], ...] = ()
    #: The span that augmentation made.
    edit: Target | None = None


@lru_cache(maxsize=1 << 16)
def token_code(token: str) -> int:
    """A number for a token: its code point if it is one character, otherwise a hash past them."""
    folded = fold(token.strip()) or BLANK
    return ord(folded) if len(folded) == 1 else 0x110000 + zlib.crc32(folded.encode())


def cut_for_prediction(
    units: Units, cuts: Sequence[int], *, doc: int, window: int, max_width: int
) -> Iterator[Passage]:
    """Sentences, and overlapping windows over the long ones.

    Every span of up to `max_width` is owned by exactly one passage, and lies whole inside it.
    """
    stride = window - max_width - 2 * MARGIN
    for first, last in pairwise([0, *cuts, len(units)]):
        for start in range(first, last, stride):
            end = min(start + window, last)
            owned = (0 if start == first else MARGIN, window if end == last else MARGIN + stride)
            piece = units[start:end]
            if piece.count(BLANK) < len(piece):
                yield Passage(piece, doc, start, None if last - first <= window else owned)
            if end == last:
                break


def cut_for_training(whole: Passage, cuts: Sequence[int], *, window: int) -> Iterator[Passage]:
    """Sentences, and pieces of the long ones that end outside every entity where they can."""
    inside = {place for span in whole.gold for place in range(span.start + 1, span.end)}
    for start, last in pairwise([0, *cuts, len(whole.units)]):
        while start < last:
            end = min(start + window, last)
            if end < last:
                end = next((place for place in range(end, start, -1) if place not in inside), end)
            yield _slice(whole, start, end)
            start = end


def _slice(whole: Passage, start: int, end: int) -> Passage:
    gold, ignored = [], list(whole.ignored)
    for span in whole.gold:
        if start <= span.start and span.end <= end:
            gold.append(Entity(span.start - start, span.end - start, span.label))
        else:
            ignored.append((span.start, span.end))
    return Passage(
        whole.units[start:end],
        whole.doc,
        start,
        gold=tuple(gold),
        ignored=tuple(
            (max(low, start) - start, min(high, end) - start)
            for low, high in ignored
            if low < end and high > start
        ),
    )
