"""Weighted error rates: WWER by TF-IDF, KER by keywords, and WKER by both."""

import math
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from ...core.rates import ratio
from .biasing import KeywordWords
from .sides import Side
from .utterances import UtteranceScore


class WeightedRates(NamedTuple):
    wwer: float | None
    ker: float | None
    wker: float | None


class WordWeights:
    """The weight of every reference word. Each utterance is a document.

    A word that occurs tf times in its utterance, and in df of the N utterances, weighs
    (1 + ln tf) ln((N + 1) / (df + 0.5)), which is above zero even for a single recording.
    """

    def __init__(self, references: Sequence[Side]) -> None:
        texts = [side.words.units for side in references]
        lengths = list(map(len, texts))
        self._offsets = [0, *accumulate(lengths)]
        vocabulary, codes = _encode(texts)
        self.frequencies = dict(zip(vocabulary, np.bincount(codes).tolist(), strict=True))
        self._codes = {word: code for code, word in enumerate(vocabulary)}
        size = max(len(self._codes), 1)
        cells = np.repeat(np.arange(len(references)), lengths) * size + codes
        self._cells, cell_of_word, self._tf = np.unique(cells, False, True, True)
        df = np.bincount(self._cells % size, minlength=size)
        self._idf = np.log((len(references) + 1) / (df + 0.5))
        self._tfidf = (1 + np.log(self._tf))[cell_of_word] * self._idf[codes]

    def rates(
        self, utterances: Sequence[UtteranceScore], keywords: Sequence[KeywordWords] | None
    ) -> WeightedRates:
        """A substitution or deletion weighs as the reference's word, an insertion as its own.

        `keywords` has an item for each utterance. Where it is None, the entities stand for them.
        """
        wrong: list[int] = []
        in_keywords: list[int] = []
        inserted = np.zeros(3)
        for number, utterance in enumerate(utterances):
            alignment, offset = utterance.alignment, self._offsets[number]
            if keywords:
                in_keywords += [offset + index for index in keywords[number].said]
            else:
                for mention in utterance.reference.mentions:
                    in_keywords += range(offset + mention.first, offset + mention.last)
            if alignment.substituted or alignment.deleted:
                for index in (*alignment.substituted, *alignment.deleted):
                    wrong.append(offset + index)
            if alignment.inserted:
                heard = keywords[number].heard if keywords else utterance.hypothesis.covered()
                for index in alignment.inserted:
                    weight = self._weight(utterance.hypothesis.words.units[index], number)
                    inserted += (weight, 1, weight) if index in heard else (weight, 0, 0)
        is_keyword = np.zeros(len(self._tfidf))
        is_keyword[in_keywords] = 1
        weights = np.stack([self._tfidf, is_keyword, self._tfidf * is_keyword])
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


def _encode(texts: Sequence[Sequence[str]]) -> tuple[list[str], np.ndarray]:
    """The distinct words, and each word's place among them.

    A text of Chinese alone is one string, and is read without making a string for each word.
    """
    joined = "".join([text if isinstance(text, str) else "\0" * len(text) for text in texts])
    points = np.frombuffer(joined.encode("utf-32-le"), "<u4").astype(np.int64)
    words = list(chain.from_iterable(text for text in texts if not isinstance(text, str)))
    # A longer word takes a code past those of the characters.
    first = max([int(points.max(initial=0)), *(ord(word) for word in words if len(word) == 1)]) + 1
    longer = dict(enumerate({word: None for word in words if len(word) > 1}, first))
    codes = {word: code for code, word in longer.items()}
    points[points == 0] = [codes.get(word) or ord(word) for word in words]
    used = np.bincount(points) > 0
    vocabulary = [longer.get(code) or chr(code) for code in np.flatnonzero(used).tolist()]
    return vocabulary, (np.cumsum(used) - 1)[points]
