"""Follow a base model: on the labels that new data does not mark, and on replayed text."""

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
    follows = ~_overlaps_forced(base, batch) & (targets.finder >= 0)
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


@torch.no_grad()
def imitate(own: SpanScores, base: SpanScores, batch: SpanBatch) -> SpanTargets:
    """Targets that keep the base model's opinions, where `batch` forces the base's entities.

    The base cannot tell no entity from a label that it lacks, so that choice is left as the new
    model has it in `own`. Only a span that overlaps one of the base's entities gets no new label.
    """
    known, real = base.combined.shape[-1], own.real[..., None]
    free = ~_overlaps_forced(base, batch)[..., None]

    def target(mine: Tensor | None, theirs: Tensor | None) -> Tensor:
        if mine is None or theirs is None:
            return torch.zeros_like(own.combined)
        shares = theirs.softmax(-1)
        new = mine[..., known:].masked_fill(~free, -torch.inf)
        rest = shares[..., :1] * torch.cat([mine[..., :1], new], -1).softmax(-1)
        return torch.cat([rest[..., :1], shares[..., 1:], rest[..., 1:]], -1) * real

    combined = target(own.combined, base.combined)
    found = base.finder.sigmoid()
    found = found + (1 - found) * combined[..., known:].sum(-1)
    return SpanTargets(
        finder=torch.where(own.real, found, -1),
        gate=torch.where(own.real, -1 if base.gate is None else base.gate.sigmoid(), -1.0),
        name=target(own.name, base.name),
        context=target(own.context, base.context),
        combined=combined,
    )


def _overlaps_forced(scores: SpanScores, batch: SpanBatch) -> Tensor:
    """(batch, spans): whether each scored span overlaps a span that `batch` forces."""
    first, last = batch.forced[:, None].unbind(-1)
    return ((scores.first[..., None] <= last) & (scores.last[..., None] >= first)).any(-1)
