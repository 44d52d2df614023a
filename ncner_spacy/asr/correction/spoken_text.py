"""Texts as one array of the characters that are spoken, in which names are looked for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy
from numpy import ndarray

from ...core.folding import BLANK, fold
from ...core.han import HAN
from ..normalisation.written_forms import MARKER
from .readings import CODES, NUMERALS

#: Pauses around the whole array, so that a look past a name's edge needs no check.
MARGIN = 8
#: Characters on each side of a span that the tagger reads.
CONTEXT = 24

_SILENT = f"{BLANK}·-'"
_SENTENCE_END = re.compile("[。？！?!\r\n\0]")


def spoken_codes(text: str) -> tuple[ndarray, ndarray]:
    """Folded code points, and the offset of each in `text`.

    Spaces and the dots inside names are left out. Any other mark, and a line's end, is a pause: 0.
    """
    folded = fold(re.sub("[\0\r\n]", ",", without_markers(text)))
    codes = _spoken()[code_points(folded).clip(max=CODES - 1)]
    places = numpy.flatnonzero(codes >= 0)
    return codes[places], places


def without_markers(text: str) -> str:
    """With commas in place of what a recogniser adds, such as <unk>. Offsets do not move."""
    return MARKER.sub(lambda marker: "," * len(marker[0]), text)


def code_points(text: str) -> ndarray:
    return numpy.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


@cache
def _spoken() -> ndarray:
    """By code point: itself, 0 for a pause, or -1 for nothing. A digit is its Chinese numeral."""
    table = numpy.zeros(CODES, numpy.int32)
    everything = numpy.arange(CODES - 1, dtype="<u4").tobytes().decode("utf-32-le", "replace")
    for run in re.finditer(f"[{HAN}a-z\u3041-\u30fa]+", everything):
        table[slice(*run.span())] = numpy.arange(*run.span())
    table[code_points("0123456789〇")] = code_points(NUMERALS[:10] + NUMERALS[0])
    table[code_points(_SILENT)] = -1
    return table


@dataclass(frozen=True)
class SpokenText:
    """Several texts with pauses between them. A unit is an element of `codes`."""

    text: str
    codes: ndarray
    #: By unit: its offset in `text`, and which of the texts it is in.
    places: ndarray
    sources: ndarray
    #: Where each text starts in `text`.
    offsets: ndarray
    #: By unit: whether it goes on a number or a Latin word, so that no name starts at it.
    joined: ndarray

    @classmethod
    def of(cls, texts: Sequence[str]) -> "SpokenText":
        text = "\0" * MARGIN + "\0\0".join(texts) + "\0" * MARGIN
        codes, places = spoken_codes(text)
        offsets = numpy.cumsum([MARGIN, *(len(each) + 2 for each in texts[:-1])])
        sources = (offsets.searchsorted(places, "right") - 1).clip(min=0)
        joined = numpy.zeros(len(text), bool)
        for run in re.finditer(r"[a-z]{2,}|\d{2,}", fold(text)):
            joined[run.start() + 1 : run.end()] = True
        return cls(text, codes, places, sources, offsets, joined[places])

    def locate(self, start: int, end: int) -> tuple[int, int, int]:
        """Which text a span of units is in, and its offsets there."""
        source = int(self.sources[start])
        offset = self.offsets[source]
        return source, int(self.places[start] - offset), int(self.places[end - 1] + 1 - offset)

    def excerpt(self, start: int, end: int) -> tuple[str, str, str]:
        """What stands before a span in its sentence, the span, and what follows."""
        before, inside, after = (
            "".join(self.text[place] for place in self.places[max(low, 0) : high].tolist())
            for low, high in ((start - CONTEXT, start), (start, end), (end, end + CONTEXT))
        )
        return _SENTENCE_END.split(before)[-1], inside, _SENTENCE_END.split(after)[0]


def ragged(starts: ndarray, lengths: ndarray) -> tuple[ndarray, ndarray]:
    """Every index of the ranges, one range after another, and which range each is of.

    >>> [part.tolist() for part in ragged(numpy.array([7, 2]), numpy.array([2, 1]))]
    [[7, 8, 2], [0, 0, 1]]
    """
    rows = numpy.repeat(numpy.arange(len(starts)), lengths)
    return numpy.arange(len(rows)) + (starts - lengths.cumsum() + lengths)[rows], rows


def spoken_forms(names: Sequence[str]) -> list[str]:
    """Each name as its units alone, so that 迈克尔·乔丹 and 邁克爾喬丹 are one."""
    spoken = SpokenText.of(names)
    units = numpy.flatnonzero(spoken.codes)
    joined = spoken.codes[units].astype("<u4").tobytes().decode("utf-32-le")
    ends = numpy.bincount(spoken.sources[units], minlength=len(names)).cumsum().tolist()
    return [joined[start:end] for start, end in pairwise([0, *ends])]
