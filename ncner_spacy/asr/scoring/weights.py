"""Weighted error rates: WWER by TF-IDF, KER by keywords, and WKER by both."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from ...core.rates import ratio
from .sides import Side
from .utterances import UtteranceScore


class WeightedRates(NamedTuple):
    wwer: float | None
    ker: float | None
    wker: float | None


class Keywords:
    """Finds the words of a text that belong to a keyword. With no list, those of its entities."""

    def __init__(self, phrases: Iterable[Sequence[str]] | None = None) -> None:
        self.phrases = None if phrases is None else set(map(tuple, phrases))
        self._lengths = defaultdict(set)
        for phrase in self.phrases or ():
            self._lengths[phrase[0]].add(len(phrase))

    def find(self, side: Side) -> Iterable[int]:
        if self.phrases is None:
            return side.covered() if side.mentions else ()
        units = side.words.units
        found: set[int] = set()
        for first, unit in enumerate(units):
            for length in self._lengths.get(unit, ()):
                if tuple(units[first : first + length]) in self.phrases:
                    found.update(range(first, min(first + length, len(units))))
        return found


class WordWeights:
    """The weight of every reference word. Each utterance is a document.

    A word that occurs tf times in its utterance, and in df of the N utterances, weighs
    (1 + ln tf) ln((N + 1) / (df + 0.5)), which is above zero even for a single recording.
    """

    def __init__(self, references: Sequence[Side], keywords: Keywords) -> None:
        self.keywords = keywords
        lengths = [len(side.words.units) for side in references]
        self._offsets = [0, *accumulate(lengths)]
        words = list(chain.from_iterable(side.words.units for side in references))
        self.frequencies = Counter(words)
        self._codes = {word: code for code, word in enumerate(self.frequencies)}
        codes = np.fromiter(map(self._codes.__getitem__, words), np.int64, len(words))
        size = max(len(self._codes), 1)
        cells = np.repeat(np.arange(len(references)), lengths) * size + codes
        self._cells, cell_of_word, self._tf = np.unique(cells, False, True, True)
        df = np.bincount(self._cells % size, minlength=size)
        self._idf = np.log((len(references) + 1) / (df + 0.5))
        self._tfidf = (1 + np.log(self._tf[cell_of_word])) * self._idf[codes]
        self._is_keyword = np.zeros(len(words))
        places = zip(self._offsets, map(keywords.find, references), strict=False)
        self._is_keyword[[offset + index for offset, found in places for index in found]] = 1

    def rates(self, utterances: Sequence[UtteranceScore]) -> WeightedRates:
        """A substitution or deletion weighs as the reference's word, an insertion as its own."""
        wrong: list[int] = []
        inserted = np.zeros(3)
        for number, utterance in enumerate(utterances):
            alignment, offset = utterance.alignment, self._offsets[number]
            if alignment.substituted or alignment.deleted:
                wrong += [offset + index for index in (*alignment.substituted, *alignment.deleted)]
            if alignment.inserted:
                keywords = set(self.keywords.find(utterance.hypothesis))
                for index in alignment.inserted:
                    weight = self._weight(utterance.hypothesis.words.units[index], number)
                    inserted += (weight, 1, weight) if index in keywords else (weight, 0, 0)
        weights = np.stack([self._tfidf, self._is_keyword, self._tfidf * self._is_keyword])
        errors = weights[:, wrong].sum(axis=1) + inserted
        return WeightedRates(*map(ratio, errors.tolist(), weights.sum(axis=1).tolist()))

    def _weight(self, word: str, utterance: int) -> float:
        """The weight of an inserted word. If the reference utterance lacks it, tf is 1."""
        code = self._codes.get(word)
        if code is None:
            return math.log(len(self._offsets) / 0.5)
        cell = utterance * len(self._codes) + code
        place = min(int(self._cells.searchsorted(cell)), len(self._cells) - 1)
        tf = self._tf[place] if self._cells[place] == cell else 1
        return (1 + math.log(tf)) * float(self._idf[code])
