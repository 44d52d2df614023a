"""Seeded 95% percentile intervals for a ratio of sums."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

RESAMPLES = 2000

#: Resamples drawn at once, which bounds the memory that a long list of names takes.
_CHUNK = 50


class Interval(NamedTuple):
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
    defined = samples[np.isfinite(samples)]
    if not defined.size:
        return None
    return Interval(*map(float, np.quantile(defined, [0.025, 0.975])))


def resample_rows(parts: Sequence[int], wholes: Sequence[int]) -> np.ndarray:
    """sum(parts) / sum(wholes) for each resample. The draws depend on the length alone."""
    if len(parts) < 2:
        return np.full(RESAMPLES, np.nan)
    rng = np.random.default_rng(0)
    rows = np.array([parts, wholes], dtype=float).T
    sums = np.concatenate([_weights(rng, len(rows)) @ rows for _ in range(RESAMPLES // _CHUNK)])
    return _divide(sums[:, 0], sums[:, 1])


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
    return _divide(sums[0], sums[1]) if varies else np.full(RESAMPLES, np.nan)


def _weights(rng: np.random.Generator, size: int) -> np.ndarray:
    """(_CHUNK, size): how often each item is drawn, in `size` draws with replacement."""
    draws = rng.integers(size, size=(_CHUNK, size))
    return np.array([np.bincount(row, minlength=size) for row in draws], dtype=np.float32)


def _divide(parts: np.ndarray, wholes: np.ndarray) -> np.ndarray:
    return np.divide(parts, wholes, out=np.full(len(parts), np.nan), where=wholes > 0)
