"""Train the teacher: the NC model on BERT, with the fine labels."""

import random
from pathlib import Path
from typing import Any

import torch
from spacy.util import fix_random_seed
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from ncner_spacy.core.folding import fold
from ncner_spacy.learning.augmentation import Augmenter
from ncner_spacy.network.bert import encode_chars
from ncner_spacy.network.span_network import SpanNetwork
from ncner_spacy.pipeline.encoders.transformer_layers import unit_embeddings

from ..running import run
from .data import load
from .fitting import dev_scores, draw, fit, make_batches
from .noise import drop_punctuation
from .partial_loss import FINE_PART
from .span_model import RUNS, SpanModel

BERT = "google-bert/bert-base-chinese"
_FROZEN_LAYERS = 4
#: Thousands of characters from each domain, in each stage.
_STAGES = {
    "public": {
        **{"msra": 50, "cmner": 55, "uner": 45, "cluener": 30, "aishell": 15, "weibo": 12},
        **{"address": 8, "works": 8, "youku": 6, "resume": 4, "chfinann": 4, "duee": 3},
    },
    "today": {
        **{"today": 560, "written": 22, "msra": 25, "cmner": 30, "uner": 15},
        **{"aishell": 12, "address": 6, "works": 4},
    },
}
_AUGMENT = {
    "mention_replacement": 0.05,
    **dict.fromkeys(("random_replacement", "mention_insertion", "random_insertion"), 0.005),
}


class BertEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Dropout is slow on a CPU, and most texts come only once.
        off: Any = {"attention_probs_dropout_prob": 0.0, "hidden_dropout_prob": 0.0}
        # The fused attention is several times slower in bf16 on an AMD CPU.
        self.bert: Any = AutoModel.from_pretrained(
            BERT, add_pooling_layer=False, attn_implementation="eager", **off
        )
        self.tokenizer = AutoTokenizer.from_pretrained(BERT)
        for part in (self.bert.embeddings, *self.bert.encoder.layer[:_FROZEN_LAYERS]):
            part.requires_grad_(False)

    def forward(self, codes: Tensor, lengths: Tensor) -> Tensor:
        return encode_chars(self.bert, self.tokenizer, codes, lengths)


def load_teacher(weights: Path | None) -> SpanModel:
    encoder = BertEncoder()
    seed = unit_embeddings(encoder.bert, encoder.tokenizer, chars=True)
    network = SpanNetwork(
        input_width=encoder.bert.config.hidden_size,
        labels=FINE_PART.stop - 1,
        alphabet=len(seed[0]),
        width=256,
        finder_width=128,
        embed_width=96,
        lstm_width=64,
        context=True,
    )
    assert network.context is not None
    network.context.table.fill(seed[0].tolist(), seed)
    network.dropout.p = 0.1
    heads: Any = network.heads
    for head in heads.values():
        head.bias.data[[0, FINE_PART.start]] = 4
    model = SpanModel(encoder, network, fold)
    if weights:
        model.load_state_dict(torch.load(weights))
    return model.to("cuda" if torch.cuda.is_available() else "cpu")


def main(stage: str) -> None:
    """STAGE is `public`, on the public corpora, and then `today`."""
    fix_random_seed(len(stage))
    first = stage == "public"
    model = load_teacher(None if first else RUNS / "teacher-public.pt")
    augment = Augmenter(_AUGMENT)
    domains = {}
    for name, thousands in _STAGES[stage].items():
        passages = [p for record in load(name, "train") for p in model.passages(record)]
        # BERT's time goes where the names are.
        domains[name] = draw(passages, 1000 * thousands, empty=0.7 if name == "today" else 0.25)
        for passage in domains[name]:
            augment.observe(passage)
    for name, passages in domains.items():
        spoken = (drop_punctuation(p) if random.random() < 0.1 else p for p in passages)
        domains[name] = [augment(passage) for passage in spoken if passage.units]
    pretrained = [weight for weight in model.encoder.parameters() if weight.requires_grad]
    fit(
        model,
        make_batches(domains, size=768),
        RUNS / f"teacher-{stage}.pt",
        rates=[(list(model.network.parameters()), 1e-3), (pretrained, 8e-5)],
        last_rate=0.5 if first else 0.0,
    )
    print(dev_scores(model, ["uner" if first else "today"]))


if __name__ == "__main__":
    run(main)
