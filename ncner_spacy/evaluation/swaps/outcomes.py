"""What became of each case of the invariance test, as a grid and as counts."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple, dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from ...core.rates import ratio
from ...core.records import Entity
from ...core.resampling import Interval, percentile_interval, resample_grids


class Outcome(IntEnum):
    """What a model made of one case. Saved results hold these digits, so they never change."""

    NOT_RUN = 0
    PASSED = 1
    WRONG_LABEL = 2
    WRONG_BOUNDARY = 3
    MISSED = 4


def judge(target: Entity, overlapping: Collection[Entity]) -> Outcome:
    if target in overlapping:
        return Outcome.PASSED
    if any(entity[:2] == target[:2] for entity in overlapping):
        return Outcome.WRONG_LABEL
    return Outcome.WRONG_BOUNDARY if overlapping else Outcome.MISSED


@dataclass(frozen=True)
class FailureCounts:
    """How many cases of the invariance test had each outcome. Counts can be added."""

    passed: int = 0
    wrong_label: int = 0
    wrong_boundary: int = 0
    missed: int = 0

    @classmethod
    def of(cls, outcomes: np.ndarray) -> "FailureCounts":
        counts = np.bincount(outcomes.ravel(), minlength=len(Outcome))
        return cls(*map(int, counts[Outcome.PASSED :]))

    def __add__(self, other: "FailureCounts") -> "FailureCounts":
        return FailureCounts(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def failures(self) -> int:
        return self.wrong_label + self.wrong_boundary + self.missed

    @property
    def cases(self) -> int:
        return self.passed + self.failures

    @property
    def failure_rate(self) -> float | None:
        return ratio(self.failures, self.cases)

    def to_dict(self) -> dict[str, Any]:
        names = ("failure_rate", "cases", "failures", "missed", "wrong_boundary", "wrong_label")
        return {name: getattr(self, name) for name in names}


def failed(outcomes: np.ndarray) -> np.ndarray:
    return outcomes > Outcome.PASSED


def failure_samples(grids: Iterable[np.ndarray]) -> np.ndarray:
    """Failure rates over resampled names and contexts. Grids of one shape get the same draws."""
    return resample_grids((failed(grid), grid != Outcome.NOT_RUN) for grid in grids)


def failure_interval(grids: Iterable[np.ndarray]) -> Interval | None:
    return percentile_interval(failure_samples(grids))


def worst_rows(outcomes: np.ndarray) -> np.ndarray:
    """Row numbers from (..., rows, columns), by failure rate and then by failures, worst first."""
    others = tuple(axis for axis in range(outcomes.ndim) if axis != outcomes.ndim - 2)
    failures = failed(outcomes).sum(others)
    cases = (outcomes != Outcome.NOT_RUN).sum(others)
    return np.lexsort((-cases, -failures / np.maximum(cases, 1)))


def to_digits(outcomes: np.ndarray) -> list[str]:
    return [row.tobytes().decode() for row in outcomes + np.uint8(ord("0"))]


def from_digits(rows: Sequence[str]) -> np.ndarray:
    return np.array([np.frombuffer(row.encode(), np.uint8) for row in rows]) - np.uint8(ord("0"))
