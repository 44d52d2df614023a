"""Get a vector for each unit out of whatever `tok2vec` layer fills the encoder slot."""

from collections.abc import Callable, Sequence
from functools import partial

import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model, torch2xp, xp2torch
from torch import Tensor

from ...network.batching import Group
from ...network.bert import encode_chars
from ...network.passages import Units
from .transformer_layers import hidden_states_only, plain_bert

#: Unit codes (batch, units) and lengths (batch,) -> vectors (batch, units, width).
DirectEncoder = Callable[[Tensor, Tensor], Tensor]


def direct_encoder(encoder: Model, *, longest: int, is_train: bool) -> DirectEncoder | None:
    """A way to run `encoder` on characters within PyTorch, with no Doc, where there is one."""
    if "direct" in encoder.attrs:
        return encoder.attrs["direct"](encoder, is_train)
    node = plain_bert(encoder, longest)
    if node is None:
        return None
    if node.transformer.training != is_train:
        node.transformer.train(is_train)
    return partial(encode_chars, node.transformer, node.tokenizer)


def private_doc(vocab: Vocab, units: Units) -> Doc:
    """A token a unit. Each gets a space, or `1963` would be one word piece."""
    return Doc(vocab, words=list(units), spaces=[True] * len(units))


def encode_docs(
    encoder: Model,
    groups: Sequence[Group],
    *,
    hosts: Sequence[Doc],
    vocab: Vocab,
    device: torch.device,
    is_train: bool,
) -> tuple[list[Tensor], Callable[[], None]]:
    """Padded vectors for each group, and the call that sends their gradient to the encoder.

    A passage is read from its Doc in `hosts` where it has one, and otherwise from a private Doc.
    """
    docs = list(hosts)
    places = []
    for passage in (passage for group in groups for passage in group.passages):
        if hosts and passage.doc is not None:
            places.append((passage.doc, passage.offset))
        else:
            places.append((len(docs), 0))
            docs.append(private_doc(vocab, passage.units))
    with hidden_states_only(encoder):
        arrays, backprop = encoder(docs, is_train)
    leaves = [xp2torch(array, device=device).requires_grad_(is_train) for array in arrays]

    vectors = []
    remaining = iter(places)
    for group in groups:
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
        backprop([encoder.ops.asarray(torch2xp(grad)) for grad in grads])

    return vectors, send_gradient
