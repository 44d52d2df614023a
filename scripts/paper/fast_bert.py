"""Give spaCy's `ner` the BERT that our component has: the same folding, freezing and fast path.

The baseline then differs from the NC model in its head alone, and trains in as little time.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch

from ncner_spacy.core.folding import fold
from ncner_spacy.network.batching import group_by_length, unit_codes
from ncner_spacy.network.passages import Passage
from ncner_spacy.network.precision import autocast, use_bf16
from ncner_spacy.pipeline.encoders.bert_route import BertRoute
from ncner_spacy.pipeline.encoders.layer_search import transformer_nodes
from ncner_spacy.pipeline.encoders.routes import route_for
from ncner_spacy.pipeline.encoders.transformer_layers import (
    choose_attention,
    trainable_weights,
)
from ncner_spacy.pipeline.shim import ModuleShim, shim_of

_WINDOW = 500


def fast_bert(tok2vec: Model, frozen_layers: int) -> Model:
    # The shim has no weights of its own. It is there to step BERT's.
    shim = ModuleShim(torch.nn.Identity)
    shim.build(unused=0)
    forward = partial(_forward, frozen_layers=frozen_layers)
    return Model(
        "fast-bert", forward, init=_init, dims={"nO": None}, layers=[tok2vec], shims=[shim]
    )


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize()
    model.set_dim("nO", transformer_nodes(model)[0].get_dim("nO"))


def _forward(
    model: Model, docs: list[Doc], is_train: bool, *, frozen_layers: int
) -> tuple[list[Any], Callable]:
    if is_train:
        shim_of(model).pretrained = trainable_weights(model, frozen_layers)
    route = route_for(model.layers[0], chars=True, longest=_WINDOW)
    assert isinstance(route, BertRoute), "The baseline needs a BERT."
    device = transformer_nodes(model)[0].transformer.device
    bf16 = use_bf16("auto", device)
    choose_attention(model, bf16=bf16)
    passages = [
        Passage(fold("".join(token.text[0] for token in doc[start : start + _WINDOW])), n, start)
        for n, doc in enumerate(docs)
        for start in range(0, len(doc), _WINDOW)
    ]
    rows = [torch.zeros(len(doc), model.get_dim("nO"), device=device) for doc in docs]
    with torch.set_grad_enabled(is_train), autocast(device, bf16):
        for group in group_by_length(passages, size=2048, overhead=2048 if is_train else 64):
            texts = [passage.units for passage in group.passages]
            codes = torch.from_numpy(unit_codes(texts, group.padded)).to(device)
            lengths = torch.tensor([*map(len, texts)], device=device)
            vectors = route.vectors(codes, lengths, is_train=is_train)
            for passage, row in zip(group.passages, vectors.unbind(), strict=True):
                assert passage.doc is not None
                size = len(passage.units)
                rows[passage.doc][passage.offset : passage.offset + size] = row[:size]

    def backprop(gradients: list[Any]) -> list[Doc]:
        torch.autograd.backward(rows, [xp2torch(grad, device=device) for grad in gradients])
        return []

    return [model.ops.asarray(torch2xp(row.detach())) for row in rows], backprop
