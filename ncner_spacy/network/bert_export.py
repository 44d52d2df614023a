"""Export a BERT to ONNX, in int8."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from .runtime import import_runtime


class _OneSequence(nn.Module):
    """The encoder on one sequence with no padding, which needs no mask."""

    def __init__(self, bert: Any) -> None:
        super().__init__()
        self.bert = bert

    def forward(self, ids: Tensor) -> Tensor:
        positions = torch.ones_like(ids).cumsum(1) - 1
        vectors = self.bert.embeddings(
            input_ids=ids, token_type_ids=torch.zeros_like(ids), position_ids=positions
        )
        vectors = getattr(self.bert, "embeddings_project", nn.Identity())(vectors)
        return self.bert.encoder(vectors).last_hidden_state


def quantized_graph(bert: Any) -> bytes:
    import_runtime()
    from onnxruntime.quantization import QuantType, quantize_dynamic

    bert.set_attn_implementation("eager")
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        plain, small = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            _OneSequence(bert).cpu().eval(),
            (torch.ones(1, 8, dtype=torch.long),),
            plain,
            input_names=["ids"],
            dynamic_axes={"ids": {1: "units"}},
            opset_version=20,
            dynamo=False,
        )
        # The reduced range keeps a CPU without VNNI from overflowing.
        quantize_dynamic(
            plain, small, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
        return small.read_bytes()
