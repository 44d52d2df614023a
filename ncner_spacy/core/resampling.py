"""Seeded bootstrap intervals and permutations, for ratios of sums."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

RESAMPLES = 2000

#: Resamples drawn at once, which bounds the memory that a long list of names takes.
_CHUNK = 50
#: About as many draws as the processor's cache holds.
_CACHED_DRAWS = 50_000


class Interval(NamedTuple):
    """The ends of a 95% interval, in the units of the figure that it belongs to."""

    low: float
    high: float


@dataclass(frozen=True)
class Difference:
    """One model's rate minus another's, with an interval from the same resamples for both."""

    value: float | None
    interval: Interval | None

    @property
    def significant(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.interval is not None and (self.interval.low > 0 or self.interval.high < 0)

    def to_dict(self) -> dict[str, Any]:
        return {"value": self.value, "interval": self.interval, "significant": self.significant}


def percentile_interval(samples: np.ndarray) -> Interval | None:
    """The central 95% of the samples that are defined, or None where none is."""
    defined = samples[np.isfinite(samples)]
    if not defined.size:
        return None
    return Interval(*map(float, np.quantile(defined, [0.025, 0.975])))


def resample_rates(table: np.ndarray, *, draws: int = RESAMPLES, seed: int = 0) -> np.ndarray:
    """Bootstrap the rows of a table for `pooled_rates` -> (draws, rates).

    The rows drawn depend on the seed and their number alone, so tables of one length are paired.
    With fewer than two rows there is nothing to draw, and every value is NaN.
    """
    if len(table) < 2:
        return np.full((draws, table.shape[1] // 2), np.nan)
    rng = np.random.default_rng(seed)
    step = min(_CHUNK, _CACHED_DRAWS // len(table) + 1)
    chunks = (min(step, draws - done) for done in range(0, draws, step))
    sums = [_weights(rng, len(table), n, table.dtype) @ table for n in chunks]
    return pooled_rates(np.concatenate(sums))


def permuted_gaps(first: np.ndarray, second: np.ndarray, *, draws: int, seed: int) -> np.ndarray:
    """Second less first, when two paired tables swap half of their rows: (draws, rates)."""
    changes = (second - first)[(first != second).any(axis=1)]
    rng = np.random.default_rng(seed)
    swaps = (rng.integers(2, size=len(changes), dtype=bool) for _ in range(draws))
    moved = np.array([swap @ changes for swap in swaps])
    return pooled_rates(second.sum(axis=0) - moved) - pooled_rates(first.sum(axis=0) + moved)


def pooled_rates(sums: np.ndarray) -> np.ndarray:
    """(..., 2 * rates), the numerators and then the denominators -> (..., rates). x / 0 is NaN."""
    parts, wholes = np.split(sums, 2, axis=-1)
    return parts / np.where(wholes > 0, wholes, np.nan)


def resample_grids(grids: Iterable[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """The mean value for each resample of the rows and columns of (values, filled) grids."""
    rng = np.random.default_rng(0)
    sums = np.zeros((2, RESAMPLES))
    varies = False
    for values, filled in grids:
        varies |= filled.size > 1
        layers = np.array([values, filled], dtype=np.float32)
        for start in range(0, RESAMPLES, _CHUNK):
            rows, columns = (_weights(rng, size) for size in filled.shape)
            sums[:, start : start + _CHUNK] += ((rows @ layers) * columns).sum(-1, dtype=float)
    return pooled_rates(sums.T)[:, 0] if varies else np.full(RESAMPLES, np.nan)


def _weights(
    rng: np.random.Generator, size: int, resamples: int = _CHUNK, dtype: DTypeLike = np.float32
) -> np.ndarray:
    """(resamples, size): how often each item is drawn, in `size` draws with replacement."""
    weights = np.empty((resamples, size), np.promote_types(dtype, np.float32))
    for row, draws in zip(weights, rng.integers(size, size=(resamples, size)), strict=True):
        row[:] = np.bincount(draws, minlength=size)
    return weights
