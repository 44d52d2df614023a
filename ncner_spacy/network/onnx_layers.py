"""Stand-ins for layers, which export as ONNX Runtime's fast operators.

Each keeps the weights of its layer under their names, and rearranges or rounds them inside the
graph, where the runtime does that once. They are only traced, and compute nothing in PyTorch.

In int8, whatever feeds a layer is first scaled to lie within ±1, and the layer's weights undo that.
The scales follow from the weights alone, so a text's scores do not depend on its batch.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, gelu, layer_norm, pad

from .char_encoder import ConvBlock
from .layers import BiLSTM
from .onnx_operator import operator

#: For each channel, what it was divided by.
Limits = Callable[[], Tensor]

# Seven bits keep a CPU without VNNI from overflowing, so every CPU gets the same sums.
_WEIGHT_STEPS = 63
# Past this, a gate is fully open and tanh is 1.
_SATURATED = 20.0
_PARTS = ("ih", "hh")


class ScaledNorm(nn.Module):
    """A LayerNorm for which five standard deviations lie within ±1."""

    def __init__(self, norm: nn.LayerNorm) -> None:
        super().__init__()
        self.weight, self.bias, self.shape = norm.weight, norm.bias, norm.normalized_shape

    def limits(self) -> Tensor:
        return self.bias.abs() + 5 * self.weight.abs() + 1e-6

    def forward(self, vectors: Tensor) -> Tensor:
        limits = self.limits()
        return layer_norm(vectors, self.shape, self.weight / limits, self.bias / limits)


class ScaledTable(nn.Module):
    """An Embedding for which the sum of any `summed` rows lies within ±1."""

    def __init__(self, table: nn.Embedding, summed: int = 1) -> None:
        super().__init__()
        self.weight, self.summed = table.weight, summed
        self.num_embeddings, self.embedding_dim = table.num_embeddings, table.embedding_dim

    def limits(self) -> Tensor:
        return self.summed * self.weight.abs().amax(0) + 1e-6

    def forward(self, rows: Tensor) -> Tensor:
        return embedding(rows, self.weight / self.limits())


def _rounded(weight: Tensor) -> tuple[Tensor, Tensor]:
    """(..., inputs, outputs) -> the same in int8, and a scale for each output."""
    scale = weight.abs().amax(-2).clamp(min=1e-12) / _WEIGHT_STEPS
    return (weight / scale.unsqueeze(-2)).round().to(torch.int8), scale


def as_bytes(vectors: Tensor) -> Tensor:
    """Values within ±1 as bytes, where 128 is zero. Bytes stay as they are."""
    if vectors.dtype == torch.uint8:
        return vectors
    return operator(
        "QuantizeLinear", vectors, *_byte_scale(), shape=vectors.shape, dtype=torch.uint8
    )


def _byte_scale() -> tuple[Tensor, Tensor]:
    return torch.tensor(1 / 127), torch.tensor(128, dtype=torch.uint8)


def _int8_product(inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    (rounded, scale), (step, zero) = _rounded(weight), _byte_scale()
    return operator(
        "com.microsoft::MatMulIntegerToFloat",
        *(as_bytes(inputs), rounded, step, scale, zero, None, bias),
        shape=(*inputs.shape[:-1], len(bias)),
    )


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, limits: Limits) -> None:
        super().__init__()
        self.weight, self.bias, self.limits = linear.weight, linear.bias, limits

    def forward(self, vectors: Tensor) -> Tensor:
        return _int8_product(vectors, (self.weight * self.limits()).T, self.bias)


class ConvAsProduct(nn.Module):
    """A ConvBlock as one matrix product over each unit and its two neighbours."""

    def __init__(self, block: ConvBlock, *, int8: bool) -> None:
        super().__init__()
        self.norm: Any = ScaledNorm(block.norm) if int8 else block.norm
        self.conv, self.int8 = block.conv, int8

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        inputs, gap = self.norm(vectors) * mask, self.conv.dilation[1]
        weight, bias = self.conv.weight.squeeze(2).permute(2, 1, 0), self.conv.bias
        assert bias is not None
        if self.int8:
            inputs, weight = as_bytes(inputs), weight * self.norm.limits()[:, None]
        wide = pad(inputs, (0, 0, gap, gap), value=128 * self.int8)
        taps = torch.cat([wide[:, : -2 * gap], inputs, wide[:, 2 * gap :]], -1)
        weight = weight.reshape(-1, self.conv.out_channels)
        output = _int8_product(taps, weight, bias) if self.int8 else taps @ weight + bias
        return vectors + gelu(output)


class WholeBiLSTM(nn.Module):
    """Both directions in one operator, which skips the padding. With `limits` it is in int8."""

    def __init__(self, lstm: BiLSTM, limits: Limits | None, *, gives_bytes: bool = False) -> None:
        super().__init__()
        self.ahead, self.behind, self.limits = lstm.ahead, lstm.behind, limits
        self.width, self.gives_bytes = lstm.ahead.hidden_size, gives_bytes

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        run = self._in_fp32 if self.limits is None else self._in_int8
        states = run(vectors.transpose(0, 1), lengths.int())
        states = (as_bytes(states) if self.gives_bytes else states).permute(1, 2, 0, 3)
        return states[0, ..., : self.width], states[1, ..., : self.width]

    def _weights(self, name: str) -> Tensor:
        """(direction, gate, width, inputs), with the gates in ONNX's order."""
        both = torch.stack([getattr(side, f"{name}_l0") for side in (self.ahead, self.behind)])
        return both.reshape(2, 4, self.width, -1).index_select(1, torch.tensor([0, 3, 1, 2]))

    def _run(self, name: str, width: int, inputs: Tensor, *others: Tensor | None) -> Tensor:
        shape = (inputs.shape[0], 2, inputs.shape[1], width)
        attributes: Any = {"hidden_size_i": width, "direction_s": "bidirectional"}
        return operator(name, inputs, *others, shape=shape, **attributes)

    def _in_fp32(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        weights = [self._weights(f"weight_{x}").reshape(2, 4 * self.width, -1) for x in _PARTS]
        bias = torch.cat([self._weights(f"bias_{part}") for part in _PARTS], 1).reshape(2, -1)
        return self._run("LSTM", self.width, inputs, *weights, bias, lengths)

    def _in_int8(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        """The operator takes its scales from the least and the greatest value in a batch.

        So the input and the state each get two more channels, which always hold -1 and 1.
        """
        assert self.limits is not None
        width, limits = self.width + 2, self.limits()
        ends = torch.tensor([-1.0, 1.0])
        inputs = torch.cat([inputs.clamp(-1, 1), inputs[..., :1] * 0 + ends], -1)
        state = lengths[:, None] * 0 + pad(ends, (self.width, 0)).expand(2, 1, width)
        (across, across_scale), (back, back_scale) = (
            _rounded(pad(weight, (0, 2, 0, 2)).reshape(2, 4 * width, -1).transpose(1, 2))
            for weight in (self._weights("weight_ih") * limits, self._weights("weight_hh"))
        )
        bias = (self._weights("bias_ih") + self._weights("bias_hh")).reshape(2, 4, self.width)
        # The two new cells keep their value and show it: all gates are open, and nothing comes in.
        new = torch.tensor([_SATURATED] * 3 + [0.0])[:, None].expand(2, 4, 2)
        bias = pad(torch.cat([bias, new], -1).reshape(2, 4 * width), (0, 4 * width))
        zeros = torch.zeros(2, 4 * width, dtype=torch.int8)
        return self._run(
            "com.microsoft::DynamicQuantizeLSTM",
            width,
            *(inputs, across, back, bias, lengths, state, state * _SATURATED, None),
            *(across_scale, zeros, back_scale, zeros),
        )
