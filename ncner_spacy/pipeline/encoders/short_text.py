"""The small model's prediction for one short passage, in NumPy.

On a dozen characters, nearly all of PyTorch's time goes on dispatch and on laying out weights for
its kernels. A test holds this path to the same scores as `CharEncoder` and `SpanNetwork`.
"""

import math

import numpy
import torch
from numpy import ndarray

from ...network.batching import FinderRules, allowed_spans, unit_codes
from ...network.char_encoder import CharEncoder, bigram_keys
from ...network.context import ContextModule
from ...network.finder import WIDTHS
from ...network.passages import Passage
from ...network.span_network import SpanNetwork, SpanScores
from . import numpy_layers as layers

#: Past about this many units, PyTorch is the faster.
SHORT = 64


class ShortTextModel:
    """A copy of the weights as they are now."""

    def __init__(self, encoder: CharEncoder, network: SpanNetwork) -> None:
        assert network.context is not None
        self.encode = _Encoder(encoder)
        self.context = _Context(network.context)
        self.edges = layers.linear(network.finder.edges)
        self.finder_output = layers.array(network.finder.output)
        self.width_bias = layers.array(network.finder.width_bias)
        self.name = layers.projection(network.name.output)
        self.bilinear = layers.linear(network.gate.bilinear)
        self.context_term = layers.linear(network.gate.context_term)
        self.widths = layers.array(network.widths.weight)
        self.hidden = layers.linear(network.hidden[0])
        self.head = layers.linear(network.heads["combined"])

    def __call__(self, passage: Passage, rules: FinderRules) -> SpanScores:
        """Scores for a batch of one, without those of the two single heads."""
        codes = unit_codes([passage.units], len(passage.units))
        vectors = self.encode(codes[0])
        first, extra = allowed_spans(codes, rules)[0].nonzero()
        starts, ends = self.edges(vectors).reshape(len(vectors), 2, -1).transpose(1, 0, 2)
        found = numpy.maximum(starts[first] + ends[first + extra], 0) @ self.finder_output
        found += self.width_bias[numpy.minimum(extra, WIDTHS - 1)]
        best = (-found).argsort()[: rules.quota(len(vectors))]
        if rules.floor:
            best = best[found[best] >= math.log(rules.floor / (1 - rules.floor))]
        first, last = first[best], first[best] + extra[best]
        combined, gate = found[best, None], found[best]
        if len(best):
            combined, gate = self._classify(codes[0], vectors, first, last)
        arrays = (first, last, first >= 0, found[best], combined)
        tensors = [torch.from_numpy(values[None]) for values in arrays]
        return SpanScores(*tensors, gate=torch.from_numpy(gate[None]))  # type: ignore[misc]

    def _classify(
        self, codes: ndarray, vectors: ndarray, first: ndarray, last: ndarray
    ) -> tuple[ndarray, ndarray]:
        name = self.name(numpy.concatenate([vectors[first], vectors[last]], 1))
        context = self.context(codes, first, last)
        gate = (name * self.bilinear(context)).sum(1, keepdims=True) * name.shape[1] ** -0.5
        gate += self.context_term(context)
        mixed = context + (0.5 + 0.5 * numpy.tanh(0.5 * gate)) * (name - context)
        widths = self.widths[numpy.minimum(last - first, WIDTHS - 1)]
        hidden = layers.gelu(self.hidden(numpy.concatenate([mixed, widths], 1)))
        return self.head(hidden), gate[:, 0]


class _Encoder:
    def __init__(self, module: CharEncoder) -> None:
        self.table = layers.table(module.table)
        self.bigrams = layers.array(module.bigrams.weight)
        self.lexicon = module.lexicon
        self.words = layers.array(module.lexicon.vectors.weight) if module.lexicon else None
        self.stack = [layers.linear(module.mix), *map(layers.conv_block, module.blocks)]
        self.stack.append(layers.layer_norm(module.norm))
        self.lstm = layers.bilstm(module.lstm) if module.lstm else None

    def __call__(self, codes: ndarray) -> ndarray:
        keys = bigram_keys(numpy.concatenate([[0], codes, [0]]))
        bigrams = self.bigrams[keys % len(self.bigrams)]
        features = [self.table(codes), bigrams[:-1], bigrams[1:]]
        if self.lexicon is not None and self.words is not None:
            places, rows = self.lexicon.lookup(codes[None], forget=0)
            features.append(numpy.zeros((len(codes), self.words.shape[1]), "f"))
            numpy.add.at(features[-1], places, self.words[rows])
        vectors = numpy.concatenate(features, 1)
        for layer in self.stack:
            vectors = layer(vectors)
        return numpy.concatenate([vectors, *self.lstm(vectors)], 1) if self.lstm else vectors


class _Context:
    def __init__(self, module: ContextModule) -> None:
        self.table = layers.table(module.table)
        self.lstm = layers.bilstm(module.lstm)
        self.sentinels = layers.array(module.sentinels)
        self.query = layers.linear(module.query)
        self.right_query = layers.linear(module.right_query)
        self.output = layers.projection(module.output)

    def __call__(self, codes: ndarray, first: ndarray, last: ndarray) -> ndarray:
        ahead, behind = self.lstm(self.table(codes))
        left = numpy.concatenate([self.sentinels[:1], ahead])
        right = numpy.concatenate([behind, self.sentinels[1:]])
        beside = numpy.concatenate([left[first], right[last + 1]], 1)
        places = numpy.arange(len(left))
        affinity = numpy.concatenate(
            [self.query(beside) @ left.T, self.right_query(beside) @ right.T], 1
        )
        inside = numpy.concatenate([places > first[:, None], places <= last[:, None]], 1)
        affinity[inside] = -numpy.inf
        weights = numpy.exp((affinity - affinity.max(1, keepdims=True)) * left.shape[1] ** -0.5)
        weights /= weights.sum(1, keepdims=True)
        read = [weights[:, : len(left)] @ left, weights[:, len(left) :] @ right, beside]
        return self.output(numpy.concatenate(read, 1))
