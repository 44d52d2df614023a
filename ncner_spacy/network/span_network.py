"""The finder and the classifier, over one encoder pass."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from .batching import FinderRules, Group, span_arrays
from .chances import Chances
from .context import ContextModule
from .finder import WIDTHS, SpanFinder, best_spans
from .gate import BiaffineGate
from .layers import SequenceDropout
from .name import NameModule


@dataclass(frozen=True)
class SpanBatch:
    """Padded passages, and which of their spans to classify."""

    codes: Tensor  #: (batch, units)
    lengths: Tensor  #: (batch,)
    allowed: Tensor  #: (batch, units, max_width), the spans that the finder chooses from
    quota: Tensor  #: (batch,), how many it may choose: θ
    floor: float  #: the least finder score that a chosen span has
    forced: Tensor  #: (batch, n, 2), first and last unit of spans to classify anyway, or -1


def make_batch(
    group: Group,
    rules: FinderRules,
    device: torch.device,
    forced: Sequence[Sequence[tuple[int, int]]] = (),
) -> SpanBatch:
    """`forced` holds, for each passage, the (start, end) of spans to classify in any case."""
    arrays = span_arrays(group, rules, forced)._asdict()
    tensors = {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
    return SpanBatch(**tensors, floor=rules.floor)


@dataclass(frozen=True)
class SpanScores:
    """Logits by (batch, spans): the forced spans first, then the finder's. Class 0 is None."""

    first: Tensor
    last: Tensor
    real: Tensor  #: False for padding
    finder: Tensor
    combined: Tensor
    #: These four are None in a plain span model.
    name: Tensor | None = None
    context: Tensor | None = None
    gate: Tensor | None = None
    attention: Tensor | None = None

    def chances(self) -> Chances:
        """The probabilities of the real spans."""
        if not self.real.any():
            return Chances.none()
        columns = [self.first, self.last, self.finder.float().sigmoid(), self.combined.softmax(-1)]
        if self.name is not None and self.context is not None and self.gate is not None:
            columns += [self.name.softmax(-1), self.context.softmax(-1), self.gate.sigmoid()]
        real = self.real.cpu().numpy()
        return Chances(real.nonzero()[0], *(column.cpu().numpy()[real] for column in columns))


class SpanNetwork(nn.Module):
    """The NC model or, with `context=False`, the plain span model that it extends."""

    def __init__(
        self,
        *,
        input_width: int,
        labels: int,
        alphabet: int,
        width: int,
        finder_width: int,
        embed_width: int,
        lstm_width: int,
        context: bool,
    ) -> None:
        super().__init__()
        self.dropout = SequenceDropout(0.0)
        self.finder = SpanFinder(input_width=input_width, width=finder_width)
        self.name = NameModule(input_width=input_width, width=width)
        self.widths = nn.Embedding(WIDTHS, 32)
        self.hidden = nn.Sequential(nn.Linear(width + 32, width), nn.GELU())
        heads = ("combined", "name", "context") if context else ("combined",)
        self.heads = nn.ModuleDict({head: nn.Linear(width, labels + 1) for head in heads})
        self.context: ContextModule | None = None
        if context:
            self.context = ContextModule(
                alphabet=alphabet, embed_width=embed_width, lstm_width=lstm_width, width=width
            )
            self.gate = BiaffineGate(width=width)

    def forward(self, vectors: Tensor, batch: SpanBatch) -> SpanScores:
        """Score the candidates of a batch, given the encoder's (batch, units, input_width)."""
        vectors = self.dropout(vectors)
        edges = self.finder.project(vectors)
        first, last, real = self._candidates(edges, batch)
        found = self.finder(edges, first, last)
        if not real.shape[1]:
            return SpanScores(first, last, real, found, found.new_zeros(len(real), 0, 1))
        name = self.name(vectors, first, last)
        if self.context is None:
            return SpanScores(first, last, real, found, self.classify(name, last - first))
        context, attention = self.context(batch.codes, batch.lengths, first, last)
        heads = self.weigh(name, context, last - first)
        return SpanScores(first, last, real, found, *heads, attention)

    def weigh(
        self, name: Tensor, context: Tensor, extra_units: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The logits of the combined, the name and the context head, and of the gate."""
        gate = self.gate(name, context)
        mixed = context + gate.sigmoid()[..., None].to(name.dtype) * (name - context)
        combined = self.classify(mixed, extra_units)
        return combined, self._head("name", name), self._head("context", context), gate

    @torch.no_grad()
    def add_label(self) -> None:
        """Give each head one more class, which starts out improbable."""
        for key, old in list(self.heads.items()):
            assert isinstance(old, nn.Linear)
            new = nn.Linear(old.in_features, old.out_features + 1, device=old.weight.device)
            new.weight.copy_(torch.cat([old.weight, old.weight[:1]]))
            new.bias.copy_(torch.cat([old.bias, old.bias[:1] - 6]))
            self.heads[key] = new

    def _candidates(self, edges: Tensor, batch: SpanBatch) -> tuple[Tensor, Tensor, Tensor]:
        logits = self.finder.score_all(edges, batch.allowed.shape[2])
        allowed = batch.allowed
        if batch.floor:
            allowed = allowed & (logits >= math.log(batch.floor / (1 - batch.floor)))
        first, last, real = best_spans(logits, allowed, batch.quota)
        forced = batch.forced.clamp(min=0)
        return (
            torch.cat([forced[..., 0], first], 1),
            torch.cat([forced[..., 1], last], 1),
            torch.cat([batch.forced[..., 0] >= 0, real], 1),
        )

    def classify(self, spans: Tensor, extra_units: Tensor) -> Tensor:
        """The combined head's logits, from the spans' vectors and their widths less one."""
        widths = self.widths(extra_units.clamp(max=WIDTHS - 1)).to(spans.dtype)
        return self._head("combined", self.hidden(torch.cat([spans, widths], -1)))

    def _head(self, head: str, spans: Tensor) -> Tensor:
        return self.heads[head](self.dropout(spans)).float()
