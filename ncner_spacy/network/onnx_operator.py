"""Put an operator that PyTorch lacks into an exported graph."""

from typing import Any

import torch
from torch import Tensor


class _Operator(torch.autograd.Function):
    @staticmethod
    def forward(_context: Any, _name: str, _attributes: Any, like: Any, *_inputs: Any) -> Tensor:
        return torch.zeros(like[0], dtype=like[1])

    @staticmethod
    def symbolic(graph: Any, name: str, attributes: Any, like: Any, *inputs: Any) -> Any:
        absent = graph.op("prim::Constant")
        absent.setType(torch.OptionalType.ofTensor())
        output = graph.op(name, *(absent if x is None else x for x in inputs), **attributes)
        kind = inputs[0].type().with_sizes([None] * len(like[0])).with_dtype(like[1])
        return output.setType(kind)


def operator(
    name: str, *inputs: Tensor | None, shape: Any, dtype: Any = torch.float32, **attributes: Any
) -> Tensor:
    """An ONNX operator whose output has this shape in the traced example."""
    return _Operator.apply(name, attributes, ([*map(int, shape)], dtype), *inputs)
