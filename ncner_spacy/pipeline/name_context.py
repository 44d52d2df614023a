"""The Thinc model around the span network and its encoder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model
from torch import Tensor

from ..core.errors import InputError
from ..network.batching import Group
from ..network.passages import token_code
from ..network.precision import autocast
from ..network.span_network import SpanBatch, SpanNetwork, SpanScores
from .encoders.routes import direct_encoder, encode_docs, private_doc
from .encoders.transformer_layers import (
    listeners,
    trainable_weights,
    transformer_nodes,
    unit_embeddings,
)
from .shim import ModuleShim


@dataclass(frozen=True)
class Request:
    """The model's input. It returns a SpanScores for each batch, and backpropagates a loss."""

    groups: Sequence[Group]
    batches: Sequence[SpanBatch]
    vocab: Vocab
    #: The Docs that the encoder reads. Empty where units are characters.
    hosts: Sequence[Doc]
    bf16: bool


def build_name_context(tok2vec: Model, *, frozen_layers: int, **settings: Any) -> Model:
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


def shim_of(model: Model) -> ModuleShim:
    shim = model.shims[0]
    assert isinstance(shim, ModuleShim)
    return shim


def device_of(model: Model) -> torch.device:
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
    encoder = model.get_ref("tok2vec")
    sample = "".join(units) if chars else tuple(units)
    if "direct" not in encoder.attrs:
        sample = sample[:64]
    docs = [private_doc(vocab, sample)]
    encoder.initialize(X=docs)
    shared = listeners(encoder)
    width = shared[0].maybe_get_dim("nO") if shared else encoder.predict(docs)[0].shape[1]
    if not width:
        raise InputError("Initialize the component that ncner listens to first, and put it before.")
    seed = _seed([encoder, *(others if shared else [])], chars)
    code: Callable[[str], int] = ord if chars else token_code
    codes = {*map(code, units), *([] if seed is None else seed[0].tolist())}
    network = shim_of(model).build(input_width=int(width), labels=labels, alphabet=len(codes))
    if network.context is not None:
        network.context.table.fill(list(codes), seed)


def _seed(models: list[Model], chars: bool) -> tuple[Tensor, Tensor] | None:
    """Embeddings for the context module's table to start from."""
    if "embeddings" in models[0].attrs:
        return models[0].attrs["embeddings"](models[0])
    for node in (node for model in models for node in transformer_nodes(model)):
        return unit_embeddings(node.transformer, node.tokenizer, chars=chars)
    return None


def _forward(
    model: Model, request: Request, is_train: bool
) -> tuple[list[SpanScores], Callable[[Tensor], None]]:
    shim, encoder, device = shim_of(model), model.get_ref("tok2vec"), device_of(model)
    network = shim.prepare(is_train, model.attrs["dropout_rate"])
    if is_train:
        shim.pretrained = model.attrs["thaw"](encoder)
    with torch.set_grad_enabled(is_train):
        with autocast(device, request.bf16):
            vectors, send_gradient = _encode(encoder, request, device, is_train)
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


def _encode(
    encoder: Model, request: Request, device: torch.device, is_train: bool
) -> tuple[list[Tensor], Callable[[], None]]:
    if not request.hosts:
        longest = max(group.padded for group in request.groups)
        direct = direct_encoder(encoder, longest=longest, is_train=is_train)
        if direct is not None:
            return [direct(batch.codes, batch.lengths) for batch in request.batches], lambda: None
    return encode_docs(
        encoder,
        request.groups,
        hosts=request.hosts,
        vocab=request.vocab,
        device=device,
        is_train=is_train,
    )
