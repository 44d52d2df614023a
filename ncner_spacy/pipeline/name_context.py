"""The Thinc model around the span network and its encoder."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from spacy.vocab import Vocab
from thinc.api import Model
from torch import Tensor

from ..network.passages import token_code
from ..network.precision import autocast
from ..network.span_network import SpanNetwork, SpanScores
from .encoders.protocol import Request
from .encoders.routes import route_for
from .encoders.transformer_layers import trainable_weights
from .shim import ModuleShim, shim_of


def build_name_context(tok2vec: Model, *, frozen_layers: int, **settings: Any) -> Model:
    """The model `ncner.NameContext.v1`, with that name's arguments. It takes a Request."""
    return Model(
        "ncner",
        _forward,
        layers=[tok2vec],
        shims=[ModuleShim(partial(SpanNetwork, **settings))],
        refs={"tok2vec": tok2vec},
        # Thinc saves attrs that are plain values, and those would overrule the config at loading.
        attrs={
            "dropout_rate": 0.0,
            "thaw": partial(trainable_weights, frozen_layers=frozen_layers),
        },
    )


def device_of(model: Model) -> torch.device:
    """The device that holds the weights of a name-context model."""
    return shim_of(model).module.widths.weight.device


def initialize_model(
    model: Model,
    *,
    units: Sequence[str],
    chars: bool,
    labels: int,
    vocab: Vocab,
    others: list[Model],
) -> None:
    """Make the weights, for these distinct units. `others` may hold a shared transformer."""
    route = route_for(model.get_ref("tok2vec"), chars=chars)
    sample = "".join(units) if chars else tuple(units)
    width, seed = route.initialize(sample, vocab=vocab, others=others)
    code: Callable[[str], int] = ord if chars else token_code
    codes = {*map(code, units), *([] if seed is None else seed[0].tolist())}
    network = shim_of(model).build(input_width=int(width), labels=labels, alphabet=len(codes))
    if network.context is not None:
        network.context.table.fill(list(codes), seed)


def _forward(
    model: Model, request: Request, is_train: bool
) -> tuple[list[SpanScores], Callable[[Tensor], None]]:
    shim, encoder, device = shim_of(model), model.get_ref("tok2vec"), device_of(model)
    network = shim.prepare(is_train, model.attrs["dropout_rate"])
    if is_train:
        shim.pretrained = model.attrs["thaw"](encoder)
    longest = max((group.padded for group in request.groups), default=0)
    route = route_for(encoder, chars=request.chars, longest=longest)
    with torch.set_grad_enabled(is_train):
        with autocast(device, request.bf16):
            vectors, send_gradient = route.encode(request, is_train=is_train)
        # The number of candidates varies with the batch, and in bf16 so would their scores.
        with autocast(device, request.bf16 and is_train):
            scores = [
                network(rows if is_train else rows.float(), batch)
                for rows, batch in zip(vectors, request.batches, strict=True)
            ]

    def backprop(loss: Tensor) -> None:
        if loss.requires_grad:
            loss.backward()
        send_gradient()

    return scores, backprop
