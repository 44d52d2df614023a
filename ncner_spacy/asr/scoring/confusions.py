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


def count_confusions(
    utterances: Iterable[UtteranceScore], most: int | None = None
) -> list[Confusion]:
    """Up to `most`: the commonest first, and of those that are as common, the first to occur."""
    pairs: list[tuple[str | None, str | None]] = []
    for utterance in utterances:
        alignment = utterance.alignment
        if not (alignment.substituted or alignment.deleted or alignment.inserted):
            continue
        said, heard = utterance.reference.words.units, utterance.hypothesis.words.units
        for index in alignment.substituted:
            pairs.append((said[index], heard[alignment.to_hypothesis[index]]))
        for index in alignment.deleted:
            pairs.append((said[index], None))
        for index in alignment.inserted:
            pairs.append((None, heard[index]))
    return [Confusion(*pair, times) for pair, times in Counter(pairs).most_common(most)]
