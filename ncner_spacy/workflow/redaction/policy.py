"""The user's choice of what to mask: labels, thresholds and lists, checked once."""

from collections.abc import Collection, Mapping

from ...core.errors import InputError, quote
from ...rules.addresses import ADDRESS
from ...rules.cues.people import PERSON
from ...rules.identifiers import IDENTIFIER_LABELS
from ...rules.merging import RULE_LABELS
from ...rules.plain_text import plain_text
from .mentions import Known
from .model_spans import FAINTEST, usual_label

DEFAULT_LABELS = (PERSON, ADDRESS, *IDENTIFIER_LABELS)
#: The least score at which a span is masked, chosen on assets/redaction/dev.jsonl.
RECALL_THRESHOLD = 0.1
# The patterns give 0.3 to a number that the text calls something else, such as an order number.
_IDENTIFIER_THRESHOLD = 0.35


class Policy:
    def __init__(
        self,
        model_labels: Collection[str],
        *,
        labels: Collection[str] | None,
        threshold: float | Mapping[str, float] | None,
        force: Mapping[str, Collection[str]] | None,
        forbid: Collection[str],
    ) -> None:
        self._choices = {*model_labels, *DEFAULT_LABELS, *RULE_LABELS}
        chosen = DEFAULT_LABELS if labels is None else map(self._label, _listed(labels))
        #: For each chosen label, the least score that is masked.
        self.thresholds = self._thresholds(list(chosen), threshold)
        #: As plain text.
        self.forbidden = {plain_text(name.strip()) for name in _listed(forbid)}
        forced = [
            (plain_text(name.strip()), label, 1.0)
            for given, names in (force or {}).items()
            for label in [self._label(given)]
            for name in _listed(names)
            if name.strip()
        ]
        if both := self.forbidden.intersection(name for name, *_ in forced):
            cause = f"{min(both)} is both forced and forbidden."
            raise InputError(cause, remedy="Take it off one list.")
        self.forced = Known(forced, parts=False)

    def _label(self, given: str) -> str:
        spellings = {label.upper(): label for label in self._choices}
        label = usual_label(given)
        if label not in self._choices and label.upper() not in spellings:
            remedy = f"With this pipeline there are {', '.join(sorted(self._choices))}."
            raise InputError(f"There is no label {quote(given)} to mask.", remedy=remedy)
        return label if label in self._choices else spellings[label.upper()]

    def _thresholds(
        self, labels: Collection[str], given: float | Mapping[str, float] | None
    ) -> dict[str, float]:
        if not labels:
            raise InputError("No label is chosen.", remedy="Name at least one, such as PERSON.")
        least = {
            label: _IDENTIFIER_THRESHOLD if label in IDENTIFIER_LABELS else RECALL_THRESHOLD
            for label in labels
        }
        if isinstance(given, Mapping):
            named = {self._label(label): value for label, value in given.items()}
            if idle := sorted(named.keys() - least.keys()):
                cause = f"{idle[0]} has a threshold, but is not among the labels to mask."
                raise InputError(cause, remedy="Choose it too, or leave its threshold out.")
            least |= named
        elif given is not None:
            least = dict.fromkeys(labels, given)
        if not all(0 <= value <= 1 for value in least.values()):
            raise InputError(f"A threshold is a score from 0 to 1, not {given}.")
        return {label: max(value, FAINTEST) for label, value in least.items()}


def _listed(names: Collection[str]) -> Collection[str]:
    return [names] if isinstance(names, str) else names
