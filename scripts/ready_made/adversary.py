"""Adversarial training of the small encoder, after Miyato et al., 2017."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn


def learn_twice(mix: nn.Module, loss: Callable[[], Tensor], push: float) -> tuple[float, float]:
    """Learn a batch, and again with the input of the layer `mix` pushed to where `loss` is worse.

    `push` is the step's length, as a share of the length of a passage's features. Returns the two
    losses.
    """
    seen: list[Tensor] = []

    def remember(_: Any, inputs: tuple[Tensor]) -> None:
        inputs[0].retain_grad()
        seen.append(inputs[0])

    def disturb(_: Any, inputs: tuple[Tensor]) -> Tensor:
        clean = seen.pop(0)
        assert clean.grad is not None
        direction = torch.nn.functional.normalize(clean.grad.flatten(1).float(), dim=1)
        length = push * clean.detach().flatten(1).norm(dim=1, keepdim=True)
        return inputs[0] + (length * direction).view_as(clean).to(clean.dtype)

    # Both passes draw the same dropout, or the gradient would belong to another input.
    with torch.random.fork_rng(devices=[]), mix.register_forward_pre_hook(remember):
        (plain := loss()).backward()
    with mix.register_forward_pre_hook(disturb):
        (pushed := loss()).backward()
    return plain.item(), pushed.item()
