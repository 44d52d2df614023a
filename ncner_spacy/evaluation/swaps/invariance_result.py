"""One model's outcomes in the invariance test."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...core.records import Entity, Record
from ...core.resampling import Interval
from .cases import SwapCases
from .outcomes import FailureCounts, failed, failure_interval, to_digits, worst_rows

#: A case: its label, the row of its name and the column of its context.
Cell = tuple[str, int, int]

#: Characters shown on each side of the name in one of the worst contexts.
_MARGIN = 20


class Weakness(NamedTuple):
    """A name, or a context with a blank for the name, and how its cases went."""

    label: str
    text: str
    counts: FailureCounts

    def to_dict(self) -> dict[str, Any]:
        return {"label": self.label, "text": self.text, **self.counts.to_dict()}


@dataclass(frozen=True, eq=False)
class Invariance:
    """One model's result in the invariance test.

    A case fails unless the model returns the name's exact span with its label.
    """

    name: str
    cases: SwapCases
    #: For each label, (names, contexts) of `Outcome` values.
    outcomes: dict[str, np.ndarray] = field(repr=False)
    #: For a wrong label or boundary, the model's entities that overlap the name.
    said: dict[Cell, tuple[Entity, ...]] = field(repr=False)
    #: The mentions in the training data, where it was given.
    known: Set[str] | None = field(repr=False)

    @cached_property
    def labels(self) -> dict[str, FailureCounts]:
        return {label: FailureCounts.of(grid) for label, grid in self.outcomes.items()}

    @property
    def total(self) -> FailureCounts:
        return sum(self.labels.values(), FailureCounts())

    @property
    def failure_rate(self) -> float | None:
        return self.total.failure_rate

    @cached_property
    def interval(self) -> Interval | None:
        """A 95% interval, from resampling names and contexts."""
        return failure_interval(self.outcomes.values())

    @cached_property
    def label_intervals(self) -> dict[str, Interval | None]:
        return {label: failure_interval([grid]) for label, grid in self.outcomes.items()}

    @property
    def seen(self) -> FailureCounts | None:
        """The cases whose name is a mention in the training data."""
        return self._by_novelty(seen=True)

    @property
    def unseen(self) -> FailureCounts | None:
        return self._by_novelty(seen=False)

    def worst_names(self, limit: int = 10) -> list[Weakness]:
        found = [
            Weakness(label, self.cases.grids[label].names[row], FailureCounts.of(grid[row]))
            for label, grid in self.outcomes.items()
            for row in worst_rows(grid)[:limit]
        ]
        return _worst(found, limit)

    def worst_contexts(self, limit: int = 10) -> list[Weakness]:
        found = []
        for label, grid in self.outcomes.items():
            for column in worst_rows(grid.T)[:limit]:
                text = self.cases.grids[label].contexts[column].excerpt(_MARGIN)
                found.append(Weakness(label, text, FailureCounts.of(grid[:, column])))
        return _worst(found, limit)

    def failed_cases(self, *others: "Invariance") -> Iterator[Record]:
        """Each case that this model or any of `others` failed, with all its right entities."""
        for label, grid in self.cases.grids.items():
            wrong = np.any([failed(result.outcomes[label]) for result in (self, *others)], axis=0)
            for row, column in np.argwhere(wrong):
                record = grid.contexts[column].fill(grid.names[row])
                yield replace(record, id=f"{label}-{row}-{column}")

    def to_dict(self) -> dict[str, Any]:
        """The model's entry in `ncner invariance --json`."""
        return {
            "name": self.name,
            **self.total.to_dict(),
            "interval": self.interval,
            "seen": self.seen and self.seen.to_dict(),
            "unseen": self.unseen and self.unseen.to_dict(),
            "worst_names": [weakness.to_dict() for weakness in self.worst_names()],
            "worst_contexts": [weakness.to_dict() for weakness in self.worst_contexts()],
            "fingerprint": self.cases.fingerprint,
            "labels": {
                label: {
                    **self.labels[label].to_dict(),
                    "interval": self.label_intervals[label],
                    "names": grid.shape[0],
                    "contexts": grid.shape[1],
                    "outcomes": to_digits(grid),
                }
                for label, grid in self.outcomes.items()
            },
        }

    def _by_novelty(self, *, seen: bool) -> FailureCounts | None:
        if self.known is None:
            return None
        counts = FailureCounts()
        for label, grid in self.cases.grids.items():
            rows = np.array([(name in self.known) == seen for name in grid.names])
            counts += FailureCounts.of(self.outcomes[label][rows])
        return counts


def _worst(found: list[Weakness], limit: int) -> list[Weakness]:
    failing = (weakness for weakness in found if weakness.counts.failures)
    ranked = sorted(failing, key=lambda w: (w.counts.passed / w.counts.cases, -w.counts.failures))
    return ranked[:limit]
