"""Counts that add, and the rates that follow from them."""

from dataclasses import dataclass
from typing import Any

from ...core.rates import ratio


@dataclass(frozen=True)
class MatchCounts:
    """How many entities the corpus has, how many the model found, and how many agree."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0

    def __add__(self, other: "MatchCounts") -> "MatchCounts":
        return MatchCounts(
            self.correct + other.correct, self.predicted + other.predicted, self.gold + other.gold
        )

    @property
    def precision(self) -> float | None:
        return ratio(self.correct, self.predicted)

    @property
    def recall(self) -> float | None:
        return ratio(self.correct, self.gold)

    @property
    def f1(self) -> float | None:
        return ratio(2 * self.correct, self.predicted + self.gold)

    def to_dict(self) -> dict[str, Any]:
        names = ("precision", "recall", "f1", "correct", "predicted", "gold")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class RecallCounts:
    """How many of some gold entities the model found."""

    found: int = 0
    gold: int = 0

    @property
    def recall(self) -> float | None:
        return ratio(self.found, self.gold)

    def to_dict(self) -> dict[str, Any]:
        return {"recall": self.recall, "found": self.found, "gold": self.gold}
