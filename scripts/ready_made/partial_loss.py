"""The NC model's losses where a corpus marks only some labels, or marks them coarsely.

Each head holds two classifiers side by side: one over PER, LOC and ORG, and one over the fine
labels. A span's loss is minus the log of the total probability of the classes it may have.
"""

from collections.abc import Sequence
from functools import cache

import numpy
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ncner_spacy.learning.targets import passage_targets
from ncner_spacy.network.passages import Passage
from ncner_spacy.network.span_network import SpanScores

from .labels import CHOICES, COARSE, COARSE_LABELS, FINE, NONE

#: The outputs of a head that belong to each classifier.
COARSE_PART = slice(0, 1 + len(COARSE_LABELS))
FINE_PART = slice(COARSE_PART.stop, COARSE_PART.stop + 1 + len(FINE))
_HEAD_WEIGHT = 0.3


@cache
def _mask(choices: tuple[str, ...]) -> numpy.ndarray:
    rough = {COARSE.get(choice, NONE) for choice in choices}
    return numpy.array(
        [label in rough for label in (NONE, *COARSE_LABELS)]
        + [label in choices for label in (NONE, *FINE)]
    )


def partial_loss(
    scores: SpanScores, passages: Sequence[Passage], unmarked: Sequence[tuple[str, ...]]
) -> Tensor:
    """The sum over all spans. `unmarked` has the labels that each passage's corpus leaves out."""
    assert scores.name is not None and scores.context is not None and scores.gate is not None
    allowed, finder, gate = _targets(scores, passages, unmarked)
    fine = scores.combined[..., FINE_PART].detach().masked_fill(~allowed[2][..., FINE_PART], -1e4)
    # Where the corpus leaves it open whether a span is a name, the finder follows the classifier.
    is_name = 1 - fine.softmax(-1)[..., 0]
    loss = binary_cross_entropy_with_logits(
        scores.finder.float(), is_name, weight=finder, reduction="sum"
    )
    loss = loss + binary_cross_entropy_with_logits(
        scores.gate.float(), gate.clamp(min=0), weight=(gate >= 0).float(), reduction="sum"
    )
    logits = torch.stack([scores.name, scores.context, scores.combined])
    weights = logits.new_tensor([_HEAD_WEIGHT, _HEAD_WEIGHT, 1])
    for part in (COARSE_PART, FINE_PART):
        inside = logits[..., part].masked_fill(~allowed[..., part], -1e4).logsumexp(-1)
        loss = loss + 0.5 * (logits[..., part].logsumexp(-1) - inside).sum((1, 2)) @ weights
    return loss


def _targets(
    scores: SpanScores, passages: Sequence[Passage], unmarked: Sequence[tuple[str, ...]]
) -> tuple[Tensor, Tensor, Tensor]:
    """The classes that each head may give, where the finder has a loss, and the gate's target."""
    first, last, real = (t.cpu().numpy() for t in (scores.first, scores.last, scores.real))
    allowed = numpy.ones((3, *real.shape, FINE_PART.stop), dtype=bool)
    finder, gate = real.astype("f"), numpy.full(real.shape, -1, "f")
    for row, (passage, silent) in enumerate(zip(passages, unmarked, strict=True)):
        allowed[:, row, real[row]] = _mask((NONE, *silent))
        # A span that overlaps a marked name is no name itself, though it may be an address.
        beside = _mask((NONE, *(label for label in silent if label == "ADDRESS")))
        for start, end, label in passage.gold:
            if label != "ADDRESS":
                allowed[:, row, real[row] & (first[row] < end) & (last[row] >= start)] = beside
        for column, target in enumerate(passage_targets(passage)):
            finder[row, column] = target.finder is not None
            gate[row, column] = -1 if target.gate is None else target.gate
            for head, name in enumerate((target.name, target.context, target.combined)):
                allowed[head, row, column] = True if name is None else _mask(CHOICES[name])
    device = scores.real.device
    return tuple(torch.from_numpy(a).to(device) for a in (allowed, finder, gate))  # type: ignore[return-value]
