"""The word errors that come up again and again."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .utterances import UtteranceScore


class Confusion(NamedTuple):
    """A normalised word and what was heard for it. An insertion or a deletion has None."""

    reference: str | None
    hypothesis: str | None
    times: int

    def to_dict(self) -> dict[str, str | int | None]:
        return {"reference": self.reference, "hypothesis": self.hypothesis, "count": self.times}


def count_confusions(utterances: Iterable[UtteranceScore]) -> list[Confusion]:
    """The commonest first, and of those that are as common, the first to occur."""
    pairs: Counter[tuple[str | None, str | None]] = Counter()
    for utterance in utterances:
        alignment = utterance.alignment
        said, heard = utterance.reference.words.units, utterance.hypothesis.words.units
        for index in alignment.substituted:
            pairs[said[index], heard[alignment.to_hypothesis[index]]] += 1
        for index in alignment.deleted:
            pairs[said[index], None] += 1
        for index in alignment.inserted:
            pairs[None, heard[index]] += 1
    return [Confusion(*pair, times) for pair, times in pairs.most_common()]
