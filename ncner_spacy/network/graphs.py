"""The small model's ONNX graphs, in the form in which a component saves them."""

from typing import NamedTuple


class Graph(NamedTuple):
    model: bytes
    #: The weights that it must be given at loading, as `encoder.` or `network.` and their key.
    weights: list[str]


class Graphs(NamedTuple):
    find: Graph
    classify: Graph
