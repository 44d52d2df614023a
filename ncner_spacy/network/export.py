"""Export the small encoder and the span network to ONNX, as two graphs that hold no weights.

The first scores the allowed spans, and the second classifies those that were chosen. They name
their weights, and are given them when they are loaded. So a graph stays true through training.
"""

import io
import warnings
from copy import deepcopy
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from .char_encoder import CharEncoder
from .graphs import Graph, Graphs
from .onnx_layers import ConvAsProduct, Int8Linear, ScaledNorm, ScaledTable, WholeBiLSTM, as_bytes
from .onnx_operator import operator
from .span_network import SpanNetwork

# These change their shape with the labels, so they are inputs of each run.
_FED = "network.heads."
_exported: dict[tuple[Any, ...], Graphs] = {}


class _Stage(nn.Module):
    #: The number of axes of each input.
    inputs: dict[str, int]

    def __init__(self, encoder: Any, network: Any, int8: bool) -> None:
        super().__init__()
        self.encoder, self.network, self.int8 = encoder, network, int8


class _Find(_Stage):
    inputs = {"codes": 2, "rows": 2, "lengths": 1, "places": 2, "words": 1, "first": 2, "last": 2}

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Spans are given by flat places in the batch. Returns the vectors and the logits."""
        codes, rows, lengths, places, words, first, last = inputs
        encoder, finder = self.encoder, self.network.finder
        features = [encoder.table.vectors(rows), *encoder.bigram_vectors(codes)]
        if encoder.lexicon is not None:
            found, width = encoder.lexicon.vectors(words), encoder.lexicon.vectors.embedding_dim
            zeros = found.new_zeros(codes.shape[0] * codes.shape[1], width)
            summed = operator(
                "ScatterND", zeros, places, found, shape=zeros.shape, reduction_s="add"
            )
            features.append(summed.view(*codes.shape, width))
        parts = encoder.read(features, lengths)
        # Only int8 layers read these, and bytes are quicker to move.
        parts = [*map(as_bytes, parts)] if self.int8 else parts
        vectors = torch.cat(parts, -1).reshape(1, -1, encoder.output_width)
        return vectors, finder.score_some(finder.project(vectors)[0], first[0], last[0])


class _Classify(_Stage):
    inputs = {"vectors": 3, "first": 2, "last": 2}
    inputs |= {"rows": 2, "lengths": 1, "grid_first": 2, "grid_last": 2, "real": 1}

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        """The context module reads only the passages with spans, which it takes as a grid.

        `real` has the flat place in that grid of each span.
        """
        vectors, first, last, rows, lengths, grid_first, grid_last, real = inputs
        network = self.network
        name, extra_units = network.name(vectors, first, last)[0], (last - first)[0]
        if network.context is None:
            return (network.classify(name, extra_units).softmax(-1),)
        embedded = network.context.table.vectors(rows)
        read, _ = network.context.read(embedded, lengths, grid_first, grid_last)
        context = network.context.output(read.flatten(0, 1).index_select(0, real))
        *heads, gate = network.weigh(name, context, extra_units)
        return *(head.softmax(-1) for head in heads), gate.sigmoid()


def export_graphs(encoder: CharEncoder, network: SpanNetwork, *, int8: bool) -> Graphs:
    """With `int8`, the layers that do most of the work multiply in it."""
    weights = (*encoder.named_parameters(), *network.named_parameters(prefix="network"))
    key = (int8, *((name, w.shape) for name, w in weights if not name.startswith(_FED)))
    if key not in _exported:
        modules = _with_stand_ins(deepcopy(encoder).cpu(), deepcopy(network).cpu(), int8=int8)
        stages = (_graph(stage(*modules, int8).eval()) for stage in (_Find, _Classify))
        _exported[key] = Graphs(*stages)
    return _exported[key]


def _with_stand_ins(encoder: Any, network: Any, *, int8: bool) -> tuple[Any, Any]:
    context = network.context
    encoder.blocks = nn.ModuleList(ConvAsProduct(block, int8=int8) for block in encoder.blocks)
    if int8:
        _round_linear_layers(encoder, network)
    if encoder.lstm is not None:
        encoder.lstm = WholeBiLSTM(
            encoder.lstm, encoder.norm.limits if int8 else None, gives_bytes=int8
        )
    if context is not None:
        if int8:
            context.table.vectors = ScaledTable(context.table.vectors)
        context.lstm = WholeBiLSTM(context.lstm, context.table.vectors.limits if int8 else None)
    return encoder, network


def _round_linear_layers(encoder: Any, network: Any) -> None:
    """Those that read the features or the encoder's output. The others do little work."""
    encoder.table.vectors = ScaledTable(encoder.table.vectors)
    encoder.bigrams = ScaledTable(encoder.bigrams)
    tables = [encoder.table.vectors, encoder.bigrams, encoder.bigrams]
    if encoder.lexicon is not None:
        encoder.lexicon.vectors = ScaledTable(encoder.lexicon.vectors, summed=3)
        tables.append(encoder.lexicon.vectors)
    encoder.mix = Int8Linear(encoder.mix, lambda: torch.cat([table.limits() for table in tables]))
    encoder.norm = ScaledNorm(encoder.norm)

    def output() -> Tensor:
        states = encoder.output_width - encoder.norm.shape[0]
        return nn.functional.pad(encoder.norm.limits(), (0, states), value=1)

    network.finder.edges = Int8Linear(network.finder.edges, output)
    network.name.output[0] = Int8Linear(network.name.output[0], lambda: output().repeat(2))


def _graph(stage: _Stage) -> Graph:
    # No axis of the example has a length of 1 unless it always has, or tracing might assume so.
    example = {
        name: torch.ones([3] * axes, dtype=torch.long) for name, axes in stage.inputs.items()
    }
    example |= {name: example[name][:1] for name in ("first", "last")}
    example["places"] = torch.ones(3, 1, dtype=torch.long)
    kind = torch.uint8 if stage.int8 else torch.float32
    example["vectors"] = torch.zeros(1, 9, stage.encoder.output_width, dtype=kind)
    free = {name: list(range(min(axes, 2))) for name, axes in stage.inputs.items()}
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            stage,
            tuple(example[name] for name in stage.inputs),
            file,  # type: ignore[arg-type]
            input_names=list(stage.inputs),
            dynamic_axes=free,
            export_params=False,
            do_constant_folding=False,
            keep_initializers_as_inputs=True,
            opset_version=20,
            dynamo=False,
        )
    return _with_named_weights(onnx.load_from_string(file.getvalue()), set(stage.state_dict()))


def _with_named_weights(model: onnx.ModelProto, weights: set[str]) -> Graph:
    """Turn the weights from inputs into constants from outside, which the runtime may fold."""
    graph = model.graph
    del graph.value_info[:]
    for output in graph.output:
        output.type.tensor_type.ClearField("shape")
    for node in graph.node:
        node.ClearField("doc_string")  # It would hold the paths of the machine that exported it.
    for given in list(graph.input):
        tensor = given.type.tensor_type
        if given.name.startswith(_FED):
            tensor.shape.dim[0].dim_param = "classes"
        elif given.name in weights:
            graph.initializer.add(
                name=given.name,
                data_type=tensor.elem_type,
                dims=[axis.dim_value for axis in tensor.shape.dim],
                data_location=onnx.TensorProto.EXTERNAL,
            ).external_data.add(key="location", value="weights")
            graph.input.remove(given)
    return Graph(model.SerializeToString(), [tensor.name for tensor in graph.initializer])
