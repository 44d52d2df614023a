"""Measure what fine-tuning did to each label that the base model had."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spacy.language import Language

from ..core.errors import InputWarning
from ..core.records import Record
from ..evaluation import Evaluation, MatchCounts
from ..models.label_agreement import declared_labels
from ..models.predictions import run_pipeline

#: Below this agreement, on at least this many entities, a label gets a warning.
_LEAST_AGREEMENT, _LEAST_ENTITIES = 0.85, 20


@dataclass(frozen=True)
class LabelChange:
    """One old label, before and after fine-tuning. Rates are fractions, or None if undefined."""

    #: How many entities the base model finds in texts that the run did not train on, how many the
    #: new model finds, and how many both find.
    before: int
    after: int
    same: int
    #: F1 on the dev split, where the new data marks the label.
    dev_f1_before: float | None
    dev_f1_after: float | None

    @property
    def agreement(self) -> float | None:
        """The new model's F1 with the base's entities as the gold ones. 1 is no change."""
        return MatchCounts(self.same, self.after, self.before).f1

    def to_dict(self) -> dict[str, Any]:
        """The fields and `agreement`, for JSON."""
        return {**vars(self), "agreement": self.agreement}


def label_changes(
    base: Language,
    new: Language,
    *,
    texts: Sequence[str],
    dev_scores: tuple[Evaluation, Evaluation],
) -> dict[str, LabelChange]:
    """Compare two pipelines on `texts`, and warn of each label of `base` that has changed much.

    `dev_scores` are those of `base` and of `new`.
    """
    before, after = (
        {(n, e) for n, found in enumerate(run_pipeline(nlp, map(Record, texts))) for e in found}
        for nlp in (base, new)
    )
    changes = {}
    for label in sorted(declared_labels(base, None)):
        old, now = ({(n, e) for n, e in found if e.label == label} for found in (before, after))
        was, is_now = (scores.labels.get(label, MatchCounts()) for scores in dev_scores)
        rates = (was.f1, is_now.f1) if is_now.gold else (None, None)
        change = changes[label] = LabelChange(len(old), len(now), len(old & now), *rates)
        if change.before >= _LEAST_ENTITIES and (change.agreement or 0) < _LEAST_AGREEMENT:
            message = (
                f"{label} has changed: the new model keeps {change.same} of the {change.before} "
                f"that the base finds in held-out text, and finds {change.after} in all. If that "
                "is not meant, give your label another name, or pass --replay with more text."
            )
            warnings.warn(message, InputWarning, stacklevel=4)
    return changes
