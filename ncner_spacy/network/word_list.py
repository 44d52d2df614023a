"""Find the listed words in a batch. It needs no PyTorch, so ONNX Runtime's path shares it."""

from collections.abc import Callable

import numpy
from numpy import ndarray

from ..core.sorted_keys import find_keys

LONGEST = 8
_SEED, _FACTOR, _PRIME = 1_234_567, 1_000_003, 2**31 - 1
_LOW = 2**21 - 1
_STEPS = numpy.arange(LONGEST)[:, None]
#: By a stretch's length less one, and by place in it: what the code there is multiplied by.
_POWERS = numpy.tril(
    [[pow(_FACTOR, k + 1 - j, _PRIME) for j in range(LONGEST)] for k in range(LONGEST)]
)
_SEEDS = _SEED * _POWERS[:, :1] % _PRIME
#: By the same two: the vectors for a word's start, its inside or its end, at that length.
_ROLES = numpy.where(_STEPS.T == 0, 0, 1 + (_STEPS == _STEPS.T)) * LONGEST + _STEPS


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
        match, step = (extra[:, None] >= _STEPS.T).nonzero()
        rows = _ROLES[extra] * self._kinds + kind[:, None]
        return first.take(match) + step, rows[match, step]

    def _matches(self, codes: ndarray) -> tuple[ndarray, ...]:
        """Each listed word in the batch: its length less one, its flat place and its class."""
        batch, units = codes.shape
        padded = numpy.zeros((batch, units + LONGEST - 1), dtype=numpy.int64)
        padded[:, :units] = codes
        following = padded.take(_STEPS + numpy.arange(units), axis=1).transpose(1, 0, 2)
        following = following.reshape(LONGEST, -1)
        # `word_hash` as a sum of powers. A token's code would overflow it, so that goes in halves.
        sums = _POWERS @ (following & _LOW) + _SEEDS
        if codes.max() > _LOW:
            sums += _POWERS * (_LOW + 1) % _PRIME @ (following // (_LOW + 1))
        keys = (sums % _PRIME).astype(numpy.int32).ravel()
        asked = self._maybe.take(keys & self._low_bits).nonzero()[0]
        rows, listed = find_keys(self._hashes, keys.take(asked))
        listed &= following.take(asked) != 0
        return *numpy.divmod(asked[listed], batch * units), self._classes.take(rows[listed])
