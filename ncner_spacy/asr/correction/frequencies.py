"""How ordinary a text is: hashed counts of character n-grams, dictionary words and people's names.

`scripts/correction/count.py` writes the file.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy
from numpy import ndarray

from ...core.sorted_keys import find_keys
from .readings import readings

COUNTS = Path(__file__).with_name("counts.npz")
#: The longest word that is counted, and the letters of an English word that are hashed.
LONGEST = 12
#: A count is stored as this many times its natural logarithm, in a byte.
STEPS = 4

_FACTOR = numpy.uint64(0x9E3779B97F4A7C15)
#: How many sightings of a context weigh as much as the estimate from a shorter one.
_TRUST_BIGRAM, _TRUST_TRIGRAM = 60.0, 12.0


class Kind(IntEnum):
    NGRAM = 1
    WORD = 2
    #: A dictionary word that is a name of a person, a place or an organisation.
    NAME = 3
    #: Per 100 million words.
    ENGLISH = 4


def span_keys(kind: Kind, codes: ndarray, starts: ndarray, lengths: ndarray | int) -> ndarray:
    """A 30-bit hash for each span of `codes`."""
    keys = numpy.full(len(starts), kind << 32, numpy.uint64)
    for step in range(min(int(numpy.max(lengths, initial=0)), LONGEST)):
        mixed = (keys ^ codes.take(starts + step, mode="clip").astype(numpy.uint64)) * _FACTOR
        keys = numpy.where(step < lengths, mixed ^ (mixed >> 29), keys)
    return (keys * _FACTOR >> 34).astype(numpy.uint32)


@dataclass(frozen=True)
class Frequencies:
    keys: ndarray
    counts: ndarray
    #: By code point: how often it occurs.
    characters: ndarray
    #: By code point: the surprisal of the character, and of its syllable. The rows are for any
    #: text, for a surname and for a given name.
    character_surprisal: ndarray
    syllable_surprisal: ndarray

    def count(self, kind: Kind, codes: ndarray, starts: ndarray, lengths: ndarray | int) -> ndarray:
        """How often each span of `codes` was seen, or 0."""
        rows, seen = find_keys(self.keys, span_keys(kind, codes, starts, lengths))
        return numpy.where(seen, self.counts[rows], 0)

    def surprisal(self, codes: ndarray) -> ndarray:
        """-log of the chance of each unit, given the two before it."""
        places = numpy.arange(len(codes))
        bigrams = self.count(Kind.NGRAM, codes, places - 1, 2)
        trigrams = self.count(Kind.NGRAM, codes, places - 2, 3)
        chance = numpy.exp(-self.character_surprisal[0, codes])
        before = self.characters[numpy.roll(codes, 1)]
        short = (bigrams + _TRUST_BIGRAM * chance) / (before + _TRUST_BIGRAM)
        short = 0.9 * short + 0.1 * chance
        long = (trigrams + _TRUST_TRIGRAM * short) / (numpy.roll(bigrams, 1) + _TRUST_TRIGRAM)
        # What stood before a pause says nothing of what follows it.
        chance = numpy.where(numpy.roll(codes, 1) == 0, short, 0.8 * long + 0.2 * short)
        return -numpy.log(chance.clip(max=1))


@cache
def frequencies() -> Frequencies:
    with numpy.load(COUNTS) as stored:
        gaps = numpy.ascontiguousarray(stored["gaps"].T).view("<u4")[:, 0]
        counts, characters = stored["counts"], stored["characters"].astype(numpy.float32)
    syllables = readings().syllables[0]
    by_syllable = numpy.stack([numpy.bincount(syllables, row)[syllables] for row in characters])
    totals = characters.sum(1, keepdims=True)
    return Frequencies(
        keys=gaps.cumsum(dtype=numpy.uint32),
        counts=numpy.exp(counts / numpy.float32(STEPS)),
        characters=characters[0],
        character_surprisal=numpy.log(totals / (characters + 0.3)),
        syllable_surprisal=numpy.log(totals / (by_syllable + 0.3)).astype(numpy.float32),
    )
