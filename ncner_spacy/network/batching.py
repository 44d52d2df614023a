"""Group passages by length, and turn a group into arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy

from ..core.folding import BLANK, fold
from .passages import Passage, Units, token_code


@dataclass(frozen=True)
class FinderRules:
    """Which spans are candidates, and how many of them go on to the classifier."""

    max_width: int
    delimiters: str
    theta: int
    theta_per_unit: float
    floor: float = 0.0

    def quota(self, length: int) -> int:
        return max(self.theta, int(self.theta_per_unit * length))


@dataclass(frozen=True)
class Group:
    """Passages that make one batch, and the length that they are padded to."""

    passages: list[Passage]
    padded: int


class SpanArrays(NamedTuple):
    """The fields of a SpanBatch, in NumPy."""

    codes: numpy.ndarray
    lengths: numpy.ndarray
    allowed: numpy.ndarray
    quota: numpy.ndarray
    forced: numpy.ndarray


def group_by_length(
    passages: Sequence[Passage], *, size: int, overhead: int, step: int = 1
) -> Iterator[Group]:
    """Groups of at most `size` padded units, padded to a multiple of `step`.

    A new group starts wherever that saves more padding than `overhead`, the cost of a group in
    units. With an overhead of 0, a passage's padding depends on nothing but its own length.
    """
    ordered = sorted(passages, key=lambda passage: -len(passage.units))
    group = None
    for index, passage in enumerate(ordered):
        padded = -(-len(passage.units) // step) * step
        if group is not None:
            room = size // group.padded - len(group.passages)
            if room > 0 and min(room, len(ordered) - index) * (group.padded - padded) <= overhead:
                group.passages.append(passage)
                continue
            yield group
        group = Group([passage], padded)
    if group is not None:
        yield group


def unit_codes(rows: Sequence[Units], padded: int) -> numpy.ndarray:
    """(batch, padded), with 0 for padding."""
    if isinstance(rows[0], str):
        text = "".join(row.ljust(padded, "\0") for row in rows)
        points = numpy.frombuffer(text.encode("utf-32-le"), dtype="<u4")
        return points.astype(numpy.int64).reshape(len(rows), padded)
    return numpy.array([[*map(token_code, row), *[0] * (padded - len(row))] for row in rows])


def span_arrays(
    group: Group, rules: FinderRules, forced: Sequence[Sequence[tuple[int, int]]] = ()
) -> SpanArrays:
    """`forced` holds, for each passage, the (start, end) of spans to classify in any case."""
    codes = unit_codes([passage.units for passage in group.passages], group.padded)
    lengths = [len(passage.units) for passage in group.passages]
    allowed = allowed_spans(codes, rules)
    for row, passage in enumerate(group.passages):
        _restrict(allowed[row], passage)
    edges = numpy.full((len(codes), max(map(len, forced), default=0), 2), -1)
    for row, spans in enumerate(forced):
        for column, (start, end) in enumerate(spans):
            edges[row, column] = start, end - 1
            allowed[row, start, end - start - 1 : end - start] = False
    quota = numpy.array([rules.quota(length) for length in lengths])
    return SpanArrays(codes, numpy.array(lengths), allowed, quota, edges)


def allowed_spans(codes: numpy.ndarray, rules: FinderRules) -> numpy.ndarray:
    """(batch, units) -> which spans are candidates, by start and by width less one."""
    batch, units = codes.shape
    max_width = min(rules.max_width, units)
    # What a unit is to a span: 0 stops it, 1 may lie inside it, and 2 may also be at its edge.
    kinds = numpy.zeros((batch, units + max_width - 1), dtype=numpy.uint8)
    kinds[:, :units] = _unit_kinds(rules.delimiters).take(codes, mode="clip")
    ahead = kinds.take(numpy.arange(units)[:, None] + numpy.arange(max_width), axis=1)
    room = numpy.where(ahead.all(2), max_width, ahead.argmin(2))[..., None]
    return (numpy.arange(max_width) < room) & ((ahead & ahead[..., :1]) == 2)


@cache
def _unit_kinds(delimiters: str) -> numpy.ndarray:
    marks = [0, *map(ord, fold(delimiters))]
    kinds = numpy.full(max(*marks, ord(BLANK)) + 2, 2, dtype=numpy.uint8)
    kinds[ord(BLANK)], kinds[marks] = 1, 0
    return kinds


def _restrict(allowed: numpy.ndarray, passage: Passage) -> None:
    if passage.owned is not None:
        allowed[: passage.owned[0]] = allowed[passage.owned[1] :] = False
    for start, end in passage.ignored:
        last = numpy.arange(end)[:, None] + numpy.arange(allowed.shape[1])
        allowed[:end] &= last < start
