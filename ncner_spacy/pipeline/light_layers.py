"""The small model's Thinc layers where there is no PyTorch. They only hold saved weights."""

from collections.abc import Mapping
from typing import Any

import numpy
import srsly
from numpy import ndarray
from safetensors.numpy import load, save
from thinc.api import Model, Shim

from ..core.pytorch import require_pytorch


class SavedShim(Shim):
    """Loads and saves what a ModuleShim does, and offers the same arrays."""

    on_cpu = True

    def __init__(self) -> None:
        super().__init__(None)
        #: Something made from the weights.
        self.derived: Any = None
        self._weights: dict[str, ndarray] = {}

    @property
    def is_built(self) -> bool:
        return bool(self._weights)

    def arrays(self) -> dict[str, ndarray]:
        return {
            name: array.astype(numpy.float32) if array.dtype == numpy.float16 else array
            for name, array in self._weights.items()
        }

    def replace_weights(self, weights: Mapping[str, ndarray], **sizes: int) -> None:
        self._weights.update(weights)
        self.cfg, self.derived = self.cfg | sizes, None

    def to_device(self, device_type: str, device_id: int) -> None:
        """It stays on the CPU."""

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "derived": None}

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps({"sizes": self.cfg, "weights": save(self._weights)})

    def from_bytes(self, data: bytes) -> "SavedShim":
        message: Any = srsly.msgpack_loads(data)
        self.cfg, self._weights, self.derived = message["sizes"], load(message["weights"]), None
        return self


def _refuse(*_args: Any, **_keywords: Any) -> Any:
    require_pytorch("Running this layer by itself")


def light_name_context(tok2vec: Model) -> Model:
    return Model("ncner", _refuse, layers=[tok2vec], shims=[SavedShim()], refs={"tok2vec": tok2vec})


def light_char_encoder() -> Model:
    return Model("ncner-char-encoder", _refuse, dims={"nO": None}, shims=[SavedShim()])
