"""One model's scores on one corpus, and how they differ from another's."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np

from ...core.errors import InputError
from ...core.records import Record
from ...core.resampling import Difference, Interval, percentile_interval, resample_rates
from .calibration import Calibration
from .match_counts import MatchCounts, RecallCounts
from .mistakes import MISTAKE_KINDS, Confusion, Mistake


@dataclass(frozen=True)
class Evaluation:
    """Exact-match scores: an entity is correct where its start, end and label all agree."""

    name: str
    labels: dict[str, MatchCounts]
    confusion: Confusion = field(repr=False)
    mistakes: tuple[Mistake, ...] = field(repr=False)
    #: Recall on mentions that the training data has and has not, where it was given.
    seen: RecallCounts | None
    unseen: RecallCounts | None
    #: Counts by threshold, overall and by label. Empty where the pipeline gives no scores.
    curve: dict[float, MatchCounts] = field(repr=False)
    label_curves: dict[str, dict[float, MatchCounts]] = field(repr=False)
    calibration: Calibration | None = field(repr=False)
    #: The texts as they were scored, and the counts of each.
    records: tuple[Record, ...] = field(repr=False)
    per_text: tuple[MatchCounts, ...] = field(repr=False)

    @property
    def total(self) -> MatchCounts:
        return sum(self.labels.values(), MatchCounts())

    @property
    def precision(self) -> float | None:
        return self.total.precision

    @property
    def recall(self) -> float | None:
        return self.total.recall

    @property
    def f1(self) -> float | None:
        return self.total.f1

    @property
    def macro_f1(self) -> float | None:
        """The plain mean of F1 over the labels that the corpus has."""
        scores = [counts.f1 or 0 for counts in self.labels.values() if counts.gold]
        return fmean(scores) if scores else None

    @property
    def f1_interval(self) -> Interval | None:
        """A 95% interval, from resampling texts."""
        return percentile_interval(self._f1_samples)

    @property
    def mistake_counts(self) -> dict[str, int]:
        counts = Counter(mistake.kind for mistake in self.mistakes)
        return {kind: counts[kind] for kind in MISTAKE_KINDS}

    @property
    def partial(self) -> MatchCounts:
        """The counts where an overlap with the right label is correct too."""
        return self.total + MatchCounts(correct=self.mistake_counts["wrong_boundary"])

    @cached_property
    def _f1_samples(self) -> np.ndarray:
        rows = [(2 * counts.correct, counts.predicted + counts.gold) for counts in self.per_text]
        return resample_rates(np.array(rows, dtype=float).reshape(-1, 2))[:, 0]

    def to_dict(self) -> dict[str, Any]:
        """The model's entry in `ncner evaluate --json`."""
        return {
            "name": self.name,
            **self.total.to_dict(),
            "f1_interval": self.f1_interval,
            "macro_f1": self.macro_f1,
            "labels": {label: counts.to_dict() for label, counts in self.labels.items()},
            "partial": self.partial.to_dict(),
            "mistakes": self.mistake_counts,
            "confusion": [
                {"gold": gold, "predicted": predicted, "count": count}
                for (gold, predicted), count in self.confusion.most_common()
            ],
            "seen": self.seen and self.seen.to_dict(),
            "unseen": self.unseen and self.unseen.to_dict(),
            "curve": _curve_rows(self.curve),
            "label_curves": {label: _curve_rows(c) for label, c in self.label_curves.items()},
            "calibration": self.calibration and self.calibration.to_dict(),
        }


def compare_f1(first: Evaluation, second: Evaluation) -> Difference:
    """Return the first model's F1 minus the second's, as a Difference with a paired interval.

    first, second: Results of `evaluate` on the same corpus. Others raise InputError.
    """
    if first.records != second.records:
        raise InputError(
            f"{first.name} and {second.name} were scored on different texts or entities.",
            remedy="Evaluate both on one corpus, with the same settings.",
        )
    if first.f1 is None or second.f1 is None:
        return Difference(None, None)
    samples = first._f1_samples - second._f1_samples
    return Difference(first.f1 - second.f1, percentile_interval(samples))


def _curve_rows(curve: dict[float, MatchCounts]) -> list[dict[str, Any]]:
    return [{"threshold": threshold, **counts.to_dict()} for threshold, counts in curve.items()]
