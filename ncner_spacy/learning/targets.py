"""Turn gold spans and edits into the tensors that the losses take."""

from collections.abc import Sequence

import numpy
import torch

from ..network.losses import SpanTargets
from ..network.passages import Passage, Target
from ..network.span_network import SpanScores


def passage_targets(passage: Passage) -> list[Target]:
    """The spans that reach the classifier whatever the finder says."""
    gold = [Target(start, end, True, label, label, label) for start, end, label in passage.gold]
    return gold if passage.edit is None else [*gold, passage.edit]


def make_targets(
    scores: SpanScores, forced: Sequence[Sequence[Target]], labels: Sequence[str]
) -> SpanTargets:
    """Each forced span has its own targets. The finder's other survivors are no entity."""
    real = scores.real.cpu().numpy()
    classes = {label: index for index, label in enumerate(["", *labels])}
    finder = numpy.where(real, 0, -1).astype(numpy.float32)
    gate = numpy.full_like(finder, -1)
    heads = numpy.zeros((3, *real.shape, len(classes)), dtype=numpy.float32)
    heads[..., 0] = real
    for row, targets in enumerate(forced):
        for column, target in enumerate(targets):
            finder[row, column] = -1 if target.finder is None else target.finder
            gate[row, column] = -1 if target.gate is None else target.gate
            heads[:, row, column, 0] = 0
            for head, label in enumerate((target.name, target.context, target.combined)):
                if label is not None:
                    heads[head, row, column, classes[label]] = 1
    arrays = (finder, gate, *heads)
    return SpanTargets(*(torch.from_numpy(array).to(scores.real.device) for array in arrays))
