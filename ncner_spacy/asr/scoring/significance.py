"""Bootstrap intervals and a paired permutation test. The unit drawn is the utterance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...core.resampling import (
    Interval,
    percentile_interval,
    permuted_gaps,
    pooled_rates,
    resample_rates,
)
from .utterances import UtteranceScore, WordCounts, count_words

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


def tabulate(utterances: Sequence[UtteranceScore], counts: WordCounts | None = None) -> np.ndarray:
    """(transcripts, 2 * metrics): each metric's numerator, then each metric's denominator.

    The speakers of one recording, who follow each other, share a row. `counts` are those of
    `count_words`, where they are at hand.
    """
    *edits, words = np.array(counts or count_words(utterances), dtype=float)
    rows: list[int] = []
    kinds: list[bool] = []
    for row, utterance in enumerate(utterances):
        for entity in utterance.entities:
            rows.append(row)
            sides = bool(entity.reference), bool(entity.hypothesis)
            kinds += *sides, entity.outcome == "matched", entity.survived
    said, predicted, matched, survived = np.array(kinds, dtype=bool).reshape(-1, 4).T
    owners = np.array(rows, dtype=int)
    total, found, right, wrong, heard = (
        np.bincount(owners[kind], minlength=len(words))
        for kind in (said, predicted, matched, ~matched, said & survived)
    )
    table = np.column_stack(
        [sum(edits), heard, 2 * right, wrong, words, total, total + found, total]
    )
    if not utterances or not utterances[0].speakers:
        return table
    firsts = [n for n, u in enumerate(utterances) if not n or u.id != utterances[n - 1].id]
    return np.add.reduceat(table, firsts)


def bootstrap(table: np.ndarray, seed: int) -> np.ndarray:
    """(resamples, metrics). One seed draws the same utterances for every system."""
    return resample_rates(table, draws=RESAMPLES, seed=seed)


def intervals(samples: np.ndarray) -> dict[str, Interval | None]:
    """The central 95% of each metric's resampled values."""
    return dict(zip(METRICS, map(percentile_interval, samples.T), strict=True))


def compare(
    names: tuple[str, str], first: np.ndarray, second: np.ndarray, gaps: np.ndarray, seed: int
) -> Iterator[Comparison]:
    """Compare two tables. `gaps` is the difference between their bootstrap samples."""
    observed = pooled_rates(second.sum(axis=0)) - pooled_rates(first.sum(axis=0))
    permuted = permuted_gaps(first, second, draws=PERMUTATIONS, seed=seed)
    extreme = np.abs(permuted) >= np.abs(observed) - 1e-12
    p_values = (extreme.sum(axis=0) + 1) / (PERMUTATIONS + 1)
    bounds = intervals(gaps)
    for metric, gap, p_value in zip(METRICS, observed.tolist(), p_values.tolist(), strict=True):
        if np.isfinite(gap):
            yield Comparison(metric, *names, gap, bounds[metric], p_value)
        else:
            yield Comparison(metric, *names, None, None, None)
