"""PyTorch layers as NumPy functions on one sequence, (units, width), for `short_text`."""

import math
from collections.abc import Callable
from typing import Any

import numpy
import torch
from numpy import ndarray
from torch import Tensor, nn

from ...network.layers import BiLSTM, UnitTable

Layer = Callable[[ndarray], ndarray]
_TILE = 16


def array(tensor: Tensor) -> ndarray:
    return numpy.ascontiguousarray(tensor.detach().numpy())


def gelu(x: ndarray) -> ndarray:
    """NumPy has no erf. This is Abramowitz and Stegun's 7.1.26, good to 1.5e-7."""
    size = numpy.abs(x)
    t = 1 / (1 + 0.3275911 * 0.5**0.5 * size)
    series = 1.061405429 * t
    for coefficient in (-1.453152027, 1.421413741, -0.284496736, 0.254829592):
        series += coefficient
        series *= t
    # The bound keeps the tail from turning denormal, which is slow.
    return numpy.maximum(x, 0) - 0.5 * size * series * numpy.exp(numpy.maximum(-0.5 * x * x, -40))


def affine(weight: Tensor, bias: Tensor) -> Layer:
    """x @ weight + bias, in small tiles.

    A tile's weights stay in the cache for all its rows. One large product would wake BLAS's
    threads, which then spin against PyTorch's.
    """
    size, biases = weight.shape[1], array(bias)
    tiles = array(weight.unflatten(1, (-1, math.gcd(size, _TILE))).transpose(0, 1))

    def apply(x: ndarray) -> ndarray:
        parts = [x[start : start + _TILE] @ tiles for start in range(0, len(x), _TILE)]
        return numpy.concatenate(parts, 1).transpose(1, 0, 2).reshape(len(x), size) + biases

    return apply


def linear(layer: Any) -> Layer:
    return affine(layer.weight.T, layer.bias)


def layer_norm(layer: Any) -> Layer:
    weight, bias = array(layer.weight), array(layer.bias)
    mean = numpy.full((len(bias), 1), 1 / len(bias), dtype=numpy.float32)

    def apply(x: ndarray) -> ndarray:
        x = x - x @ mean
        return x / numpy.sqrt((x * x) @ mean + layer.eps) * weight + bias

    return apply


def projection(layers: nn.Sequential) -> Layer:
    """Linear, GELU and LayerNorm."""
    project, norm = linear(layers[0]), layer_norm(layers[2])
    return lambda x: norm(gelu(project(x)))


def table(layer: UnitTable) -> Layer:
    rows = {code: row for row, code in enumerate(layer.codes.tolist(), 1)}
    vectors = array(layer.vectors.weight)
    return lambda codes: vectors[[rows.get(code, 0) for code in codes.tolist()]]


def conv_block(block: Any) -> Layer:
    norm, gap = layer_norm(block.norm), block.conv.dilation[1]
    convolve = affine(block.conv.weight[:, :, 0].permute(2, 1, 0).flatten(0, 1), block.conv.bias)

    def apply(x: ndarray) -> ndarray:
        taps = numpy.zeros((len(x), 3, x.shape[1]), dtype=numpy.float32)
        taps[:, 1] = middle = norm(x)
        taps[gap:, 0], taps[:-gap, 2] = middle[:-gap], middle[gap:]
        return x + gelu(convolve(taps.reshape(len(x), -1)))

    return apply


def bilstm(layer: BiLSTM) -> Callable[[ndarray], tuple[ndarray, ndarray]]:
    """Both directions advance in one loop."""
    width = layer.ahead.hidden_size
    # sigmoid(x) = (1 + tanh(x / 2)) / 2, so that one tanh serves all four gates.
    order, scale = [0, 1, 3, 2], torch.tensor([0.5, 0.5, 0.5, 1.0])[:, None, None]

    def stacked(weights: Callable[[Any], Tensor]) -> Tensor:
        both = [weights(lstm).view(4, width, -1)[order] * scale for lstm in layer.children()]
        return torch.stack(both).flatten(1, 2).transpose(1, 2)

    inputs, bias = stacked(lambda m: m.weight_ih_l0), stacked(lambda m: m.bias_ih_l0 + m.bias_hh_l0)
    ahead, behind = map(affine, inputs, bias[:, 0])
    # The loop keeps states at twice their value. Arrays are quicker operands than Python's floats.
    recurrent = array(0.5 * stacked(lambda m: m.weight_hh_l0))
    ones, half = numpy.ones((3, 2, width), "f"), numpy.full((2, width), 0.5, "f")

    def apply(x: ndarray) -> tuple[ndarray, ndarray]:
        steps = numpy.array([ahead(x), behind(x)[::-1]]).reshape(2, len(x), 4, width)
        states = numpy.zeros((len(x) + 1, 2, width), "f")
        gates, product = numpy.empty((4, 2, width), "f"), numpy.empty((2, 1, 4 * width), "f")
        cell = states[0]
        by_gate, sigmoids = product.reshape(2, 4, width).transpose(1, 0, 2), gates[:3]
        enter, keep, leave, new = gates
        moves = zip(steps.transpose(1, 2, 0, 3), states[:-1, :, None], states[1:], strict=True)
        for step, before, after in moves:
            numpy.matmul(before, recurrent, product)
            numpy.tanh(numpy.add(by_gate, step, gates), gates)
            sigmoids += ones
            cell = half * (keep * cell + enter * new)
            numpy.multiply(leave, numpy.tanh(cell), after)
        states *= 0.5
        return states[1:, 0], states[:0:-1, 1]

    return apply
