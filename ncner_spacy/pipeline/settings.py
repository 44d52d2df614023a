"""The component's settings, checked once."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ..core.errors import InputError
from ..network.passages import MARGIN

if TYPE_CHECKING:
    from ..network.precision import Precision

Threshold = float | dict[str, float]
DEFAULT_THRESHOLD = 0.5


@dataclass(frozen=True)
class Settings:
    """The settings that cannot change once the component is made. A bad one raises InputError."""

    spans_key: str
    unit: Literal["char", "token"]
    alignment: Literal["expand", "strict", "split"]
    existing: Literal["keep", "override", "clear"]
    nested: bool | list[str]
    label_map: dict[str, str]
    consistent: bool
    max_width: int | None
    delimiters: str | None
    theta: int
    theta_per_unit: float
    finder_floor: float
    window: int
    precision: "Precision"
    head_weight: float

    def __post_init__(self) -> None:
        choices = {
            "unit": ("char", "token"),
            "alignment": ("expand", "strict", "split"),
            "existing": ("keep", "override", "clear"),
            "precision": ("auto", "bf16", "fp32"),
        }
        for name, allowed in choices.items():
            self._require(name, getattr(self, name) in allowed, f"one of {', '.join(allowed)}")
        self._require("spans_key", bool(self.spans_key), "a name")
        self._require("theta", self.theta >= 1, "at least 1")
        self._require("theta_per_unit", self.theta_per_unit >= 0, "at least 0")
        self._require("finder_floor", 0 <= self.finder_floor < 1, "from 0 to below 1")
        self._require("head_weight", self.head_weight >= 0, "at least 0")
        self._require("window", self.window > 4 * MARGIN, f"over {4 * MARGIN}")
        self._require(
            "max_width",
            self.max_width is None or 1 <= self.max_width <= self.window // 2,
            f"from 1 to half the window, {self.window // 2}",
        )

    def holders(self, labels: tuple[str, ...]) -> tuple[str, ...]:
        """Those of the model's labels whose spans may hold others."""
        if isinstance(self.nested, bool):
            return labels if self.nested else ()
        self._require("nested", set(self.nested) <= set(labels), f"among {', '.join(labels)}")
        return tuple(self.nested)

    def _require(self, name: str, holds: bool, expected: str) -> None:
        if not holds:
            raise InputError(
                f"The ncner setting {name} must be {expected}, not {getattr(self, name)!r}."
            )


def label_thresholds(threshold: Threshold, labels: tuple[str, ...]) -> list[float]:
    """The least score that each label needs."""
    by_label = threshold if isinstance(threshold, dict) else dict.fromkeys(labels, threshold)
    unknown = sorted(set(by_label) - set(labels))
    if unknown:
        raise InputError(f"threshold names {unknown[0]}, but the labels are {', '.join(labels)}.")
    if not all(0 <= value <= 1 for value in by_label.values()):
        raise InputError(f"A threshold is a probability from 0 to 1, not {threshold}.")
    return [by_label.get(label, DEFAULT_THRESHOLD) for label in labels]
