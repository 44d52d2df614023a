"""Scores and the invariance test, for any spaCy pipeline."""

from .bootstrap import Difference, Interval
from .calibration import Calibration
from .counts import MatchCounts
from .invariance_result import Invariance
from .invariance_run import compare_invariance, invariance
from .mistakes import Mistake
from .outcomes import FailureCounts, Outcome
from .result import Evaluation, compare_f1
from .scoring import evaluate
from .swaps import SwapCases, swap_cases
from .thresholds import set_threshold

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
