"""What a model's scores are worth: precision and recall against a threshold, and reliability."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any, NamedTuple

from .match_counts import MatchCounts

THRESHOLDS = (*(step / 20 for step in range(1, 20)), 0.99)

_BINS = 10


class Scored(NamedTuple):
    #: None for the entity of a rule or of another component, which no threshold removes.
    score: float | None
    correct: bool


@dataclass(frozen=True)
class ReliabilityBin:
    """The spans whose scores fall from `low` up to `high`."""

    low: float
    high: float
    count: int
    mean_score: float
    accuracy: float


@dataclass(frozen=True)
class Calibration:
    """How often spans with a given score are right, in ten bins of scores."""

    #: The bins that hold a span.
    bins: tuple[ReliabilityBin, ...]

    @property
    def ece(self) -> float:
        """Expected calibration error: the mean gap between a bin's score and its accuracy."""
        gaps = [abs(bin.mean_score - bin.accuracy) for bin in self.bins]
        return fmean(gaps, weights=[bin.count for bin in self.bins])

    def to_dict(self) -> dict[str, Any]:
        return {"ece": self.ece, "bins": [asdict(bin) for bin in self.bins]}


def threshold_curve(spans: Sequence[Scored], gold: int) -> dict[float, MatchCounts]:
    curve = {}
    for threshold in THRESHOLDS:
        kept = [span.correct for span in spans if span.score is None or span.score >= threshold]
        curve[threshold] = MatchCounts(sum(kept), len(kept), gold)
    return curve


def calibrate(spans: Sequence[Scored]) -> Calibration | None:
    binned = defaultdict(list)
    for score, correct in spans:
        if score is not None:
            binned[min(int(score * _BINS), _BINS - 1)].append((score, correct))
    bins = tuple(
        ReliabilityBin(
            low=index / _BINS,
            high=(index + 1) / _BINS,
            count=len(members),
            mean_score=fmean(score for score, _ in members),
            accuracy=fmean(correct for _, correct in members),
        )
        for index, members in sorted(binned.items())
    )
    return Calibration(bins) if bins else None
