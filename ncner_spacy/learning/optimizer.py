"""A Thinc optimiser with two learning rates, and the PyTorch optimiser that follows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from thinc.api import Optimizer
from torch import nn


class TwoRateOptimizer(Optimizer):
    """AdamW that also carries the rate for pretrained weights, as a share of `learn_rate`."""

    __slots__ = ["encoder_share"]

    def __init__(self, rates: Iterator[float], *, encoder_share: float, **settings: Any) -> None:
        super().__init__(rates, **settings)  # type: ignore[arg-type]
        self.encoder_share = encoder_share

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> Any:
        # Only PyTorch names have dots, and the only PyTorch weights that Thinc still steps are
        # those of a shared `transformer` component.
        share = self.encoder_share if "." in str(key[1]) else 1.0
        return super().__call__(key, weights, gradient, lr_scale=lr_scale * share)


@dataclass
class _Schedule(Iterator[float]):
    """A generator could not be pickled, and nor could a pipeline that holds its optimiser."""

    rate: float
    warmup: float
    steps: int
    step: int

    def __next__(self) -> float:
        rise = (self.step + 1) / max(1.0, self.warmup * self.steps)
        fall = (self.steps - self.step) / max(1.0, (1 - self.warmup) * self.steps)
        self.step += 1
        return self.rate * max(0.0, min(1.0, rise, fall)) if self.steps else self.rate


def warm_up_and_decay(rate: float, *, warmup: float, steps: int, start: int = 0) -> Iterator[float]:
    """The rate of each step from `start` on. With no `steps`, it is constant.

    It rises to `rate` over the share `warmup` of `steps`, and then falls to zero at `steps`.
    """
    return _Schedule(rate, warmup, steps, start)


class TorchStepper:
    """Steps PyTorch weights with a fused AdamW, at the settings of any Thinc optimiser.

    Thinc would step them one by one through NumPy, several times slower and at one rate.
    """

    def __init__(
        self, *, fresh: Sequence[nn.Parameter], pretrained: Sequence[nn.Parameter]
    ) -> None:
        self.parameters = [*fresh, *pretrained]
        groups = [{"params": list(fresh)}, {"params": list(pretrained)}]
        fused = all(weight.device.type in ("cpu", "cuda") for weight in self.parameters)
        self._adam = torch.optim.AdamW(groups, fused=fused)

    def step(self, settings: Optimizer) -> None:
        """Apply the weights' gradients at the current rate of `settings`, and clear them."""
        gradients = [weight.grad for weight in self.parameters if weight.grad is not None]
        if not gradients:
            return
        norm = float(nn.utils.get_total_norm(gradients))
        # A step that overflowed is dropped, as a gradient scaler would drop it.
        if norm < torch.inf:
            if 0 < settings.grad_clip < norm:
                torch._foreach_mul_(gradients, settings.grad_clip / norm)
            shares = (1.0, getattr(settings, "encoder_share", 1.0))
            for group, share in zip(self._adam.param_groups, shares, strict=True):
                group["lr"] = settings.learn_rate * share
                group["betas"] = (float(settings.b1), float(settings.b2))
                group["eps"], group["weight_decay"] = settings.eps, settings.L2
            self._adam.step()
        self._adam.zero_grad(set_to_none=True)
