"""An encoder and the NC network as one PyTorch module, with no spaCy pipeline around them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy
import torch
from torch import nn

from ncner_spacy.core.reach import PAPER_DELIMITERS, sentence_cuts
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.learning.targets import passage_targets
from ncner_spacy.network.batching import FinderRules, Group, group_by_length
from ncner_spacy.network.passages import Passage, cut_for_training
from ncner_spacy.network.precision import Precision, autocast, use_bf16
from ncner_spacy.network.span_network import SpanNetwork, SpanScores, make_batch
from ncner_spacy.pipeline.decoding import resolve_overlaps

from .labels import COARSE_LABELS, FINE, UNSURE
from .partial_loss import COARSE_PART, FINE_PART

RUNS = Path("training/ready-made")
RULES = FinderRules(max_width=48, delimiters=PAPER_DELIMITERS, theta=10, theta_per_unit=0.4)
#: A span, and the probability of each label.
Candidate = tuple[int, int, numpy.ndarray]


class SpanModel(nn.Module):
    def __init__(
        self, encoder: nn.Module, network: SpanNetwork, fold: Callable[[str], str]
    ) -> None:
        super().__init__()
        self.encoder, self.network, self.fold = encoder, network, fold
        self.precision: Precision = "auto"

    def forward(self, group: Group, rules: FinderRules = RULES) -> SpanScores:
        device = self.network.widths.weight.device
        forced = [[span[:2] for span in passage_targets(passage)] for passage in group.passages]
        batch = make_batch(group, rules, device, forced)
        with autocast(device, use_bf16(self.precision, device)):
            return self.network(self.encoder(batch.codes, batch.lengths), batch)

    def passages(self, record: Record) -> Iterator[Passage]:
        spans = record.spans or ()
        whole = Passage(
            self.fold(record.text),
            gold=tuple(span for span in spans if span.label != UNSURE),
            ignored=tuple(span[:2] for span in spans if span.label == UNSURE),
        )
        return cut_for_training(whole, sentence_cuts(record.text), window=160)

    @torch.no_grad()
    def candidates(self, texts: Sequence[str], *, fine: bool) -> list[list[Candidate]]:
        """The spans of each text that the finder lets through."""
        self.eval()
        passages = [
            replace(passage, doc=index)
            for index, text in enumerate(texts)
            for passage in self.passages(Record(text))
        ]
        found: list[list[Candidate]] = [[] for _ in texts]
        for group in group_by_length(passages, size=1024, overhead=16):
            scores = self(group, replace(RULES, floor=0.01))
            logits = scores.combined[..., FINE_PART if fine else COARSE_PART]
            shares = logits.softmax(-1)[..., 1:].cpu().numpy()
            first, last = scores.first.tolist(), scores.last.tolist()
            for row, column in scores.real.nonzero().tolist():
                passage = group.passages[row]
                start, end = first[row][column], last[row][column] + 1
                span = (passage.offset + start, passage.offset + end, shares[row, column])
                found[passage.doc or 0].append(span)
        return found

    def entities(self, texts: Sequence[str], *, fine: bool = False) -> list[list[Entity]]:
        labels = FINE if fine else COARSE_LABELS
        return [_best_spans(found, labels) for found in self.candidates(texts, fine=fine)]


def _best_spans(candidates: Sequence[Candidate], labels: Sequence[str]) -> list[Entity]:
    """As the ready-made pipelines decode them."""
    rows = (
        (start, end, labels[int(shares.argmax())], float(shares.max()), None)
        for start, end, shares in candidates
        if shares.max() >= 0.5
    )
    return sorted(Entity(*row[:3]) for row in resolve_overlaps(rows, nested=["ADDRESS"]))
