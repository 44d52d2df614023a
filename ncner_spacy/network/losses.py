"""The five losses."""

from dataclasses import dataclass

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from .span_network import SpanScores


@dataclass(frozen=True)
class SpanTargets:
    """What each part should say, by (batch, spans)."""

    #: Probabilities. A negative one means no loss.
    finder: Tensor
    gate: Tensor
    #: Distributions over the classes. All zeros mean no loss.
    name: Tensor
    context: Tensor
    combined: Tensor


def span_loss(scores: SpanScores, targets: SpanTargets, *, head_weight: float) -> Tensor:
    """The sum over all spans. The heads on the name alone and the context alone are weighted."""
    loss = _binary(scores.finder, targets.finder) + _classes(scores.combined, targets.combined)
    if scores.name is None or scores.context is None or scores.gate is None:
        return loss
    heads = _classes(scores.name, targets.name) + _classes(scores.context, targets.context)
    return loss + head_weight * heads + _binary(scores.gate, targets.gate)


def _binary(logits: Tensor, target: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(
        logits.float(), target.clamp(min=0), weight=(target >= 0).float(), reduction="sum"
    )


def _classes(logits: Tensor, target: Tensor) -> Tensor:
    return -(logits.log_softmax(-1) * target).sum()
