"""What the component needs to know of spacy-transformers' layers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from thinc.api import Model
from torch import Tensor, nn

from ...core.folding import fold
from ...network.bert import MODEL_TYPES
from ...network.passages import token_code


def transformer_nodes(model: Model) -> list[Any]:
    """The layers under `model` that hold a loaded Hugging Face model."""
    return [node for node in model.walk() if node.attrs.get("has_transformer")]


def listeners(model: Model) -> list[Any]:
    """The layers under `model` that get their vectors from another component."""
    return [node for node in model.walk() if hasattr(node, "upstream_name")]


def plain_bert(encoder: Model, longest: int) -> Any | None:
    """The layer of a Tok2VecTransformer that can be run on characters directly, if it has one."""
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


def trainable_weights(encoder: Model, frozen_layers: int) -> list[nn.Parameter]:
    """Freeze the embeddings and the lowest layers, and return the weights that still learn."""
    weights = []
    for node in transformer_nodes(encoder):
        model = node.transformer.train()
        getattr(model, "embeddings", model.get_input_embeddings()).requires_grad_(False)
        stack: Any = next((part for part in model.modules() if isinstance(part, nn.ModuleList)), [])
        for layer in list(stack)[:frozen_layers]:
            layer.requires_grad_(False).eval()  # Dropout is slow on a CPU, and idle here.
        weights += [weight for weight in model.parameters() if weight.requires_grad]
    return weights


def unit_embeddings(model: Any, tokenizer: Any, *, chars: bool) -> tuple[Tensor, Tensor]:
    """The codes of the units that are one word piece, and the embeddings of those pieces."""
    rows: dict[int, int] = {}
    for piece, row in sorted(tokenizer.get_vocab().items(), key=lambda item: item[1]):
        unit = piece.lstrip("▁Ġ")
        if unit and (fold(unit) == unit and len(unit) == 1 if chars else unit.isalnum()):
            rows.setdefault(token_code(unit), row)
    table = model.get_input_embeddings().weight.detach()
    return torch.tensor(list(rows), dtype=torch.long), table[list(rows.values())]


@contextmanager
def hidden_states_only(encoder: Model) -> Iterator[None]:
    """Keep bfloat16 outputs, which NumPy cannot hold, away from spacy-transformers."""

    def keep(_module: nn.Module, _inputs: Any, output: Any) -> Any:
        return type(output)(last_hidden_state=output.last_hidden_state.float())

    with ExitStack() as hooks:
        for node in transformer_nodes(encoder):
            hooks.enter_context(node.transformer.register_forward_hook(keep))
        yield
