"""From the scores of candidates to a text's entities."""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy

from ..core.extension import Row
from ..network.batching import Group
from ..network.chances import Chances
from .doc_units import DocUnits


def accepted_rows(
    chances: Chances,
    group: Group,
    docs_units: Sequence[DocUnits],
    labels: Sequence[str],
    thresholds: Sequence[float],
) -> Iterator[tuple[int, Row]]:
    """The candidates whose best label reaches its threshold, each with the index of its Doc."""
    if not labels or not len(chances.row):
        return
    shares = chances.combined[:, 1:]
    score, label = rounded(shares.max(-1)), shares.argmax(-1)
    kept = numpy.flatnonzero(score >= numpy.array(thresholds)[label])
    weights = [None] * len(kept) if chances.gate is None else rounded(chances.gate[kept]).tolist()
    columns = (chances.row, chances.first, chances.last, label, score)
    values = [*(column[kept].tolist() for column in columns), weights]
    for row, first, last, index, probability, weight in zip(*values, strict=True):
        passage = group.passages[row]
        assert passage.doc is not None
        start, end = docs_units[passage.doc].to_chars(
            passage.offset + first, passage.offset + last + 1
        )
        yield passage.doc, (start, end, labels[index], probability, weight)


def rounded(probabilities: numpy.ndarray) -> numpy.ndarray:
    """Four decimals. Past them, a score only shows the order in which floats were added."""
    return probabilities.astype(numpy.float64).round(4)


def resolve_overlaps(rows: Iterable[Row], *, nested: bool | Collection[str] = False) -> list[Row]:
    """Of rows that overlap, the more probable stays.

    With `nested`, one may lie inside another: inside any, or one of these labels and not its own.
    """
    kept: list[Row] = []
    covering: dict[int, list[Row]] = {}
    for row in sorted(rows, key=lambda row: (-row[3], row[0] - row[1], row[0])):
        places = range(row[0], row[1])
        rivals = (other for place in places for other in covering.get(place, ()))
        if all(nested and _nests(row, other, nested) for other in rivals):
            kept.append(row)
            for place in places:
                covering.setdefault(place, []).append(row)
    return sorted(kept, key=lambda row: (row[0], -row[1]))


def _nests(one: Row, other: Row, nested: bool | Collection[str]) -> bool:
    outer = max(one, other, key=lambda row: row[1] - row[0])
    if not isinstance(nested, bool) and (outer[2] not in nested or one[2] == other[2]):
        return False
    return one[:2] != other[:2] and (one[0] - other[0]) * (one[1] - other[1]) <= 0
