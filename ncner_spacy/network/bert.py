"""Run a BERT on characters directly, with no Doc, tokeniser call or alignment for a passage."""

from functools import lru_cache
from typing import Any

import numpy
import torch
from torch import Tensor, nn

from .layers import gather

#: Models that take one word piece a character, with positions counted from 0.
MODEL_TYPES = ("bert", "electra")


class PieceTable:
    """The word piece of each character, asked of the tokeniser once."""

    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        self.pieces = numpy.full(0x110000, -1, dtype=numpy.int32)
        self.pieces[0] = tokenizer.pad_token_id

    def __call__(self, codes: numpy.ndarray, lengths: numpy.ndarray) -> numpy.ndarray:
        """(batch, units) -> [CLS], the pieces and [SEP], (batch, units + 2)."""
        for code in numpy.unique(codes[self.pieces[codes] < 0]):
            pieces = self.tokenizer.encode(chr(code), add_special_tokens=False)
            self.pieces[code] = pieces[0] if pieces else self.tokenizer.unk_token_id
        ids = self.pieces[numpy.pad(codes, ((0, 0), (1, 1)))].astype(numpy.int64)
        ids[:, 0] = self.tokenizer.cls_token_id
        ids[numpy.arange(len(ids)), lengths + 1] = self.tokenizer.sep_token_id
        return ids


piece_table = lru_cache(maxsize=4)(PieceTable)


def encode_chars(bert: nn.Module, tokenizer: Any, codes: Tensor, lengths: Tensor) -> Tensor:
    """(batch, units) -> (batch, units, width)."""
    pieces = piece_table(tokenizer)(codes.cpu().numpy(), lengths.cpu().numpy())
    ids = torch.from_numpy(pieces).to(codes.device)
    mask = torch.arange(ids.shape[1], device=ids.device) < lengths[:, None] + 2
    if bert.training:
        return encode_packed(bert, ids, mask)[:, 1:-1]
    return bert(input_ids=ids, attention_mask=mask).last_hidden_state[:, 1:-1]


def encode_packed(bert: nn.Module, ids: Tensor, mask: Tensor) -> Tensor:
    """Encode short sequences several to a row, each blind to the others.

    Augmentation makes a few sequences of a sorted batch much longer. Padding the rest to match
    would double the cost of a step.
    """
    lengths = mask.sum(1).tolist()
    widths = range(max(lengths), max(lengths) + 64)
    starts, rows, width = min((_pack(lengths, w) for w in widths), key=lambda p: p[1] * p[2])
    positions = torch.arange(ids.shape[1], device=ids.device).expand_as(ids)
    places = (torch.tensor(starts, device=ids.device)[:, None] + positions) * mask

    def lay_out(values: Tensor) -> Tensor:
        return ids.new_zeros(rows * width).index_put_((places[mask],), values[mask]).view(rows, -1)

    owner = lay_out(torch.arange(1, len(ids) + 1, device=ids.device)[:, None].expand_as(ids))
    apart = owner[:, None, :, None] != owner[:, None, None, :]
    vectors = bert(
        input_ids=lay_out(ids),
        position_ids=lay_out(positions),
        token_type_ids=torch.zeros_like(owner),
        attention_mask=apart * -1e9,
    ).last_hidden_state
    return gather(vectors.reshape(1, rows * width, -1), places.view(1, -1)).view(*ids.shape, -1)


def _pack(lengths: list[int], width: int) -> tuple[list[int], int, int]:
    """First fit: each sequence's flat start, the number of rows, and their width."""
    used: list[int] = []
    starts = []
    for length in lengths:
        row = next((row for row, taken in enumerate(used) if taken + length <= width), len(used))
        if row == len(used):
            used.append(0)
        starts.append(row * width + used[row])
        used[row] += length
    return starts, len(used), width
