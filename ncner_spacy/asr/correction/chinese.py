"""Propose repairs for names in Chinese characters.

The text alone sifts the matches, and the tagger is asked only about those that remain.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy
from numpy import ndarray

from ...core.han import HAN_CHAR
from .matches import Matches, align, best_fits, first_of_stretch
from .names import NameList, tagger_label
from .priors import LONG_LIST, SURE, at_own_rate
from .proposals import Proposal, Spelling
from .sound_index import Budget
from .spoken_text import SpokenText, ragged
from .tagger_evidence import Opinion, Question, SpanJudge, label_fit, tagger_features
from .text_evidence import Features, TextEvidence
from .weighing import Scales, fitted_scales

#: The sift's bar is this times the root of the list's length: 0.01 for 400 names.
_SIFT, _SIFT_RANGE = 0.0005, (0.01, 0.4)
#: Past this length, the bar rises as the length itself does.
_HUGE_LIST = 25_000
#: Units that are searched at a time, which bounds the memory.
_CHUNK = 20_000
#: A tie goes against a name whose label suits the context this much less than the other's.
_UNSUITED = 0.1


class Candidates(NamedTuple):
    """Matches that the sounds allow and that spare every name that is right."""

    text: SpokenText
    matches: Matches
    features: Features

    def where(self, rows: ndarray) -> "Candidates":
        features = {name: values[rows] for name, values in self.features.items()}
        return Candidates(self.text, self.matches.where(rows), features)


def find_candidates(
    texts: Sequence[str], owners: Sequence[int], names: NameList
) -> Iterator[Candidates]:
    """In the order of the texts, a part at a time. `owners` are the texts' own lists, or 0."""
    text, index = SpokenText.of(texts), names.sounds
    list_sizes = numpy.array([*map(names.size_for, owners)])
    owner_of = numpy.array(owners)[text.sources]
    units = numpy.flatnonzero(text.codes)
    chunks = [units[at : at + _CHUNK] for at in range(0, len(units), _CHUNK)]
    if not chunks:
        return

    def search(starts: ndarray, budget: Budget | None) -> Matches:
        return align(index.search(text, starts, owner_of[starts], budget), index, text)

    spelt = (search(starts, None) for starts in chunks)
    right = Matches(*map(numpy.concatenate, zip(*spelt, strict=True)))
    right = right.where(right.changed == 0)
    listed, known = _RightNames(right, text), numpy.zeros(len(index.starts), bool)
    known[right.name] = True
    evidence = TextEvidence(text, index, list_sizes, known)
    for starts in chunks:
        matches = search(starts, evidence.budget(starts))
        matches = matches.where((matches.changed > 0) & evidence.affords(matches))
        matches = matches.where(listed.spared_by(matches))
        if len(matches.start):
            long = list_sizes[text.sources[matches.start]] > LONG_LIST
            matches = best_fits(matches, long & known[matches.name])
            features = evidence.features(matches)
            features["holds_listed"] = listed.changed_by(matches)
            yield Candidates(text, matches, features)


def propose(
    texts: Sequence[str],
    owners: Sequence[int],
    names: NameList,
    judge: SpanJudge | None,
    threshold: float,
    scales: Scales | None = None,
) -> Iterator[Proposal]:
    """The repairs that score at least `threshold`. `scales` replace the fitted ones."""
    found = list(find_candidates(texts, owners, names))
    proposals = weigh_all(found, names, judge, threshold, scales or fitted_scales("tagger"))
    characters = sum(HAN_CHAR.subn("", text)[1] for text in texts)
    sizes = numpy.array([names.size_for(owners[proposal.source]) for proposal in proposals])
    scores = at_own_rate(numpy.array([proposal.score for proposal in proposals]), sizes, characters)
    for proposal, score in zip(proposals, scores.tolist(), strict=True):
        if score >= threshold:
            yield proposal._replace(score=score)


def weigh_all(
    found: Sequence[Candidates],
    names: NameList,
    judge: SpanJudge | None,
    threshold: float,
    scales: Scales,
) -> list[Proposal]:
    """In a long list, a name that is surely repaired once has its other matches weighed again."""
    weigh = partial(_weigh, names=names, judge=judge, threshold=threshold, scales=scales)
    first = [list(weigh(part)) for part in found]
    best = {proposal[:3]: proposal for pairs in first for _, proposal in pairs}
    sure = [
        [row for row, proposal in pairs if proposal.score >= SURE and _is_clear(proposal)]
        for pairs in first
    ]
    known = [
        name for part, rows in zip(found, sure, strict=True) for name in part.matches.name[rows]
    ]
    short = numpy.log(LONG_LIST)
    for part, rows in zip(found, sure, strict=True):
        sizes, stretches = part.features["list_size"], first_of_stretch(part.matches)
        untied = numpy.bincount(stretches)[stretches] == 1
        again = numpy.isin(part.matches.name, known) & (sizes > short) & untied
        again[rows] = False
        if again.any():
            shorter = part._replace(features=part.features | {"list_size": sizes.clip(max=short)})
            for _, proposal in weigh(shorter.where(again)):
                if proposal.score > best.setdefault(proposal[:3], proposal).score:
                    best[proposal[:3]] = proposal
    return list(best.values())


def _is_clear(proposal: Proposal) -> bool:
    return len({spelling.text for spelling in proposal.spellings}) == 1


def worth_asking(features: Features, scores: ndarray) -> ndarray:
    """Whether the text alone scores a match high enough to ask the tagger about it.

    The bar rises with the list, whose chance matches would otherwise take all the tagger's time.
    """
    size = numpy.exp(features["list_size"])
    bar = _SIFT * numpy.sqrt(size * (size / _HUGE_LIST).clip(min=1))
    return scores >= bar.clip(*_SIFT_RANGE)


def _weigh(
    found: Candidates, names: NameList, judge: SpanJudge | None, threshold: float, scales: Scales
) -> Iterator[tuple[int, Proposal]]:
    """A proposal for each stretch that passes the sift, with the row of its best match."""
    scores = fitted_scales("text")(found.features)
    rows = numpy.flatnonzero(worth_asking(found.features, scores) | (scores >= threshold))
    sifted, scores = found.where(rows), scores[rows]
    opinions: Sequence[Opinion | None] = [None] * len(rows)
    if judge and len(rows):
        features, opinions = consult(judge, sifted, names)
        scores = scales(features)
    stretches, done = first_of_stretch(found.matches), set()
    permitted = _allowed(sifted, opinions)
    for at in numpy.argsort(-scores, kind="stable").tolist():
        if permitted[at] and (first := stretches[rows[at]]) not in done:
            done.add(first)
            tied = found.matches.name[first : stretches.searchsorted(first, "right")]
            spellings = [names.chinese[name] for name in (sifted.matches.name[at], *tied)]
            place = found.text.locate(sifted.matches.start[at], sifted.matches.end[at])
            yield rows[at], Proposal(*place, float(scores[at]), _suited(spellings, opinions[at]))


def consult(judge: SpanJudge, found: Candidates, names: NameList) -> tuple[Features, list[Opinion]]:
    """All the features, and the tagger's opinion of each span as it was heard."""
    heard: list[Question] = []
    swapped: list[Question] = []
    labels = []
    for start, end, name in zip(*(column.tolist() for column in found.matches[:3]), strict=True):
        before, inside, after = found.text.excerpt(start, end)
        spelling = names.chinese[name]
        for questions, span in ((heard, inside), (swapped, spelling.text)):
            questions.append(Question(before + span + after, len(before), len(before + span)))
        labels.append(tagger_label(spelling.label))
    opinions = judge([*heard, *swapped])
    of_heard, of_swapped = opinions[: len(heard)], opinions[len(heard) :]
    return found.features | tagger_features(of_heard, of_swapped, labels), of_heard


def _allowed(found: Candidates, opinions: Sequence[Opinion | None]) -> ndarray:
    """A listed name is changed only where the tagger takes it for a part of a longer one.

    With 邓玉 and 邓郁松 on the list, 邓玉松 is the second, misheard.
    """
    whole = [bool(opinion and opinion.combined > max(opinion.inside, 0.5)) for opinion in opinions]
    return ~found.features["holds_listed"] | numpy.array(whole, bool)


def _suited(spellings: list[Spelling], opinion: Opinion | None) -> tuple[Spelling, ...]:
    """Labels can break a tie: after 打电话给, a person goes before a place."""
    if opinion is None:
        return tuple(spellings)
    fits = [label_fit(opinion, tagger_label(spelling.label)) for spelling in spellings]
    least = _UNSUITED * max(fits)
    return tuple(spelling for spelling, fit in zip(spellings, fits, strict=True) if fit >= least)


class _RightNames:
    """The listed names that stand in the text as they should."""

    def __init__(self, right: Matches, text: SpokenText) -> None:
        units, rows = ragged(right.start, right.end - right.start)
        #: By unit: how far the right names that hold it reach.
        self._from = numpy.full(len(text.codes), len(text.codes))
        self._to = numpy.zeros(len(text.codes), int)
        numpy.minimum.at(self._from, units, right.start[rows])
        numpy.maximum.at(self._to, units, right.end[rows])

    def changed_by(self, matches: Matches) -> ndarray:
        return self._reach(matches)[1] > 0

    def spared_by(self, matches: Matches) -> ndarray:
        """Whether each match changes no right name, or only one that is a mere part of it."""
        low, high = self._reach(matches)
        inside = (matches.start <= low) & (high <= matches.end)
        return inside & (high - low < matches.end - matches.start)

    def _reach(self, matches: Matches) -> tuple[ndarray, ndarray]:
        """The stretch of the right names that each match would change."""
        sizes = matches.change_end - matches.change_start
        units, _ = ragged(matches.change_start, sizes)
        firsts = sizes.cumsum() - sizes
        return (
            numpy.minimum.reduceat(self._from[units], firsts),
            numpy.maximum.reduceat(self._to[units], firsts),
        )
