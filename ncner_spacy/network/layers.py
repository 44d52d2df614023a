"""Small layers that the parts of the network share."""

import torch
from torch import Tensor, nn

from .onnx_operator import operator
from .precision import has_bf16


def gather(vectors: Tensor, places: Tensor) -> Tensor:
    """(batch, units, width) and (batch, n) -> the vectors at those places, (batch, n, width)."""
    batch, units, width = vectors.shape
    if torch.jit.is_tracing():  # One operator in an exported graph, and not a dozen.
        shape = (*places.shape, width)
        return operator(
            "GatherND", vectors, places[..., None], shape=shape, dtype=vectors.dtype, batch_dims_i=1
        )
    rows = places + units * torch.arange(batch, device=places.device)[:, None]
    return vectors.reshape(-1, width).index_select(0, rows.reshape(-1)).view(*rows.shape, width)


def unit_mask(lengths: Tensor, units: int) -> Tensor:
    """(batch,) -> True where a place is not padding, (batch, units)."""
    return torch.arange(units, device=lengths.device) < lengths[:, None]


class SequenceDropout(nn.Dropout):
    """Dropout with one mask a sequence, since drawing a number for each value is slow on a CPU."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or not self.p:
            return input
        return input * super().forward(input.new_ones(input.shape[0], 1, input.shape[2]))


class BiLSTM(nn.Module):
    """One LSTM layer each way. Neither direction reads padding before it reads text."""

    def __init__(self, *, input_width: int, width: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(input_width, width, batch_first=True)
        self.behind = nn.LSTM(input_width, width, batch_first=True)

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """(batch, units, input_width) -> forward and backward states, (batch, units, width)."""
        device = "cuda" if torch.is_autocast_enabled("cuda") else "cpu"
        if torch.is_autocast_enabled(device) and (device == "cuda" or not has_bf16(device)):
            # cuDNN would run in fp16, even where bf16 is asked for, and gradients would underflow.
            # oneDNN cannot train an LSTM in bf16 on a CPU with AVX2 alone.
            with torch.autocast(device, enabled=False):
                return self.forward(vectors.float(), lengths)
        # Mirroring each row is several times faster on a CPU than a packed sequence.
        places = torch.arange(vectors.shape[1], device=vectors.device)
        mirror = torch.where(places < lengths[:, None], lengths[:, None] - 1 - places, places)
        backward = self.behind(gather(vectors, mirror))[0]
        return self.ahead(vectors)[0], gather(backward, mirror)


class UnitTable(nn.Module):
    """A vector for each known unit code, and one that all the unknown share."""

    codes: Tensor

    def __init__(self, *, size: int, width: int, forget: float = 0.01) -> None:
        super().__init__()
        self.register_buffer("codes", torch.arange(size))
        self.vectors = nn.Embedding(size + 1, width)
        self.forget = forget

    def forward(self, codes: Tensor) -> Tensor:
        """(batch, units) -> (batch, units, width)."""
        rows, known = self._find(codes)
        if self.training:
            # This is how the row for unknown units gets trained.
            known &= torch.rand(codes.shape, device=codes.device) >= self.forget
        return self.vectors((rows + 1) * known)

    @torch.no_grad()
    def fill(self, codes: list[int], seed: tuple[Tensor, Tensor] | None) -> None:
        """Set the known codes, and start from `seed`'s (codes, vectors), cut to our width."""
        self.codes.copy_(torch.tensor(sorted(codes)))
        weight = self.vectors.weight.mul_(0.5)
        if seed is not None:
            vectors = seed[1].float().cpu()
            vectors = vectors - vectors.mean(0)
            axes = torch.linalg.eigh(vectors.T @ vectors).eigenvectors.flip(1)
            reduced = vectors @ axes[:, : weight.shape[1]]
            rows, _ = self._find(seed[0].to(weight.device))
            weight[rows + 1, : reduced.shape[1]] = (reduced / reduced.std()).to(weight.device)

    def _find(self, codes: Tensor) -> tuple[Tensor, Tensor]:
        rows = torch.searchsorted(self.codes, codes).clamp_(max=len(self.codes) - 1)
        return rows, self.codes[rows] == codes
