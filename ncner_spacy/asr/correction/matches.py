"""Align each hit with its name, and keep for each stretch of text the names that fit it best."""

from typing import NamedTuple

import numpy
from numpy import ndarray

from .readings import NEVER, readings
from .sound_index import GAP, Hits, SoundIndex, distinct
from .spoken_text import SpokenText, ragged

#: What another tone and another character add to a misfit, in nats.
_TONE, _SPELLING = 0.8, 1.0
#: Names whose misfits are closer than this fit equally.
_TIE = 0.3
#: The most that the slips in a name may cost, by its length. In two syllables one may be near; in
#: three, one may be missing; from four on, one may be anything.
_MOST = numpy.array([0, 0, 5.5, 8.0, 11.0, 14.0, 16.0, 18.0])


class Matches(NamedTuple):
    """Columns with a row for each stretch of units and a name that it sounds like."""

    start: ndarray
    end: ndarray
    name: ndarray
    #: What its slips cost together, and the dearest of them.
    cost: ndarray
    worst: ndarray
    #: How many syllables have another tone, and how many characters would change.
    tones: ndarray
    changed: ndarray
    #: The first unit that would change, and the one after the last.
    change_start: ndarray
    change_end: ndarray

    def where(self, rows: ndarray) -> "Matches":
        return Matches(*(column[rows] for column in self))


def align(hits: Hits, index: SoundIndex, text: SpokenText) -> Matches:
    """The hits that sound near enough. Those with nothing `changed` are right as they stand."""
    shapes = index.lengths[hits.name] * 3 + hits.extra + 1
    parts = [Matches(*[numpy.zeros(0, int)] * len(Matches._fields))]
    for shape in distinct(shapes).tolist():
        rows = numpy.flatnonzero(shapes == shape)
        parts.append(
            _align(hits.start[rows], hits.name[rows], shape // 3, shape % 3 - 1, index, text)
        )
    found = Matches(*map(numpy.concatenate, zip(*parts, strict=True)))
    whole = ~text.joined[found.start] & ~text.joined[found.end]
    return found.where(whole & ((found.changed == 0) | ~_changes_a_number(found, text)))


def best_fits(matches: Matches, favoured: ndarray) -> Matches:
    """For each stretch, the name that fits best and those that tie with it, in the text's order.

    A `favoured` match may differ in one more character than its rivals.
    """
    misfit = matches.cost + _TONE * matches.tones + _SPELLING * (matches.changed - 1.5 * favoured)
    order = numpy.lexsort((matches.name, misfit, matches.end, matches.start))
    matches, misfit = matches.where(order), misfit[order]
    return matches.where(misfit < misfit[first_of_stretch(matches)] + _TIE)


def first_of_stretch(matches: Matches) -> ndarray:
    """For each of the sorted rows, the first row that has the same stretch."""
    new = (numpy.diff(matches.start, prepend=-1) != 0) | (numpy.diff(matches.end, prepend=-1) != 0)
    return numpy.flatnonzero(new)[new.cumsum() - 1]


def _changes_a_number(matches: Matches, text: SpokenText) -> ndarray:
    """Whether a match is made of numerals alone, or would change a number of several digits."""
    units, rows = ragged(matches.start, matches.end - matches.start)
    changed = (matches.change_start[rows] <= units) & (units < matches.change_end[rows])
    numeral = readings().numeral[text.codes[units]]
    digits = changed & numeral & (text.joined[units] | text.joined[units + 1])
    counts = [numpy.bincount(rows, which, len(matches.start)) for which in (~numeral, digits)]
    return ((counts[0] == 0) & (matches.end - matches.start > 2)) | (counts[1] > 0)


def _align(
    starts: ndarray, names: ndarray, length: int, extra: int, index: SoundIndex, text: SpokenText
) -> Matches:
    """Names of one length against `length + extra` units. Arrays are (pairs of units, hits)."""
    tables = readings()
    steps = numpy.arange(length + min(extra, 0))[:, None]
    said, heard = index.starts[names] + steps, starts + steps

    def costs(said: ndarray, heard: ndarray) -> ndarray:
        codes = text.codes.take(heard, mode="clip")
        return tables.cost(index.spoken[said], codes) * (index.codes[said] != codes)

    cost, gap = costs(said, heard), numpy.zeros(len(starts), int)
    if extra:
        # The gap lies inside the name: one at its edge would be a shorter name, or the next word.
        later = costs(said + (extra < 0), heard + (extra > 0))
        gap = (cost - later).cumsum(0)[:-1].argmin(0) + 1
        after = steps >= gap
        cost = numpy.where(after, later, cost)
        said, heard = said + after * (extra < 0), heard + after * (extra > 0)
        loose = text.codes.take(starts + gap, mode="clip")
        loose = loose if extra > 0 else index.codes[index.starts[names] + gap]
        cost[0] += NEVER * ((tables.sound[loose] == 0) | tables.numeral[loose])
    total = cost.sum(0) + GAP * abs(extra)
    near = numpy.flatnonzero(total <= _MOST.take(length, mode="clip"))
    said, heard, starts, gap = said[:, near], heard[:, near], starts[near], gap[near]
    changed = index.codes[said] != text.codes[heard]
    end = starts + length + extra
    change_start = numpy.where(changed, heard, end).min(0)
    change_end = numpy.where(changed, heard + 1, starts).max(0)
    if extra:
        change_start = numpy.minimum(change_start, starts + gap - 1)
        change_end = numpy.maximum(change_end, starts + gap + 1)
    return Matches(
        starts,
        end,
        names[near],
        total[near],
        cost[:, near].max(0).clip(min=GAP * abs(extra)),
        (tables.other_tone(index.spoken[said], text.codes[heard]) & changed).sum(0),
        changed.sum(0) + abs(extra),
        change_start,
        change_end,
    )
