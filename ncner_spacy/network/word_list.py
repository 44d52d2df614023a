"""Find the listed words in a batch. It needs no PyTorch, so ONNX Runtime's path shares it."""

from collections.abc import Callable

import numpy
from numpy import ndarray

LONGEST = 8
_SEED, _FACTOR, _PRIME = 1_234_567, 1_000_003, 2**31 - 1


def word_hash(word: str) -> int:
    value = _SEED
    for char in word:
        value = (value + ord(char)) * _FACTOR % _PRIME
    return value


class WordList:
    """Words as sorted 31-bit `hashes`, and their `classes`, which run from 1 to below `kinds`."""

    def __init__(self, hashes: ndarray, classes: ndarray, kinds: int) -> None:
        self._hashes, self._classes, self._kinds = hashes, classes, kinds
        # The low bits of the hashes rule out most stretches, far faster than a search does.
        self._low_bits = (4 << len(hashes).bit_length()) - 1
        self._maybe = numpy.zeros(self._low_bits + 1, dtype=bool)
        self._maybe[hashes & self._low_bits] = True

    def lookup(
        self, codes: ndarray, keep: Callable[[int], ndarray] | None = None
    ) -> tuple[ndarray, ndarray]:
        """For each character of each listed word: its flat place, and the row of its vector.

        `keep` is given the number of matches, and says which of them count.
        """
        extra, first, kind = self._matches(codes)
        if keep:
            kept = keep(len(kind))
            extra, first, kind = extra[kept], first[kept], kind[kept]
        match = numpy.repeat(numpy.arange(len(kind)), extra + 1)
        step = numpy.arange(len(match)) - (numpy.cumsum(extra + 1) - extra - 1)[match]
        role = numpy.where(step == 0, 0, 1 + (step == extra[match]))  # start, inside or end
        return first[match] + step, (role * LONGEST + extra[match]) * self._kinds + kind[match]

    def _matches(self, codes: ndarray) -> tuple[ndarray, ...]:
        """Each listed word in the batch: its length less one, its flat place and its class."""
        batch, units = codes.shape
        padded = numpy.zeros((batch, units + LONGEST), dtype=numpy.int64)
        padded[:, :units] = codes
        keys = numpy.empty((LONGEST, batch, units), dtype=numpy.int32)
        running: ndarray | int = _SEED
        for extra in range(LONGEST):
            keys[extra] = running = (running + padded[:, extra : extra + units]) * _FACTOR % _PRIME
        asked = self._maybe.take(keys.ravel() & self._low_bits).nonzero()[0]
        wanted = keys.take(asked)
        order = wanted.argsort()  # Sorted keys keep the search in the cache.
        rows = numpy.empty_like(asked)
        rows[order] = self._hashes.searchsorted(wanted[order])
        extras, first = numpy.divmod(asked, batch * units)
        last = padded.take(first + first // units * LONGEST + extras)
        listed = (self._hashes.take(rows, mode="clip") == wanted) & (last != 0)
        return extras[listed], first[listed], self._classes[rows[listed]]
