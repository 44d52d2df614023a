"""Find the layers of a Thinc model that hold a transformer or listen to one."""

from typing import Any

from thinc.api import Model


def transformer_nodes(model: Model) -> list[Any]:
    """The layers under `model` that hold a loaded Hugging Face model."""
    return [node for node in model.walk() if node.attrs.get("has_transformer")]


def listeners(model: Model) -> list[Any]:
    """The layers under `model` that get their vectors from another component."""
    return [node for node in model.walk() if hasattr(node, "upstream_name")]
