"""Predict with a small model in ONNX Runtime, and keep the graphs that this takes."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol

import srsly
from numpy import ndarray
from thinc.api import Model

from ..core.pytorch import has_pytorch
from ..core.threads import thread_count
from ..network.batching import FinderRules, Group, group_by_length
from ..network.chances import Chances
from ..network.graphs import Graph, Graphs
from ..network.passages import Passage
from ..network.runtime import FastModel

#: For each passage, spans to score in any case. They come first among its candidates.
Asked = Mapping[Passage, Sequence[tuple[int, int]]]

# The units of a group, past which it gets no quicker, and what one more group costs, in units.
_GROUP, _OVERHEAD = 1024, 32
# Past this, threads only wait for the interpreter.
_MOST_THREADS = 8


class Predictor(Protocol):
    def predict(
        self, passages: Sequence[Passage], asked: Asked | None = None
    ) -> list[tuple[Group, Chances]]:
        """The passages in groups of like length, each with the scores of its candidates."""
        ...


def asked_of(asked: Asked | None, group: Group) -> list[Sequence[tuple[int, int]]]:
    return [asked[passage] for passage in group.passages] if asked else []


@dataclass(frozen=True)
class FastPredictor:
    """Each thread takes whole groups, which keeps it busier than a share of each operator does."""

    model: FastModel
    rules: FinderRules

    def predict(
        self, passages: Sequence[Passage], asked: Asked | None = None
    ) -> list[tuple[Group, Chances]]:
        def score(group: Group) -> tuple[Group, Chances]:
            return group, self.model(group, self.rules, asked_of(asked, group))

        groups = list(group_by_length(passages, size=_GROUP, overhead=_OVERHEAD))
        if len(groups) < 2 or (threads := min(thread_count(), _MOST_THREADS)) == 1:
            return list(map(score, groups))
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(score, groups))


class FastPath:
    """The graphs of a name-context model. Where it came without them, they are exported in fp32."""

    def __init__(self, model: Model, *, chars: bool) -> None:
        encoder = model.get_ref("tok2vec")
        #: Whether the model has the small encoder, and reads characters with it.
        self.applies = chars and encoder.name == "ncner-char-encoder"
        parts = {"encoder": encoder, "network": model} if self.applies else {}
        self._shims: Any = {name: part.shims[0] for name, part in parts.items()}
        self._graphs: Graphs | None = None

    @property
    def is_ready(self) -> bool:
        """Whether there are weights, and graphs for them or the means to export those."""
        built = self.applies and all(shim.is_built for shim in self._shims.values())
        return built and (self._graphs is not None or has_pytorch())

    @property
    def graphs(self) -> Graphs:
        return self._graphs or self.export(int8=False)

    def weights(self) -> dict[str, ndarray]:
        """By the names that the graphs know them by."""
        return {
            f"{part}.{name}": array
            for part, shim in self._shims.items()
            for name, array in shim.arrays().items()
        }

    def predictor(self, rules: FinderRules) -> FastPredictor | None:
        """None where the model has to run in PyTorch."""
        if not self.is_ready or not (network := self._shims["network"]).on_cpu:
            return None
        if network.derived is None:
            network.derived = FastModel(self.graphs, self.weights())
        return FastPredictor(network.derived, rules)

    def export(self, *, int8: bool) -> Graphs:
        from ..network.export import export_graphs

        self._graphs = export_graphs(*(shim.module for shim in self._shims.values()), int8=int8)
        self._shims["network"].derived = None
        return self._graphs

    def to_bytes(self) -> bytes:
        """Empty for a model that has no fast path."""
        return srsly.msgpack_dumps(list(self.graphs)) if self.is_ready else b""

    def from_bytes(self, data: bytes) -> None:
        self._graphs = None
        if data and self.applies:
            stages: Any = srsly.msgpack_loads(data)
            self._graphs = Graphs(*(Graph(*stage) for stage in stages))
