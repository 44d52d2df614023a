"""Follow a base model on the labels that new training data does not mark."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from ..network.losses import SpanTargets
from ..network.span_network import SpanBatch, SpanScores


def same_spans(batch: SpanBatch, scores: SpanScores) -> SpanBatch:
    """A batch that makes another network score just the spans of `scores`, in their order."""
    spans = torch.stack([scores.first, scores.last], -1)
    return replace(batch, forced=spans, quota=torch.zeros_like(batch.quota))


def follow_teacher(
    targets: SpanTargets, base: SpanScores, batch: SpanBatch, unmarked: Sequence[int]
) -> SpanTargets:
    """Give the base model's opinion to the candidates that the data says nothing about.

    `unmarked` are the classes that the data never marks. For the others the data has the last
    word, and so it has for every span that overlaps one of its own.
    """
    own = batch.forced[:, None]
    overlaps = (base.first[..., None] <= own[..., 1]) & (base.last[..., None] >= own[..., 0])
    follows = ~overlaps.any(-1) & (targets.finder >= 0)
    kept = targets.combined.new_zeros(targets.combined.shape[-1])
    kept[list(unmarked)] = 1

    def opinion(logits: Tensor) -> Tensor:
        return torch.nn.functional.pad(logits.softmax(-1), (0, len(kept) - logits.shape[-1]))

    def blend(target: Tensor, logits: Tensor | None) -> Tensor:
        if logits is None:
            return target
        shares = opinion(logits) * kept
        shares[..., 0] = 1 - shares.sum(-1)
        return torch.where(follows[..., None], shares, target)

    overruled = (opinion(base.combined) * (1 - kept))[..., 1:].sum(-1)
    return SpanTargets(
        finder=torch.where(follows, base.finder.sigmoid() * (1 - overruled), targets.finder),
        gate=targets.gate,
        name=blend(targets.name, base.name),
        context=blend(targets.context, base.context),
        combined=blend(targets.combined, base.combined),
    )
