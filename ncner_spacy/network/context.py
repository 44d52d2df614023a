"""The context module."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from .layers import BiLSTM, SequenceDropout, UnitTable, gather


class ContextModule(nn.Module):
    """A vector for a span that depends only on the units outside it.

    Forward states to the left of a span and backward states to its right have not read it. That
    holds for one LSTM layer with no position embeddings, and for no more.
    """

    def __init__(self, *, alphabet: int, embed_width: int, lstm_width: int, width: int) -> None:
        super().__init__()
        self.table = UnitTable(size=alphabet, width=embed_width)
        self.dropout = SequenceDropout(0.0)
        self.lstm = BiLSTM(input_width=embed_width, width=lstm_width)
        self.sentinels = nn.Parameter(torch.randn(2, lstm_width) * 0.1)
        self.query = nn.Linear(2 * lstm_width, lstm_width)
        self.output = nn.Sequential(
            nn.Linear(4 * lstm_width, width), nn.GELU(), nn.LayerNorm(width)
        )
        self.right_query = nn.Linear(2 * lstm_width, lstm_width)

    def forward(
        self, codes: Tensor, lengths: Tensor, first: Tensor, last: Tensor
    ) -> tuple[Tensor, Tensor]:
        """(batch, units) and spans -> (batch, spans, width), and the attention weights.

        The weights are (batch, spans, 2 * (units + 1)): the left sentinel and the forward states,
        then the backward states, where the right sentinel stands just past a row's last unit.
        """
        read, weights = self.read(self.table(codes), lengths, first, last)
        return self.output(read), weights

    def read(
        self, embedded: Tensor, lengths: Tensor, first: Tensor, last: Tensor
    ) -> tuple[Tensor, Tensor]:
        """From the units' embeddings: the input of the output layer, and the weights."""
        left, right = self._states(embedded, lengths)
        beside = torch.cat([gather(left, first), gather(right, last + 1)], -1)
        places = torch.arange(left.shape[1], device=left.device)
        outside = [
            places <= first[..., None],
            (places > last[..., None]) & (places <= lengths[:, None, None]),
        ]
        affinity = [
            self.query(beside) @ left.transpose(1, 2),
            self.right_query(beside) @ right.transpose(1, 2),
        ]
        scaled = torch.cat(affinity, -1).float() * self.query.out_features**-0.5
        weights = scaled.masked_fill(~torch.cat(outside, -1), -torch.inf).softmax(-1)
        shares = weights.to(left.dtype)
        on_left, on_right = shares[..., : left.shape[1]], shares[..., left.shape[1] :]
        return torch.cat([on_left @ left, on_right @ right, beside], -1), weights

    def _states(self, embedded: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """left[i] has read the units before i, and right[i] those from i on."""
        ahead, behind = self.lstm(self.dropout(embedded), lengths)
        start, end = self.sentinels.to(ahead.dtype)
        ahead, behind = pad(ahead, (0, 0, 1, 0)), pad(behind, (0, 0, 0, 1))
        places = torch.arange(ahead.shape[1], device=ahead.device)[:, None]
        left = torch.where(places == 0, start, ahead)
        right = torch.where(places == lengths[:, None, None], end, behind)
        return left, right
