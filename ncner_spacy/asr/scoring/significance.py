"""Bootstrap intervals and a paired permutation test. The unit drawn is the utterance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...core.resampling import Interval, percentile_interval
from .utterances import UtteranceScore

METRICS = ("error_rate", "survival_rate", "f1", "slot_error_rate")
LOWER_IS_BETTER = ("error_rate", "slot_error_rate")
RESAMPLES = 1000
PERMUTATIONS = 5000
LEVEL = 0.05


@dataclass(frozen=True)
class Comparison:
    """Two systems on one metric. `difference` is the second's value less the first's."""

    metric: str
    first: str
    second: str
    difference: float | None
    interval: Interval | None
    p_value: float | None

    @property
    def better(self) -> str | None:
        """The better system, where the difference is significant at the 5% level."""
        if not self.difference or self.p_value is None or self.p_value >= LEVEL:
            return None
        first_wins = (self.difference > 0) == (self.metric in LOWER_IS_BETTER)
        return self.first if first_wins else self.second


def tabulate(utterances: Sequence[UtteranceScore]) -> np.ndarray:
    """(utterances, 2 * metrics): each metric's numerator, then each metric's denominator."""
    rows = []
    for utterance in utterances:
        total = predicted = matched = survived = 0
        for entity in utterance.entities:
            total += entity.reference is not None
            predicted += entity.hypothesis is not None
            matched += entity.outcome == "matched"
            survived += entity.reference is not None and entity.survived
        edits, words = utterance.alignment.edits, len(utterance.reference.words.units)
        errors = len(utterance.entities) - matched
        rows.append((edits, survived, 2 * matched, errors, words, total, total + predicted, total))
    return np.array(rows, dtype=float).reshape(-1, 2 * len(METRICS))


def bootstrap(table: np.ndarray, seed: int) -> np.ndarray:
    """(resamples, metrics). One seed draws the same utterances for every system."""
    size = len(table)
    if size < 2:
        return np.full((RESAMPLES, len(METRICS)), np.nan)
    random = np.random.default_rng(seed)
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    return _rates(np.array([times @ table for times in draws]))


def intervals(samples: np.ndarray) -> dict[str, Interval | None]:
    """The central 95% of each metric's resampled values."""
    return dict(zip(METRICS, map(percentile_interval, samples.T), strict=True))


def compare(
    names: tuple[str, str], first: np.ndarray, second: np.ndarray, gaps: np.ndarray, seed: int
) -> Iterator[Comparison]:
    """Compare two tables. `gaps` is the difference between their bootstrap samples."""
    observed = _rates(second.sum(axis=0)) - _rates(first.sum(axis=0))
    extreme = np.abs(_permuted_gaps(first, second, seed)) >= np.abs(observed) - 1e-12
    p_values = (extreme.sum(axis=0) + 1) / (PERMUTATIONS + 1)
    bounds = intervals(gaps)
    for metric, gap, p_value in zip(METRICS, observed.tolist(), p_values.tolist(), strict=True):
        if np.isfinite(gap):
            yield Comparison(metric, *names, gap, bounds[metric], p_value)
        else:
            yield Comparison(metric, *names, None, None, None)


def _permuted_gaps(first: np.ndarray, second: np.ndarray, seed: int) -> np.ndarray:
    """The difference in each metric, when the systems swap a random half of their utterances."""
    changes = (second - first)[(first != second).any(axis=1)]
    random = np.random.default_rng(seed)
    swaps = (random.integers(2, size=len(changes), dtype=bool) for _ in range(PERMUTATIONS))
    moved = np.array([swap @ changes for swap in swaps])
    return _rates(second.sum(axis=0) - moved) - _rates(first.sum(axis=0) + moved)


def _rates(sums: np.ndarray) -> np.ndarray:
    parts, wholes = np.split(sums, 2, axis=-1)
    return parts / np.where(wholes > 0, wholes, np.nan)
