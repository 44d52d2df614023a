"""Scores and the invariance test, for any spaCy pipeline."""

from ..core.resampling import Difference, Interval
from ..models.thresholds import set_threshold
from .scores.calibration import Calibration
from .scores.evaluation_result import Evaluation, compare_f1
from .scores.evaluation_run import evaluate
from .scores.match_counts import MatchCounts
from .scores.mistakes import Mistake
from .swaps.cases import SwapCases, swap_cases
from .swaps.invariance_result import Invariance
from .swaps.invariance_run import compare_invariance, invariance
from .swaps.outcomes import FailureCounts, Outcome

__all__ = [
    "Calibration",
    "Difference",
    "Evaluation",
    "FailureCounts",
    "Interval",
    "Invariance",
    "MatchCounts",
    "Mistake",
    "Outcome",
    "SwapCases",
    "compare_f1",
    "compare_invariance",
    "evaluate",
    "invariance",
    "set_threshold",
    "swap_cases",
]
