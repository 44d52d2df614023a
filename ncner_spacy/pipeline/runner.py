"""Feed passages to the PyTorch model in batches, to predict or to learn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from ..learning.distillation import follow_teacher, imitate, same_spans
from ..learning.replay import REPLAY_WEIGHT
from ..learning.targets import make_targets, passage_targets
from ..network.batching import FinderRules, Group, group_by_length
from ..network.chances import Chances
from ..network.losses import span_loss
from ..network.passages import Passage
from ..network.precision import Precision, autocast, use_bf16
from ..network.span_network import SpanScores, make_batch
from .encoders.layer_search import transformer_nodes
from .encoders.protocol import Request
from .fast_path import Asked, asked_of
from .name_context import device_of
from .teacher import Teacher

# Padding to a multiple of this leaves the CPU's kernels fewer shapes to compile.
_STEP = 4


@dataclass(frozen=True)
class Runner:
    """A name-context model, with all that one call of the component runs it with."""

    model: Model
    rules: FinderRules
    precision: Precision
    vocab: Vocab
    #: The Docs that the encoder reads. Empty where units are characters.
    hosts: Sequence[Doc]

    def predict(
        self, passages: Sequence[Passage], asked: Asked | None = None
    ) -> list[tuple[Group, Chances]]:
        """The passages in groups of like length, each with the scores of its candidates."""
        device, bf16 = device_of(self.model), self.predicts_in_bf16()
        # In bf16 a passage's vectors depend on its padding, so that must not depend on its batch.
        size = 16384 if device.type == "cuda" else 2048
        groups = group_by_length(passages, size=size, overhead=0 if bf16 else 128, step=_STEP)
        results = []
        # One autocast around all the calls casts the weights once.
        with autocast(device, bf16):
            for part in self._parts(groups):
                batches = [
                    make_batch(group, self.rules, device, asked_of(asked, group)) for group in part
                ]
                scores = self.model.predict(Request(part, batches, self.vocab, self.hosts, bf16))
                results += [
                    (group, score.chances()) for group, score in zip(part, scores, strict=True)
                ]
        return results

    def inspect(self, passage: Passage, spans: Sequence[tuple[int, int]]) -> SpanScores:
        """Everything that the network says of these spans, which come first in the result."""
        groups = list(group_by_length([passage], size=1, overhead=0, step=_STEP))
        batches = [make_batch(groups[0], self.rules, device_of(self.model), [spans])]
        request = Request(groups, batches, self.vocab, self.hosts, self.predicts_in_bf16())
        return self.model.predict(request)[0]

    def predicts_in_bf16(self) -> bool:
        """`auto` keeps a small encoder in fp32, where bf16 gains it little."""
        wanted = self.precision == "bf16" or bool(transformer_nodes(self.model))
        return wanted and use_bf16(self.precision, device_of(self.model))

    def learn(
        self,
        passages: Sequence[Passage],
        *,
        labels: Sequence[str],
        head_weight: float,
        teacher: Teacher | None,
        replayed: bool = False,
    ) -> float:
        """Add to the gradient, and return the loss: summed over spans, averaged over passages.

        On `replayed` passages the teacher gives all the targets, and otherwise only those for
        its unmarked labels.
        """
        device = device_of(self.model)
        bf16 = use_bf16(self.precision, device)
        # A transformer's passages are packed, and each group costs it a pass over its weights.
        overhead = 4096 if transformer_nodes(self.model) else 384
        rules = replace(self.rules, floor=0.0)
        total = 0.0
        for part in self._parts(group_by_length(passages, size=8192, overhead=overhead, step=2)):
            forced = [[passage_targets(passage) for passage in group.passages] for group in part]
            batches = [
                make_batch(group, rules, device, [[span[:2] for span in row] for row in rows])
                for group, rows in zip(part, forced, strict=True)
            ]
            request = Request(part, batches, self.vocab, self.hosts, bf16)
            with _flushing_denormals():
                scores, backprop = self.model.begin_update(request)
                targets = [make_targets(*pair, labels) for pair in zip(scores, forced, strict=True)]
                if teacher and replayed:
                    opinions = _opinions(teacher, request, scores)
                    targets = list(map(imitate, scores, opinions, batches))
                elif teacher and teacher.unmarked:
                    unmarked = [labels.index(label) + 1 for label in teacher.unmarked]
                    opinions = _opinions(teacher, request, scores)
                    targets = [
                        follow_teacher(*triple, unmarked)
                        for triple in zip(targets, opinions, batches, strict=True)
                    ]
                loss = torch.zeros((), device=device)
                for score, target in zip(scores, targets, strict=True):
                    loss = loss + span_loss(score, target, head_weight=head_weight) / len(passages)
                backprop(loss * REPLAY_WEIGHT if replayed else loss)
            total += loss.item()
        return total

    def _parts(self, groups: Iterator[Group]) -> list[list[Group]]:
        """A group at a time keeps memory flat. Host Docs are encoded once, for all groups."""
        return [list(groups)] if self.hosts else [[group] for group in groups]


def _opinions(teacher: Teacher, request: Request, scores: list[SpanScores]) -> list[SpanScores]:
    """What the teacher says of the spans that the new model has scored."""
    asked = [same_spans(*pair) for pair in zip(request.batches, scores, strict=True)]
    return teacher.model.predict(replace(request, batches=asked))


@contextmanager
def _flushing_denormals() -> Iterator[None]:
    """Tiny gradients would otherwise slow a CPU several times over, late in training."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
