"""The span finder."""

import torch
from torch import Tensor, nn

from .layers import gather

#: Spans wider than this share one width embedding, so no weight depends on `max_width`.
WIDTHS = 32


class SpanFinder(nn.Module):
    """How much a span looks like an entity of any label: FFN(h_i ⊕ h_j), and a width's bias."""

    def __init__(self, *, input_width: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.edges = nn.Linear(input_width, 2 * width)
        self.output = nn.Parameter(torch.randn(width) * width**-0.5)
        self.width_bias = nn.Parameter(-2 - torch.arange(WIDTHS) / 8)

    def project(self, vectors: Tensor) -> Tensor:
        """(batch, units, input_width) -> each unit as a start and as an end, side by side."""
        return self.edges(vectors).float()

    def forward(self, edges: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """Logits of the spans from `first` to `last` inclusive, (batch, spans)."""
        starts, ends = edges.chunk(2, -1)
        hidden = (gather(starts, first) + gather(ends, last)).relu()
        return (hidden * self.output).sum(-1) + self.width_bias[
            (last - first).clamp(max=WIDTHS - 1)
        ]

    def score_some(self, edges: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """As `forward`, for many spans in one row: (units, 2 * width) and (spans,) -> (spans,)."""
        starts, ends = edges.split([self.width] * 2, -1)
        hidden = (starts.index_select(0, first) + ends.index_select(0, last)).relu()
        widths = self.width_bias.index_select(0, (last - first).clamp(max=WIDTHS - 1))
        # As one row times a transposed matrix, which ONNX Runtime does ten times faster.
        return nn.functional.linear(self.output[None], hidden, widths)[0]

    @torch.no_grad()
    def score_all(self, edges: Tensor, max_width: int) -> Tensor:
        """Logits of every span by start and by width less one, (batch, units, max_width)."""
        batch, units, _ = edges.shape
        starts, ends = edges.reshape(batch * units, -1).chunk(2, -1)
        ends = nn.functional.pad(ends, (0, 0, 0, max_width - 1))
        widths = torch.arange(max_width, device=edges.device).clamp_(max=WIDTHS - 1)
        # relu(s + e) = max(s, -e) + e, which saves a pass over the one large tensor.
        opposed = (-ends).unfold(0, max_width, 1).transpose(1, 2)
        # Blocks that stay in a CPU's cache. A span that runs into the next row is never allowed.
        block = len(starts) if edges.is_cuda else max(1, 4096 // max_width)
        with torch.autocast(edges.device.type, enabled=False):
            pairs = zip(starts[:, None].split(block), opposed.split(block), strict=True)
            logits = torch.cat([torch.maximum(s, e) @ self.output for s, e in pairs])
            logits += (ends @ self.output).unfold(0, max_width, 1) + self.width_bias[widths]
        return logits.view(batch, units, max_width)


def best_spans(logits: Tensor, allowed: Tensor, quota: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The best `quota` allowed spans of each row: first unit, last unit, and which are real."""
    max_width = logits.shape[2]
    quota = torch.minimum(quota, allowed.flatten(1).sum(1))
    places = logits.masked_fill(~allowed, -torch.inf).flatten(1).topk(int(quota.max())).indices
    real = torch.arange(places.shape[1], device=places.device) < quota[:, None]
    places = places * real
    first = places // max_width
    return first, first + places % max_width, real
