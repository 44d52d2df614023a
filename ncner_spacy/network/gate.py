"""The gate between name and context."""

from torch import Tensor, nn


class BiaffineGate(nn.Module):
    """The weight that the name gets, against the context."""

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.bilinear = nn.Linear(width, width)
        self.scale = width**-0.5
        self.context_term = nn.Linear(width, 1)

    def forward(self, name: Tensor, context: Tensor) -> Tensor:
        """Two of (batch, spans, width) -> the logit of α, (batch, spans)."""
        product = (name * self.bilinear(context)).float().sum(-1) * self.scale
        return product + self.context_term(context).squeeze(-1)
