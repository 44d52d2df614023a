"""Proposed repairs, and the choice among those that overlap."""

from collections.abc import Iterable
from typing import NamedTuple

from .results import Ambiguity, Correction


class Spelling(NamedTuple):
    """A listed name, or one of its aliases."""

    text: str
    label: str | None
    alias_of: str | None
    #: 0 where it holds for every transcript, or else the number of its transcript's list.
    owner: int


class Proposal(NamedTuple):
    """Offsets are in the text numbered `source`."""

    source: int
    start: int
    end: int
    score: float
    #: The name that fits best, then those that fit as well.
    spellings: tuple[Spelling, ...]


def choose(text: str, proposals: Iterable[Proposal]) -> tuple[list[Correction], list[Ambiguity]]:
    """The best proposals that do not overlap, in the text's order."""
    corrections, ambiguous = [], []
    for _, start, end, score, spellings in sorted(_best(proposals)):
        best, heard, score = spellings[0], text[start:end], round(score, 4)
        names = tuple(dict.fromkeys(spelling.text for spelling in spellings))
        if len(names) > 1:
            ambiguous.append(Ambiguity(start, end, heard, tuple(sorted(names)), score))
        else:
            repair = Correction(start, end, heard, best.text, score, best.label, best.alias_of)
            corrections.append(repair)
    return corrections, ambiguous


def _best(proposals: Iterable[Proposal]) -> list[Proposal]:
    def merit(proposal: Proposal) -> float:
        """Of two likely repairs, the longer accounts for more: 王小明 goes before 小明."""
        return proposal.score * (proposal.end - proposal.start) ** 0.5

    taken: set[int] = set()
    chosen = []
    for proposal in sorted(proposals, key=merit, reverse=True):
        if taken.isdisjoint(places := range(proposal.start, proposal.end)):
            taken.update(places)
            chosen.append(proposal)
    return chosen
