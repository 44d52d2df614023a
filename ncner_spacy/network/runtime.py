"""Run the small model's graphs in ONNX Runtime, with no PyTorch."""

import math
import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import numpy
from numpy import ndarray

from .batching import FinderRules, Group, SpanArrays, span_arrays
from .chances import Chances
from .graphs import Graph, Graphs
from .word_list import LONGEST, WordList


def import_runtime() -> Any:
    """The onnxruntime module, with its telemetry off unless the user has chosen otherwise."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    return onnxruntime


class Session:
    """It has no threads of its own, so it survives a fork, and callers may run it side by side."""

    def __init__(self, graph: Graph, weights: Mapping[str, ndarray], options: Any = None) -> None:
        runtime = import_runtime()
        options = options or runtime.SessionOptions()
        options.intra_op_num_threads = 1
        # It would keep a plan for every shape of batch that it meets.
        options.enable_mem_pattern = False
        values = [runtime.OrtValue.ortvalue_from_numpy(weights[name]) for name in graph.weights]
        options.add_external_initializers(graph.weights, values)
        self.runtime = runtime.InferenceSession(graph.model, options, ["CPUExecutionProvider"])
        self._inputs = [given.name for given in self.runtime.get_inputs()]
        self._fed = {name: weights[name].copy() for name in self._inputs if name in weights}

    def __call__(self, **inputs: ndarray) -> list[ndarray]:
        given = self._fed | inputs
        return self.runtime.run(None, {name: given[name] for name in self._inputs})


class FastModel:
    """The graphs, with the weights as they are now."""

    def __init__(self, graphs: Graphs, weights: Mapping[str, ndarray]) -> None:
        self.find = Session(graphs.find, weights)
        self.classify = Session(graphs.classify, weights)
        self._rows = _row_table(weights["encoder.table.codes"])
        alphabet = weights.get("network.context.table.codes")
        self._context_rows = None if alphabet is None else _row_table(alphabet)
        self._words = None
        if (vectors := weights.get("encoder.lexicon.vectors.weight")) is not None:
            hashes, classes = (weights[f"encoder.lexicon.{part}"] for part in ("hashes", "classes"))
            self._words = WordList(hashes, classes, kinds=len(vectors) // (3 * LONGEST))

    def __call__(
        self, group: Group, rules: FinderRules, forced: Sequence[Sequence[tuple[int, int]]] = ()
    ) -> Chances:
        """`forced` holds, for each passage, the (start, end) of spans to classify in any case."""
        batch = span_arrays(group, rules, forced)
        codes, units = batch.codes, group.padded
        first, extra = numpy.divmod(batch.allowed.ravel().nonzero()[0], batch.allowed.shape[2])
        last = first + extra
        asked = [
            (row * units + a, row * units + b - 1) for row, x in enumerate(forced) for a, b in x
        ]
        if asked:
            first, last = numpy.concatenate([numpy.transpose(asked), [first, last]], 1)
        if not len(first):
            return Chances.none()
        inputs = {
            "codes": codes,
            "rows": self._rows.take(codes, mode="clip"),
            "lengths": batch.lengths,
        }
        if self._words is not None:
            places, words = self._words.lookup(codes)
            inputs.update(places=places[:, None], words=words)
        vectors, logits = self.find(**inputs, first=first[None], last=last[None])
        chosen = _chosen(logits, first, len(asked), batch, rules.floor)
        if not len(chosen):
            return Chances.none()
        first, last = first[chosen], last[chosen]
        row = first // units
        local = first - row * units, last - row * units
        grid = self._grid(batch, row, *local)
        heads = self.classify(vectors=vectors, first=first[None], last=last[None], **grid)
        return Chances(row, *local, 0.5 + 0.5 * numpy.tanh(0.5 * logits[chosen]), *heads)

    def _grid(
        self, batch: SpanArrays, row: ndarray, first: ndarray, last: ndarray
    ) -> dict[str, ndarray]:
        """The context module's input: the passages that have spans, and those spans by passage."""
        if self._context_rows is None:
            return {}
        if len(batch.codes) == 1:  # One short text should not wait for the general case.
            rows = self._context_rows.take(batch.codes, mode="clip")
            spans = {"grid_first": first[None], "grid_last": last[None]}
            return {"rows": rows, "lengths": batch.lengths, "real": numpy.arange(len(row)), **spans}
        column = _rank_in_row(row)
        used, line = row[column == 0], numpy.cumsum(column == 0) - 1
        grid = numpy.zeros((2, len(used), column.max() + 1), dtype=numpy.int64)
        grid[:, line, column] = first, last
        return {
            "rows": self._context_rows.take(batch.codes[used], mode="clip"),
            "lengths": batch.lengths[used],
            "grid_first": grid[0],
            "grid_last": grid[1],
            "real": line * grid.shape[2] + column,
        }


def _row_table(alphabet: ndarray) -> ndarray:
    """Each character's row in a UnitTable, and past the last one row 0, which is the unknown's."""
    known = alphabet[alphabet <= sys.maxunicode]
    rows = numpy.zeros(known.max(initial=0) + 2, dtype=numpy.int64)
    rows[known] = numpy.arange(1, len(known) + 1)
    return rows


def _chosen(
    logits: ndarray, first: ndarray, forced: int, batch: SpanArrays, floor: float
) -> ndarray:
    """The first `forced` spans and each passage's best of the others, passage by passage."""
    units = batch.codes.shape[1]
    least = math.log(floor / (1 - floor)) if floor else -math.inf
    found = (logits[forced:] >= least).nonzero()[0] + forced
    if len(found) > batch.quota.min():
        found = found[numpy.lexsort((-logits[found], first[found] // units))]
        row = first[found] // units
        found = found[_rank_in_row(row) < batch.quota[row]]
    if not forced:
        return found
    chosen = numpy.append(numpy.arange(forced), found)
    return chosen[(first[chosen] // units).argsort(kind="stable")]


def _rank_in_row(row: ndarray) -> ndarray:
    """For sorted row numbers, how many of the same row come before each."""
    return numpy.arange(len(row)) - row.searchsorted(row)
