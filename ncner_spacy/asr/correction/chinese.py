"""Propose repairs for names in Chinese characters.

The text alone sifts the matches, and the tagger is asked only about those that remain.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ...core.han import HAN_CHAR
from .matches import Matches, align, best_fits, first_of_stretch
from .names import NameList, tagger_label
from .priors import at_own_rate, is_known
from .proposals import Proposal, Spelling
from .spoken_text import SpokenText, ragged
from .tagger_evidence import Opinion, Question, SpanJudge, label_fit, tagger_features
from .text_evidence import Features, TextEvidence
from .weighing import Scales, fitted_scales

#: The sift's bar is this times the root of the list's length: 0.01 for 400 names.
_SIFT, _SIFT_RANGE = 0.0005, (0.01, 0.2)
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
    evidence = TextEvidence(text, index, list_sizes)
    owner_of = numpy.array(owners)[text.sources]
    units = numpy.flatnonzero(text.codes)
    right, parts = [], []
    for at in range(0, len(units), _CHUNK):
        starts = units[at : at + _CHUNK]
        hits = index.search(text, starts, owner_of[starts], evidence.budgets(starts))
        matches = align(hits, index, text)
        right.append(matches.where(matches.changed == 0))
        matches = matches.where(matches.cost <= evidence.budget(matches.start, matches.end))
        parts.append(matches.where(matches.changed > 0))
    if not parts:
        return
    listed = _RightNames(Matches(*map(numpy.concatenate, zip(*right, strict=True))), text)
    for matches in parts:
        matches = matches.where(listed.spared_by(matches))
        if len(matches.start):
            sizes = list_sizes[text.sources[matches.start]]
            matches = best_fits(matches, is_known(sizes, matches.name, listed.rows))
            features = evidence.features(matches, listed.rows)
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
    proposals = [
        proposal
        for found in find_candidates(texts, owners, names)
        for proposal in _weigh(found, names, judge, threshold, scales or fitted_scales("tagger"))
    ]
    characters = sum(HAN_CHAR.subn("", text)[1] for text in texts)
    scores = at_own_rate(numpy.array([proposal.score for proposal in proposals]), characters)
    for proposal, score in zip(proposals, scores.tolist(), strict=True):
        if score >= threshold:
            yield proposal._replace(score=score)


def worth_asking(features: Features, scores: ndarray) -> ndarray:
    """Whether the text alone scores a match high enough to ask the tagger about it.

    The bar rises with the list, whose chance matches would otherwise take all the tagger's time.
    """
    return scores >= (_SIFT * numpy.exp(features["list_size"] / 2)).clip(*_SIFT_RANGE)


def _weigh(
    found: Candidates, names: NameList, judge: SpanJudge | None, threshold: float, scales: Scales
) -> Iterator[Proposal]:
    """A proposal for each stretch that passes the sift."""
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
            yield Proposal(*place, float(scores[at]), _suited(spellings, opinions[at]))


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
        self.rows = right.name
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
