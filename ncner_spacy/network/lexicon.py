"""Features from a word list: which listed words start, run through and end at each character."""

from collections.abc import Mapping

import numpy
import torch
from torch import Tensor, nn

LONGEST = 8
_SEED, _FACTOR, _PRIME = 1_234_567, 1_000_003, 2**31 - 1


class Lexicon(nn.Module):
    """Words are kept as sorted 31-bit hashes, each with one of a few classes."""

    hashes: Tensor
    classes: Tensor

    def __init__(self, *, size: int, classes: int, width: int, forget: float = 0.1) -> None:
        super().__init__()
        self.register_buffer("hashes", torch.zeros(size, dtype=torch.int32))
        self.register_buffer("classes", torch.zeros(size, dtype=torch.uint8))
        self.kinds = classes + 1
        self.vectors = nn.Embedding(3 * LONGEST * self.kinds, width)
        nn.init.normal_(self.vectors.weight, std=0.3)
        self.forget = forget

    def fill(self, words: Mapping[str, int]) -> None:
        """Store folded words of up to LONGEST characters, with their classes counted from 0."""
        hashes = numpy.array([_hash(word) for word in words])
        order = hashes.argsort(kind="stable")
        self.hashes.copy_(torch.from_numpy(hashes[order]))
        self.classes.copy_(torch.tensor(list(words.values()))[order] + 1)

    def forward(self, codes: Tensor) -> Tensor:
        """(batch, units), padded with 0 -> (batch, units, width)."""
        weight = self.vectors.weight
        found = self.lookup(codes.cpu().numpy(), forget=self.forget * self.training)
        places, rows = (torch.from_numpy(values).to(weight.device) for values in found)
        summed = weight.new_zeros(codes.numel(), weight.shape[1])
        return summed.index_add_(0, places, self.vectors(rows)).view(*codes.shape, -1)

    def lookup(self, codes: numpy.ndarray, *, forget: float) -> tuple[numpy.ndarray, numpy.ndarray]:
        """For each character of each listed word: its flat place, and its row of `vectors`."""
        extra, first, kind = self._matches(codes)
        if forget:
            # Unlisted names must be found too, so the list is not always there to lean on.
            kept = torch.rand(len(kind)).numpy() >= forget
            extra, first, kind = extra[kept], first[kept], kind[kept]
        match = numpy.repeat(numpy.arange(len(kind)), extra + 1)
        step = numpy.arange(len(match)) - (numpy.cumsum(extra + 1) - extra - 1)[match]
        role = numpy.where(step == 0, 0, 1 + (step == extra[match]))  # start, inside or end
        return first[match] + step, (role * LONGEST + extra[match]) * self.kinds + kind[match]

    def _matches(self, codes: numpy.ndarray) -> tuple[numpy.ndarray, ...]:
        """Each listed word in the batch: its length less one, its flat place and its class."""
        batch, units = codes.shape
        padded = numpy.zeros((batch, units + LONGEST), dtype=numpy.int64)
        padded[:, :units] = codes
        keys = numpy.empty((LONGEST, batch, units), dtype=numpy.int32)
        whole = numpy.empty(keys.shape, dtype=bool)
        running = numpy.full(codes.shape, _SEED, dtype=numpy.int64)
        for extra in range(LONGEST):
            last = padded[:, extra : extra + units]
            keys[extra] = running = (running + last) * _FACTOR % _PRIME
            whole[extra] = last != 0
        hashes = self.hashes.cpu().numpy()
        asked = numpy.flatnonzero(whole)
        asked = asked[keys.ravel()[asked].argsort()]  # Sorted keys keep the search in the cache.
        wanted = keys.ravel()[asked]
        rows = hashes.searchsorted(wanted).clip(max=len(hashes) - 1)
        listed = hashes[rows] == wanted
        extras, first = numpy.divmod(asked[listed], batch * units)
        return extras, first, self.classes.cpu().numpy()[rows[listed]]


def _hash(word: str) -> int:
    value = _SEED
    for char in word:
        value = (value + ord(char)) * _FACTOR % _PRIME
    return value
