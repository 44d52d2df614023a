"""What a tagger says for a match: of the span as it was heard, and of the name in its place."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy

from .text_evidence import Features

#: Log-odds are clipped here. Beyond it they tell of the weights, and no longer of the text.
_SURE = 9.0


class Question(NamedTuple):
    """A span of a short text, in code points."""

    text: str
    start: int
    end: int


class Opinion(NamedTuple):
    """Probabilities that a span is an entity."""

    finder: float
    combined: float
    #: From the span's own characters, and from the rest of the text.
    name: float
    context: float
    #: Each label's share of `context`.
    labels: Mapping[str, float]
    #: The likeliest entity that holds the span, that lies inside it, and that crosses its edge.
    around: float
    inside: float
    across: float


class SpanJudge(Protocol):
    """A model that can be asked about any span, whether it would have found it or not."""

    def __call__(self, questions: Sequence[Question]) -> list[Opinion]: ...


def tagger_features(
    heard: Sequence[Opinion], swapped: Sequence[Opinion], labels: Sequence[str | None]
) -> Features:
    """`labels` are the listed names'. The context is the same on both sides, so it counts once."""
    shared = ("finder", "combined", "name", "around", "inside", "across")
    chances = {
        f"tagger_{side}_{part}": [getattr(opinion, part) for opinion in opinions]
        for side, opinions in (("heard", heard), ("swapped", swapped))
        for part in shared
    } | {"tagger_context": [opinion.context for opinion in heard]}
    features = {}
    for name, values in chances.items():
        chance = numpy.clip(values, 1e-6, 1 - 1e-6)
        limit = 4.0 if name.endswith(shared[3:]) else _SURE
        features[name] = numpy.log(chance / (1 - chance)).clip(-limit, limit)
    fits = [label_fit(opinion, label) for opinion, label in zip(heard, labels, strict=True)]
    return features | {"tagger_context_label": numpy.log(numpy.clip(fits, 0.01, 1))}


def label_fit(opinion: Opinion, label: str | None) -> float:
    """How well a label suits the context, against the one that suits it best. 1 if unknown."""
    if label is None or label not in opinion.labels:
        return 1.0
    return opinion.labels[label] / max(opinion.labels.values())
