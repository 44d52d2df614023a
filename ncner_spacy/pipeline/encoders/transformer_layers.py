"""What the component needs to know of spacy-transformers' layers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from thinc.api import Model
from torch import Tensor, nn

from ...core.folding import fold
from ...network.passages import token_code
from .layer_search import transformer_nodes


def choose_attention(encoder: Model, *, bf16: bool) -> None:
    """Give `encoder`'s transformers eager attention where the fused one is slow: bf16 on a CPU."""
    for model in (node.transformer for node in transformer_nodes(encoder) if bf16):
        if model.device.type == "cpu" and model.config._attn_implementation == "sdpa":
            model.set_attn_implementation("eager")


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
