"""Counts that add, and the rates that follow from them."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Any

from ...core.rates import ratio
from .utterances import EntityResult

OUTCOMES = ("matched", "deleted", "substituted", "lost", "inserted", "hypothesized")
CAUSES = ("misheard", "homophone", "model")


@dataclass(frozen=True)
class LabelCounts:
    """What became of one label's entities, or of the words outside every entity."""

    matched: int = 0
    deleted: int = 0
    substituted: int = 0
    lost: int = 0
    inserted: int = 0
    hypothesized: int = 0
    #: Matched with equal words. None under the `tags` protocol.
    intact: int | None = 0
    #: Hypothesis entities with this label.
    predicted: int = 0
    #: Reference entities whose words the recogniser got right.
    survived: int = 0
    #: Reference entities that are not right, by cause.
    misheard: int = 0
    homophone: int = 0
    model: int = 0
    #: Word edits inside reference entities, and the words of those entities.
    edits: int = 0
    reference_units: int = 0

    def __add__(self, other: "LabelCounts") -> "LabelCounts":
        pairs = zip(astuple(self), astuple(other), strict=True)
        sums: list[Any] = [None if None in pair else sum(pair) for pair in pairs]
        return LabelCounts(*sums)

    @property
    def total(self) -> int:
        return self.matched + self.deleted + self.substituted + self.lost

    @property
    def precision(self) -> float | None:
        return ratio(self.matched, self.predicted)

    @property
    def recall(self) -> float | None:
        return ratio(self.matched, self.total)

    @property
    def f1(self) -> float | None:
        return ratio(2 * self.matched, self.total + self.predicted)

    @property
    def slot_error_rate(self) -> float | None:
        return ratio(self.total - self.matched + self.inserted + self.hypothesized, self.total)

    @property
    def error_rate(self) -> float | None:
        """WER or CER inside the reference's entities."""
        return ratio(self.edits, self.reference_units)

    @property
    def survival_rate(self) -> float | None:
        return ratio(self.survived, self.total)

    @property
    def intact_rate(self) -> float | None:
        return ratio(self.intact, self.total)

    def outcomes(self) -> dict[str, int | None]:
        """The raw counts, as the ASR paper gives them."""
        return {name: getattr(self, name) for name in ("total", *OUTCOMES, "intact")}

    def to_dict(self) -> dict[str, Any]:
        names = (
            *("predicted", "survived", "edits", "reference_units", "precision", "recall", "f1"),
            *("slot_error_rate", "error_rate", "survival_rate", "intact_rate"),
        )
        return {
            **self.outcomes(),
            **{name: getattr(self, name) for name in names},
            "causes": {cause: getattr(self, cause) for cause in CAUSES},
        }


def count_labels(entities: Iterable[EntityResult], zero: LabelCounts) -> dict[str, LabelCounts]:
    """Counts for each label that either side has, in alphabetical order."""
    tallies: dict[str, dict[str, Any]] = {}

    def tally_of(label: str) -> dict[str, Any]:
        return tallies.get(label) or tallies.setdefault(label, dict(vars(zero)))

    for entity in entities:
        tally = tally_of(entity.label)
        tally[entity.outcome] += 1
        if entity.hypothesis:
            tally_of(entity.hypothesis.label)["predicted"] += 1
        if entity.reference:
            tally["survived"] += entity.survived
            tally["edits"] += entity.edits
            tally["reference_units"] += entity.reference.last - entity.reference.first
            if entity.intact:
                tally["intact"] += 1
            if entity.cause:
                tally[entity.cause] += 1
    return {label: LabelCounts(**tallies[label]) for label in sorted(tallies)}
