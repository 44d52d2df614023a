"""Find the stretches of a text that may sound like a listed Chinese name.

Each name is filed under hashes of its first syllables: whole, and with each one left out in turn.
So a look-up costs the same however long the list is, and finds a name through any number of small
slips and one large one: a syllable that is wrong, dropped or added.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ...core.sorted_keys import find_keys
from .readings import CODES, SURNAME_CODES, readings
from .spoken_text import MARGIN, SpokenText, ragged

#: Syllables of a name that are hashed.
PREFIX = 6
#: A loose key that more names share says little of any of them, and is dropped.
_CROWD = 12
#: The same for the key of the whole sound. It keeps the names that are spelt as they were heard.
_HOMOPHONES = 32
#: The least that the slip behind a loose key costs, and a gap.
_SLIP, GAP = 3.0, 7.0
_RANDOM = numpy.random.default_rng(0).integers(2**63, size=(4, PREFIX + 1, PREFIX + 2))
_WEIGHTS = _RANDOM.astype(numpy.uint64) * 2 + 1
_SPELLING, _WHOLE, _FAMILY, _HOLED = range(4)


class Hits(NamedTuple):
    """Columns with a row for each name that may start at a unit."""

    start: ndarray
    name: ndarray
    #: How many more units were heard than the name has: -1, 0 or 1.
    extra: ndarray


class Budget(NamedTuple):
    """The most that slips may cost."""

    #: By start, and by the number of units that they lie in, up to PREFIX + 1.
    most: ndarray
    #: By start: how much more they may cost in a name that is `known`, which goes by name.
    more: ndarray
    known: ndarray


class _Probe(NamedTuple):
    """One way to hash the units at a place. `offsets` has None where a syllable is left out."""

    kind: int
    offsets: tuple[int | None, ...]
    extra: int = 0
    least_cost: float = 0.0


class SoundIndex:
    def __init__(self, names: Sequence[str], owners: ndarray, people: ndarray) -> None:
        """`owners` is 0 for a name that holds everywhere, or the number of its transcript's list.

        `people` tells the names that may be a person's, and so start with a surname.
        """
        spoken = SpokenText.of(names)
        units = numpy.flatnonzero(spoken.codes)
        #: The names' units, one name after another, and where each is.
        self.codes = numpy.pad(spoken.codes[units], (0, MARGIN))
        self.lengths = numpy.bincount(spoken.sources[units], minlength=len(names))
        self.starts = self.lengths.cumsum() - self.lengths
        surnames = self.starts[people & (self.lengths > 1) & (self.lengths < 5)]
        self.spoken = self.codes.copy()
        as_surname = numpy.arange(CODES)
        as_surname[list(SURNAME_CODES)] = list(SURNAME_CODES.values())
        self.spoken[surnames] = as_surname[self.codes[surnames]]
        self._has_owners = bool(owners.any())
        self._widths = distinct(self.lengths[self.lengths > 1].clip(max=PREFIX)).tolist()
        keys, rows = [numpy.zeros(1, numpy.uint64)], [numpy.zeros(1, int)]
        for width in self._widths:
            for key, row in self._entries(width, owners):
                keys.append(key)
                rows.append(row)
        order = numpy.concatenate(keys).argsort()
        self._names = numpy.concatenate(rows)[order]
        self._keys, self._first, self._sizes = numpy.unique(
            numpy.concatenate(keys)[order], return_index=True, return_counts=True
        )
        # A table of the keys' top bits turns most look-ups away before the slower search.
        self._shift = 64 - min(len(self._keys).bit_length() + 5, 26)
        self._present = numpy.zeros(1 << 64 - self._shift, bool)
        self._present[self._keys >> self._shift] = True

    def search(
        self, text: SpokenText, starts: ndarray, owners: ndarray, budget: Budget | None
    ) -> Hits:
        """The names that may begin at `starts`, whose transcripts have the lists `owners`.

        With no `budget`, only those that are spelt as they were heard.
        """
        found = [numpy.zeros(0, int)]
        window = text.codes[starts + numpy.arange(PREFIX + 1)[:, None]]
        room = (window != 0).cumprod(0).sum(0)
        classes = _Classes(window)
        for width in self._widths:
            for probe, reading in _probes(width, heard=True):
                loose, size = probe.kind != _SPELLING, width + probe.extra
                if loose and budget is None:
                    continue
                wanted = (room >= size) & classes.differs(reading, size)
                if loose and budget is not None:
                    # The rest of a long name may pay for a slip in its first syllables.
                    spare = budget.most[:, size] + 10 * (width == PREFIX) - probe.least_cost
                    wanted &= spare + budget.more >= 0
                at = numpy.flatnonzero(wanted)
                keys = classes.keys(probe, reading, at)
                if self._has_owners:
                    own = at[owners[at] > 0]
                    keys = numpy.concatenate([keys, keys[owners[at] > 0] + _salt(owners[own])])
                    at = numpy.concatenate([at, own])
                which, names = self._look_up(keys)
                if loose and budget is not None:
                    paid = budget.known[names] | (spare[at[which]] >= 0)
                    which, names = which[paid], names[paid]
                packed = (starts[at[which]] * len(self.starts) + names) * 3 + 1
                longer = packed[self.lengths[names] >= PREFIX] if not probe.extra else packed[:0]
                found += [packed + probe.extra, longer - 1, longer + 1]
        pairs, extra = numpy.divmod(distinct(numpy.concatenate(found)), 3)
        return Hits(*numpy.divmod(pairs, len(self.starts)), extra - 1)

    def _entries(self, width: int, owners: ndarray) -> Iterator[tuple[ndarray, ndarray]]:
        rows = numpy.flatnonzero(self.lengths.clip(max=PREFIX) == width)
        places = self.starts[rows] + numpy.arange(width)[:, None]
        spelt, spoken = _Classes(self.codes[places]), _Classes(self.spoken[places])
        for probe, reading in _probes(width, heard=False):
            classes = spelt if probe.kind == _SPELLING else spoken
            at = numpy.flatnonzero(classes.differs(reading, width))
            keys = classes.keys(probe, reading, at) + _salt(owners[rows[at]])
            _, group, sizes = numpy.unique(keys, return_inverse=True, return_counts=True)
            limit = {_SPELLING: len(keys), _WHOLE: _HOMOPHONES}.get(probe.kind, _CROWD)
            # Long names that only begin alike, such as a bank's branches, are no crowd.
            kept = (sizes[group] <= limit) | (width == PREFIX and probe.kind == _WHOLE)
            yield keys[kept], rows[at[kept]]

    def _look_up(self, keys: ndarray) -> tuple[ndarray, ndarray]:
        """For each name under one of the keys: which key, and the name's row."""
        asked = numpy.flatnonzero(self._present[keys >> self._shift])
        rows, listed = find_keys(self._keys, keys[asked])
        entries, which = ragged(self._first[rows[listed]], self._sizes[rows[listed]])
        return asked[listed][which], self._names[entries]


class _Classes:
    """The sound classes of a window of code points, (offsets, places), under both readings."""

    def __init__(self, window: ndarray) -> None:
        tables = readings()
        self._spelling = window.astype(numpy.uint64)
        self._narrow = tables.accent_classes[:, window].astype(numpy.uint64)
        self._wide = tables.families[:, window].astype(numpy.uint64)
        self._polyphones = (self._narrow[0] != self._narrow[1]).cumsum(0) > 0

    def differs(self, reading: int, size: int) -> ndarray:
        """Where this reading of the first `size` units is a new one."""
        return self._polyphones[size - 1] | (reading == 0)

    def keys(self, probe: _Probe, reading: int, at: ndarray) -> ndarray:
        width = len(probe.offsets)
        wide = probe.kind == _FAMILY or (probe.kind == _HOLED and width > 3)
        classes = (self._wide if wide else self._narrow)[reading]
        classes = self._spelling if probe.kind == _SPELLING else classes
        keys = numpy.zeros(len(at), numpy.uint64)
        for weight, offset in zip(_WEIGHTS[probe.kind, width], probe.offsets, strict=False):
            if offset is not None:
                keys += classes[offset, at] * weight
        return keys


def _probes(width: int, *, heard: bool) -> Iterator[tuple[_Probe, int]]:
    """The keys of names of this width, or those to look for, each with the reading to hash."""
    whole = tuple(range(width))
    yield _Probe(_SPELLING, whole), 0
    for reading in (0, 1):
        yield _Probe(_WHOLE, whole), reading
        yield _Probe(_FAMILY, whole, least_cost=_SLIP), reading
    for hole in whole:
        before, after = whole[:hole], whole[hole + 1 :]
        yield _Probe(_HOLED, (*before, None, *after), least_cost=_SLIP), 0
        if heard and before and after:
            yield _Probe(_HOLED, (*before, None, *whole[hole:-1]), -1, GAP), 0
        if heard and before:
            yield _Probe(_FAMILY if width > 3 else _WHOLE, (*before, *after, width), 1, GAP), 0


def _salt(owners: ndarray) -> ndarray:
    return owners.astype(numpy.uint64) * _WEIGHTS[0, 0, 0]


def distinct(values: ndarray) -> ndarray:
    """Sorted and without repeats. `numpy.unique` hashes integers, which is far slower here."""
    values = numpy.sort(values)
    return values[numpy.diff(values, prepend=-1) != 0]
