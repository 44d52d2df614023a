"""What the sounds and the wording say for a match, with no tagger."""

import numpy
from numpy import ndarray

from .frequencies import Kind, frequencies
from .matches import Matches
from .priors import effective_sizes
from .sound_index import PREFIX, Budget, SoundIndex
from .spoken_text import SpokenText, ragged

#: A match is dropped where its slips cost this much more than the text's surprisal can pay for.
_OVERDRAFT = 1.0
_LONGEST_JOINING_WORD = 4

Features = dict[str, ndarray]


class TextEvidence:
    def __init__(
        self, text: SpokenText, index: SoundIndex, list_sizes: ndarray, known: ndarray
    ) -> None:
        """`list_sizes` has how many names each text may hold, and `known` which names they do."""
        self._text, self._index, self._counts = text, index, frequencies()
        self._list_size, self._known = list_sizes[text.sources], known
        self._surprisal = self._counts.surprisal(text.codes)
        self._summed = numpy.concatenate([[0], self._surprisal.cumsum(dtype=float)])
        #: By unit: how much likelier the units before it make it.
        self._bond = self._counts.character_surprisal[0, text.codes] - self._surprisal
        #: By unit: the log count of the commonest word that holds it and the unit before.
        self._word_across = numpy.zeros(len(text.codes))
        places = numpy.arange(len(text.codes))
        for length in range(2, _LONGEST_JOINING_WORD + 1):
            words = numpy.log1p(self._counts.count(Kind.WORD, text.codes, places, length))
            for inside in range(1, length):
                self._word_across = numpy.maximum(self._word_across, numpy.roll(words, inside))
        #: By unit: whether one of the longest words holds it. Most of those are idioms.
        self._in_idiom = numpy.convolve(words > 0, numpy.ones(length))[: len(words)] > 0

    def budget(self, starts: ndarray) -> Budget:
        """One of N names explains a stretch only where that is more surprising than log N."""
        plain, known = (self._log_size(starts, known) for known in (False, True))
        surprisal = self._surprisal_of(starts[:, None], starts[:, None] + numpy.arange(PREFIX + 2))
        return Budget(surprisal - plain[:, None] + _OVERDRAFT, plain - known, self._known)

    def affords(self, matches: Matches) -> ndarray:
        """Whether the slips of each match are within the budget."""
        size = self._log_size(matches.start, self._known[matches.name])
        return matches.cost <= self._surprisal_of(matches.start, matches.end) - size + _OVERDRAFT

    def features(self, matches: Matches) -> Features:
        features = self._of_sound(matches) | self._of_heard(matches) | self._of_name(matches)
        return features | {"list_size": self._log_size(matches.start, self._known[matches.name])}

    def _log_size(self, starts: ndarray, known: ndarray | bool) -> ndarray:
        return numpy.log(effective_sizes(self._list_size[starts], known))

    def _surprisal_of(self, starts: ndarray, ends: ndarray) -> ndarray:
        return self._summed.take(ends, mode="clip") - self._summed[starts]

    def _of_sound(self, matches: Matches) -> Features:
        length = self._index.lengths[matches.name]
        return {
            "length": numpy.log(length),
            "two_characters": length == 2,
            "three_characters": length == 3,
            "same_sound": matches.cost < 1.25,
            "slip_cost": matches.cost,
            "worst_slip": matches.worst,
            "gap": length != matches.end - matches.start,
            "other_tones": matches.tones,
            "changed": matches.changed,
            "kept": (length - matches.changed).clip(max=5),
            "first_changed": matches.change_start == matches.start,
            "last_changed": matches.change_end == matches.end,
        }

    def _of_heard(self, matches: Matches) -> Features:
        start, end, counts, codes = matches.start, matches.end, self._counts, self._text.codes
        units, rows = ragged(start, end - start)
        role = numpy.where(units == start[rows], 1, 2)  # as a surname, then a given name

        def summed(values: ndarray) -> ndarray:
            return numpy.bincount(rows, values, len(start)).clip(max=40)

        change = self._summed[matches.change_end + 1] - self._summed[matches.change_start]
        changed, of_change = ragged(
            matches.change_start, matches.change_end - matches.change_start + 1
        )
        broken_word = numpy.zeros(len(start))
        numpy.maximum.at(broken_word, of_change, self._word_across[changed])
        as_word = counts.count(Kind.WORD, codes, start, end - start)
        return {
            "heard_surprisal": summed(self._surprisal[units]),
            "change_surprisal": change / (matches.change_end + 1 - matches.change_start),
            "sound_surprisal": summed(counts.syllable_surprisal[0, codes[units]]),
            "surprisal_as_person": summed(counts.character_surprisal[role, codes[units]]),
            "sound_surprisal_as_person": summed(counts.syllable_surprisal[role, codes[units]]),
            "heard_word": numpy.log1p(as_word),
            "heard_long_word": (as_word > 0) * (end - start - 2).clip(max=2),
            "heard_name": numpy.log1p(counts.count(Kind.NAME, codes, start, end - start)),
            "change_in_idiom": self._in_idiom[matches.change_start]
            & self._in_idiom[matches.change_end - 1],
            "word_at_change": broken_word,
            "word_across_start": self._word_across[start],
            "word_across_end": self._word_across[end],
            "bond_at_start": self._bond[start],
            "bond_at_end": self._bond[end],
        }

    def _of_name(self, matches: Matches) -> Features:
        """The name in the text's place, between the two units on either side."""
        index, codes = self._index, self._text.codes
        first, length = index.starts[matches.name], index.lengths[matches.name]
        steps, rows = ragged(numpy.full(len(first), -2), length + 4)
        past = steps - length[rows]
        around = codes[
            numpy.where(steps < 0, matches.start[rows] + steps, matches.end[rows] + past)
        ]
        inside = (steps >= 0) & (past < 0)
        swapped = numpy.where(inside, index.codes[first[rows] + steps], around)
        surprisal = self._counts.surprisal(swapped)
        with_name = numpy.bincount(rows, surprisal * (steps >= 0), len(first))
        as_heard = self._summed[matches.end + 2] - self._summed[matches.start]
        return {
            "gain": (as_heard - with_name).clip(-20, 20),
            "name_surprisal": numpy.bincount(rows, surprisal * inside, len(first)) / length,
            "name_word": numpy.log1p(self._counts.count(Kind.WORD, index.codes, first, length)),
        }
