"""Run a Tok2VecTransformer's BERT on characters within PyTorch, with no Doc."""

from typing import Any

from thinc.api import Model
from torch import Tensor

from ...network.bert import MODEL_TYPES, encode_chars
from .doc_route import DocRoute
from .protocol import Encoded, Request
from .transformer_layers import choose_attention


class BertRoute(DocRoute):
    """`bert` is what `plain_bert` finds in `layer`."""

    def __init__(self, layer: Model, bert: Any) -> None:
        super().__init__(layer)
        self.bert = bert

    def encode(self, request: Request, *, is_train: bool) -> Encoded:
        choose_attention(self.bert, bf16=request.bf16)
        return Encoded(
            [self.vectors(b.codes, b.lengths, is_train=is_train) for b in request.batches]
        )

    def vectors(self, codes: Tensor, lengths: Tensor, *, is_train: bool) -> Tensor:
        """(batch, units) and (batch,) -> (batch, units, width)."""
        if self.bert.transformer.training != is_train:
            self.bert.transformer.train(is_train)
        return encode_chars(self.bert.transformer, self.bert.tokenizer, codes, lengths)


def plain_bert(encoder: Model, longest: int) -> Any | None:
    """The layer of `encoder` that holds a BERT fit for `longest` characters, or None."""
    layers = _chained(encoder)
    if len(layers) != 3 or not layers[0].attrs.get("has_transformer"):
        return None
    node: Any = layers[0]
    config = node.transformer.config
    fits = config.model_type in MODEL_TYPES and longest + 2 <= config.max_position_embeddings
    return node if fits and layers[2].attrs.get("grad_factor") == 1 else None


def _chained(model: Model) -> list[Model]:
    """The layers of a chain, through any chains inside it."""
    if not model.layers or model.name != ">>".join(layer.name for layer in model.layers):
        return [model]
    return [leaf for layer in model.layers for leaf in _chained(layer)]
