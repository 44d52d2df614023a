"""The name module."""

import torch
from torch import Tensor, nn

from .layers import gather


class NameModule(nn.Module):
    """A vector for a span from the encoder's vectors at its two ends."""

    def __init__(self, *, input_width: int, width: int) -> None:
        super().__init__()
        self.output = nn.Sequential(
            nn.Linear(2 * input_width, width), nn.GELU(), nn.LayerNorm(width)
        )

    def forward(self, vectors: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """(batch, units, input_width) and spans -> (batch, spans, width)."""
        return self.output(torch.cat([gather(vectors, first), gather(vectors, last)], -1))
