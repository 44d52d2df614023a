"""From spans that overlap to masks that do not, with no character of any span left out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from ...rules.addresses import ADDRESS
from ...rules.identifiers import IDENTIFIER_LABELS
from ...rules.plain_text import ScoredSpan

_SURE = 0.4
#: Within one line, from a letter, a digit or a mark that a number starts with, to the last such.
_MASKABLE = re.compile(r"[\w+(（*×#](?:[^\r\n]*[\w)）*×#/=])?")


@dataclass
class Stretch:
    """What one mask covers."""

    start: int
    end: int
    #: The likeliest span in it, which gives the label and says who is meant.
    core: ScoredSpan


def united(text: str, spans: Iterable[ScoredSpan]) -> list[Stretch]:
    """In text order. What a weaker span adds goes to its neighbour of the same label."""
    owner: dict[int, Stretch] = {}
    stretches = []
    for span in sorted(set(spans), key=_rank):
        for start, end in list(_free_runs(span, owner)):
            sides = (owner.get(at) for at in (start - 1, end) if span.start <= at < span.end)
            stretch = next((s for s in sides if s and s.core.label == span.label), None)
            if stretch is None:
                stretch = Stretch(start, end, span._replace(start=start, end=end))
                stretches.append(stretch)
            stretch.start, stretch.end = min(stretch.start, start), max(stretch.end, end)
            owner.update(dict.fromkeys(range(start, end), stretch))
    # Line breaks stay, so that rows and lines keep their numbers.
    return [
        Stretch(*part.span(), stretch.core)
        for stretch in sorted(stretches, key=lambda stretch: stretch.start)
        for part in _MASKABLE.finditer(text, stretch.start, stretch.end)
    ]


def _rank(span: ScoredSpan) -> tuple[int, float, int, int, str]:
    """A number is never a part of an address, and the 中山 of 中山路8号 is no person."""
    tier = 0 if span.label in IDENTIFIER_LABELS else 1 if span.label == ADDRESS else 2
    tier = tier if span.score >= _SURE else 2
    return tier, -span.score, span.start - span.end, span.start, span.label


def _free_runs(span: ScoredSpan, owner: dict[int, Stretch]) -> Iterator[tuple[int, int]]:
    for taken, run in groupby(range(span.start, span.end), owner.__contains__):
        if not taken:
            places = list(run)
            yield places[0], places[-1] + 1
