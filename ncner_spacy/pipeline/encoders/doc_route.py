"""Run any spaCy `tok2vec` layer the way that spaCy does: on Docs."""

from collections.abc import Sequence

import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model, torch2xp, xp2torch

from ...core.errors import InputError
from ...network.passages import Units
from .layer_search import listeners, transformer_nodes
from .protocol import Encoded, Request, Route, Start
from .transformer_layers import (
    choose_attention,
    hidden_states_only,
    unit_embeddings,
)


def private_doc(vocab: Vocab, units: Units) -> Doc:
    """A Doc of a token a unit. Each gets a space, or `1963` would be one word piece."""
    return Doc(vocab, words=list(units), spaces=[True] * len(units))


class DocRoute(Route):
    """A passage is read from its host Doc where it has one, and otherwise from a private Doc."""

    def __init__(self, layer: Model) -> None:
        self.layer = layer

    def initialize(self, units: Units, *, vocab: Vocab, others: Sequence[Model]) -> Start:
        docs = [private_doc(vocab, units[:64])]
        self.layer.initialize(X=docs)
        shared = listeners(self.layer)
        width = shared[0].maybe_get_dim("nO") if shared else self.layer.predict(docs)[0].shape[1]
        if not width:
            raise InputError(
                "Initialize the component that ncner listens to first, and put it before."
            )
        for model in (self.layer, *(others if shared else ())):
            for node in transformer_nodes(model):
                chars = isinstance(units, str)
                return Start(width, unit_embeddings(node.transformer, node.tokenizer, chars=chars))
        return Start(width, None)

    def encode(self, request: Request, *, is_train: bool) -> Encoded:
        device = request.batches[0].codes.device if request.batches else None
        docs, places = _docs_and_places(request)
        choose_attention(self.layer, bf16=request.bf16)
        with hidden_states_only(self.layer):
            arrays, backprop = self.layer(docs, is_train)
        leaves = [xp2torch(array, device=device).requires_grad_(is_train) for array in arrays]

        vectors = []
        remaining = iter(places)
        for group in request.groups:
            rows = []
            for passage, (doc, start) in zip(group.passages, remaining, strict=False):
                row = leaves[doc][start : start + len(passage.units)]
                if len(row) != len(passage.units) or not row.shape[1]:
                    raise ValueError(
                        "The ncner component's encoder gave no vectors. If it is a listener, the "
                        "component that it listens to must be enabled and come before it."
                    )
                rows.append(torch.nn.functional.pad(row, (0, 0, 0, group.padded - len(row))))
            vectors.append(torch.stack(rows))

        def send_gradient() -> None:
            # Always, even if all zeros: a shared encoder waits for its last listener.
            grads = [torch.zeros_like(leaf) if leaf.grad is None else leaf.grad for leaf in leaves]
            backprop([self.layer.ops.asarray(torch2xp(grad)) for grad in grads])

        return Encoded(vectors, send_gradient)


def _docs_and_places(request: Request) -> tuple[list[Doc], list[tuple[int, int]]]:
    """The Docs to encode, and for each passage the index of its Doc and its first token there."""
    docs, places = list(request.hosts), []
    for passage in (passage for group in request.groups for passage in group.passages):
        if request.hosts and passage.doc is not None:
            places.append((passage.doc, passage.offset))
        else:
            places.append((len(docs), 0))
            docs.append(private_doc(request.vocab, passage.units))
    return docs, places
