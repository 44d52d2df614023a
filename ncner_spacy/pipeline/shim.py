"""Hold a PyTorch module inside a Thinc model."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import srsly
import torch
from numpy import ndarray
from safetensors.torch import load, save
from thinc.api import Model, Optimizer, Shim, get_torch_default_device
from torch import Tensor, nn

from ..core.errors import InputError
from ..learning.optimizer import TorchStepper


class ModuleShim(Shim):
    """Builds, saves and steps a module.

    The config gives `make` the module's settings. The sizes that come from data are in `cfg`, and
    are saved with the weights, since loading skips `initialize`.
    """

    def __init__(self, make: Callable[..., nn.Module]) -> None:
        super().__init__(None)
        self.make = make
        #: Weights that learn at the encoder's rate. Those of other modules are stepped too.
        self.pretrained: list[nn.Parameter] = []
        #: Something made from the weights. It is dropped whenever they change.
        self.derived: Any = None
        self._stepper: TorchStepper | None = None
        self._stepped_by: Optimizer | None = None

    @property
    def is_built(self) -> bool:
        return self._model is not None

    @property
    def module(self) -> Any:
        if self._model is None:
            raise InputError(
                "The ncner component has no weights.",
                remedy="Call nlp.initialize() and train it, or add a trained one with "
                'nlp.add_pipe("ncner", source=spacy.load("zh_ncner")).',
            )
        return self._model

    @property
    def on_cpu(self) -> bool:
        return next(self.module.parameters()).is_cpu

    def arrays(self) -> dict[str, ndarray]:
        """The weights of a module on the CPU, by name. They share its memory."""
        return {name: tensor.numpy() for name, tensor in self.module.state_dict().items()}

    def replace_weights(self, weights: Mapping[str, ndarray], **sizes: int) -> None:
        """Put in some other weights, which may have the shapes of other `sizes`."""
        for name, array in weights.items():
            weight = self.module.get_parameter(name)
            weight.data = torch.tensor(array, dtype=weight.dtype, device=weight.device)
            if isinstance(layer := self.module.get_submodule(name.rpartition(".")[0]), nn.Linear):
                layer.out_features = len(array)
        self.cfg, self.derived = self.cfg | sizes, None

    def build(self, **sizes: int) -> Any:
        self.cfg, self.derived = sizes, None
        self._model = self.make(**sizes).to(get_torch_default_device()).eval()
        return self._model

    def prepare(self, is_train: bool, dropout: float) -> Any:
        """The module, in training or in prediction mode."""
        module = self.module
        if module.training != is_train:
            module.train(is_train)
        if is_train:
            for layer in module.modules():
                if isinstance(layer, nn.Dropout):
                    layer.p = dropout
        return module

    def finish_update(self, optimizer: Optimizer) -> None:
        slow = set(self.pretrained)
        fresh = [weight for weight in self.module.parameters() if weight not in slow]
        known = set(self._stepper.parameters) if self._stepper else set()
        if not self._stepper or optimizer is not self._stepped_by or known != slow.union(fresh):
            self._stepper = TorchStepper(fresh=fresh, pretrained=self.pretrained)
            self._stepped_by = optimizer
        self._stepper.step(optimizer)
        self.derived = None
        if optimizer.averages is not None:
            self._update_averages(optimizer, self._stepper.parameters)

    @torch.no_grad()
    def _update_averages(self, optimizer: Any, weights: list[nn.Parameter]) -> None:
        for index, weight in enumerate(weights):
            key = (self.id, f"shim weight {index}")
            optimizer.nr_update[key] += 1
            if key not in optimizer.averages or optimizer.averages[key].shape != weight.shape:
                optimizer.averages[key] = weight.detach().clone()
            # The decay that Thinc gives its own weights.
            optimizer.averages[key].lerp_(weight, max(9 / (10 + optimizer.nr_update[key]), 1e-4))

    @contextmanager
    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        weights = self._stepper.parameters if self._stepper else []
        current = [weight.data for weight in weights]
        for index, weight in enumerate(weights):
            weight.data = params.get((self.id, f"shim weight {index}"), weight.data)
        self.derived = None
        try:
            yield
        finally:
            self.derived = None
            for weight, data in zip(weights, current, strict=True):
                weight.data = data

    def to_device(self, device_type: str, device_id: int) -> None:
        if self.is_built:
            self._model.to("cpu" if device_type == "cpu" else f"cuda:{device_id}")

    def __getstate__(self) -> dict[str, Any]:
        # An optimiser's schedule may be a generator, which can be neither pickled nor copied.
        return {**self.__dict__, "derived": None, "_stepper": None, "_stepped_by": None}

    def to_bytes(self) -> bytes:
        state = self._model.state_dict() if self.is_built else {}
        weights = save({name: _compact(tensor) for name, tensor in state.items()})
        return srsly.msgpack_dumps({"sizes": self.cfg, "weights": weights})

    def from_bytes(self, data: bytes) -> "ModuleShim":
        message: Any = srsly.msgpack_loads(data)
        if message["sizes"]:
            try:
                self.build(**message["sizes"]).load_state_dict(load(message["weights"]))
            except RuntimeError as error:
                raise InputError(
                    "The saved ncner weights do not fit the model in the config. The settings "
                    f"under `model` cannot change after training. {error}"
                ) from error
        return self


def shim_of(model: Model) -> ModuleShim:
    """The shim of one of our Thinc layers, whose `module` is the PyTorch module."""
    shim = model.shims[0]
    assert isinstance(shim, ModuleShim)
    return shim


def _compact(tensor: Tensor) -> Tensor:
    """Half precision where it loses nothing, as in a model rounded for release."""
    tensor = tensor.detach().cpu().clone(memory_format=torch.contiguous_format)
    if tensor.is_floating_point() and torch.equal(tensor.half().float(), tensor):
        return tensor.half()
    return tensor
