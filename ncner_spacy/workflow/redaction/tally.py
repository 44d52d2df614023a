"""Count a file's masks, and keep the spans that most need a second look."""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from ...files.editing.cells import Cell, Item
from .redaction_result import DOUBTFUL, Doubt, MaskedSpan, Redaction, RedactionSummary

#: Near misses on the review page, and doubtful masks.
MOST_REVIEWED = 1_000
_CONTEXT = 30

_Heap = list[tuple[float, int, Item, Cell, MaskedSpan]]


class Tally:
    def __init__(self, thresholds: Mapping[str, float]) -> None:
        self._thresholds = dict(thresholds)
        self._texts = self._changed = 0
        self._masked, self._doubtful, self._near = Counter[str](), Counter[str](), Counter[str]()
        self._left: _Heap = []
        self._unsure: _Heap = []
        self._order = count(0, -1)

    def add(self, item: Item, results: Sequence[Redaction]) -> None:
        self._texts += 1
        self._changed += any(result.spans for result in results)
        for cell, result in zip(item.cells, results, strict=True):
            for span in result.spans:
                self._masked[span.label] += 1
                if span.score < DOUBTFUL:
                    self._doubtful[span.label] += 1
                    self._keep(self._unsure, -span.score, item, cell, span)
            for span in result.near_misses:
                self._near[span.label] += 1
                self._keep(self._left, span.score, item, cell, span)

    def summary(self) -> RedactionSummary:
        labels = [*self._thresholds, *self._masked]
        counts = [
            {label: counter[label] for label in labels}
            for counter in (self._masked, self._doubtful, self._near)
        ]
        kept = [*sorted(self._left, reverse=True), *sorted(self._unsure, reverse=True)]
        review = tuple(_doubt(*entry[2:]) for entry in kept)
        masked, doubtful, near = counts
        return RedactionSummary(
            self._texts, self._changed, masked, doubtful, near, self._thresholds, review
        )

    def _keep(self, heap: _Heap, rank: float, item: Item, cell: Cell, span: MaskedSpan) -> None:
        push = heapq.heappush if len(heap) < MOST_REVIEWED else heapq.heappushpop
        push(heap, (rank, next(self._order), item, cell, span))


def _doubt(item: Item, cell: Cell, span: MaskedSpan) -> Doubt:
    text = cell.text
    line = item.line + (0 if cell.column else text.count("\n", 0, span.start))
    before, after = (
        text[max(span.start - _CONTEXT, 0) : span.start],
        text[span.end : span.end + _CONTEXT],
    )
    return Doubt(span, item.sheet, line, cell.column, before, after)
