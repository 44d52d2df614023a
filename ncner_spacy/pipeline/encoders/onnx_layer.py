"""A BERT in ONNX Runtime as the encoder. `ncner export` makes it, and it cannot be trained."""

import os
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy
import srsly
import torch
from spacy.vocab import Vocab
from thinc.api import Model, Shim
from torch import Tensor

from ...core.errors import InputError
from ...network.passages import Units
from ...network.runtime import import_runtime
from .protocol import Encoded, Request, Route, Start


class OnnxShim(Shim):
    """`cfg` has the ids of the special word pieces, and `pieces` that of each character."""

    def __init__(self) -> None:
        super().__init__(None)
        self.graph = b""
        self.pieces: dict[int, int] = {}
        self._process = 0

    def encode(self, codes: Tensor, lengths: Tensor) -> Tensor:
        """(batch, units) -> (batch, units, width)."""
        session, special = self._session(), self.cfg
        vectors = numpy.zeros((*codes.shape, special["width"]), dtype=numpy.float32)
        # One at a time: int8 scales come from a whole input, so batching would change the results.
        for row, (points, length) in enumerate(zip(codes.tolist(), lengths.tolist(), strict=True)):
            pieces = [self.pieces.get(point, special["unk"]) for point in points[:length]]
            ids = numpy.array([[special["cls"], *pieces, special["sep"]]], dtype=numpy.int64)
            vectors[row, :length] = session.run(None, {"ids": ids})[0][0, 1:-1]
        return torch.from_numpy(vectors).to(codes.device)

    def _session(self) -> Any:
        # A session's threads do not survive a fork.
        if self._process != os.getpid():
            runtime = import_runtime()
            options = runtime.SessionOptions()
            options.intra_op_num_threads = torch.get_num_threads()
            # Its threads would otherwise spin on the cores that PyTorch needs next.
            options.add_session_config_entry("session.force_spinning_stop", "1")
            # The parent's session is kept, since freeing it would wait for those threads.
            session = runtime.InferenceSession(self.graph, options, ["CPUExecutionProvider"])
            self._model = [*(self._model or []), session]
            self._process = os.getpid()
        return self._model[-1]

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_model": None, "_process": 0}

    def to_bytes(self) -> bytes:
        pieces = list(self.pieces.items())
        return srsly.msgpack_dumps({"cfg": self.cfg, "pieces": pieces, "graph": self.graph})

    def from_bytes(self, data: bytes) -> "OnnxShim":
        message: Any = srsly.msgpack_loads(data)
        self.cfg, self.pieces, self.graph = (
            message["cfg"],
            dict(message["pieces"]),
            message["graph"],
        )
        self._process = 0
        return self

    def to_device(self, device_type: str, device_id: int) -> None:
        """It runs on the CPU, wherever the rest of the model is."""


class OnnxRoute(Route):
    """It only predicts, and only on characters."""

    def __init__(self, shim: OnnxShim, *, chars: bool) -> None:
        if not chars:
            _refuse()
        self.shim = shim

    def initialize(self, units: Units, *, vocab: Vocab, others: Sequence[Model]) -> Start:
        _refuse()

    def encode(self, request: Request, *, is_train: bool) -> Encoded:
        if is_train:
            raise InputError(
                "An int8 pipeline cannot be trained.", remedy="Train the original and export again."
            )
        return Encoded([self.shim.encode(batch.codes, batch.lengths) for batch in request.batches])


def build_onnx_encoder() -> Model:
    """The layer `ncner.OnnxEncoder.v1`, empty until it is loaded or an export fills it."""
    return Model("ncner-onnx-encoder", _refuse, shims=[OnnxShim()])


def _refuse(*_args: Any, **_keywords: Any) -> NoReturn:
    raise InputError('ncner.OnnxEncoder.v1 comes from `ncner export`, and needs unit = "char".')
