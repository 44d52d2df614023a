"""What became of hotwords: recall and precision, and the error rates inside and outside them."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from ...core.errors import InputError
from ...core.han import HAN_CHAR
from ...core.rates import ratio
from ...core.records import Record
from ...files.findings import warn
from ..normalisation.normaliser import Normaliser
from ..normalisation.wordings import Phrases
from ..normalisation.words import Wording
from .alignment import GAP
from .pairing import listed
from .utterances import UtteranceScore

_BOOSTED = re.compile(r"(.*\S)\s+-?[0-9]+(?:\.[0-9]+)?")


@dataclass(frozen=True)
class Biasing:
    """A system's hotwords. Each occurrence of a whole hotword counts once."""

    #: Occurrences in the reference, in the hypothesis, and at the same place in both.
    spoken: int
    heard: int
    hits: int
    #: Edits and reference words inside hotwords, and outside them.
    biased_edits: int
    biased_units: int
    unbiased_edits: int
    unbiased_units: int
    #: How often each hotword was missed, and was heard where no one said it. Commonest first.
    missed: Mapping[str, int] = field(repr=False)
    false_alarms: Mapping[str, int] = field(repr=False)

    @property
    def recall(self) -> float | None:
        return ratio(self.hits, self.spoken)

    @property
    def precision(self) -> float | None:
        return ratio(self.hits, self.heard)

    @property
    def f1(self) -> float | None:
        return ratio(2 * self.hits, self.spoken + self.heard)

    @property
    def biased_error_rate(self) -> float | None:
        """B-WER."""
        return ratio(self.biased_edits, self.biased_units)

    @property
    def unbiased_error_rate(self) -> float | None:
        """U-WER."""
        return ratio(self.unbiased_edits, self.unbiased_units)

    def to_dict(self) -> dict[str, Any]:
        rates = ("recall", "precision", "f1", "biased_error_rate", "unbiased_error_rate")
        return {**{rate: getattr(self, rate) for rate in rates}, **vars(self)}


class KeywordWords(NamedTuple):
    """The indices of an utterance's words that lie inside hotwords, on each side."""

    said: set[int]
    heard: set[int]


class _Occurrence(NamedTuple):
    keyword: str
    first: int
    last: int


class Hotwords:
    """The hotwords of every utterance: those of one list, and each reference's own."""

    def __init__(
        self, shared: Sequence[str], references: Mapping[str, Record], normalise: Normaliser
    ) -> None:
        self._references, self._normalise = references, normalise
        self._wordings = cache(self._wordings_of)
        #: The first keyword to be written in each way stands for them all.
        self._names: dict[Wording, str] = {}
        shared = self._without_boosts(shared)
        own = (word for r in references.values() for word in getattr(r, "hotwords", None) or ())
        every = dict.fromkeys([*shared, *own])
        if empty := [repr(keyword) for keyword in every if not self._wordings(keyword)]:
            warn(f"keywords with no words once normalised, not counted: {listed(empty)}.")
        self._shared = self._phrases(shared)
        #: How many distinct hotwords there are, distractors aside.
        self.count = len({self._name(keyword) for keyword in every if self._wordings(keyword)})

    @classmethod
    def of(
        cls, keywords: Iterable[str] | None, references: Mapping[str, Record], normalise: Normaliser
    ) -> "Hotwords | None":
        """None where no list is given and no reference has one."""
        if isinstance(keywords, str):
            raise InputError("keywords is a list of phrases.", remedy="Put a single one in a list.")
        lists = (getattr(record, "hotwords", None) for record in references.values())
        if keywords is None and all(own is None for own in lists):
            return None
        return cls(list(keywords or ()), references, normalise)

    def score(self, utterances: Sequence[UtteranceScore]) -> tuple[Biasing, list[KeywordWords]]:
        """A system's figures, and the words inside hotwords of each of its utterances."""
        missed: Counter[str] = Counter()
        false_alarms: Counter[str] = Counter()
        inside, hits, biased_edits = [], 0, 0
        for utterance in utterances:
            said, heard, words = self._find(utterance)
            right = Counter(_hits(said, heard, utterance))
            missed.update(Counter(found.keyword for found in said) - right)
            false_alarms.update(Counter(found.keyword for found in heard) - right)
            hits += right.total()
            alignment = utterance.alignment
            biased_edits += len(
                words.said.intersection([*alignment.substituted, *alignment.deleted])
            )
            biased_edits += len(words.heard.intersection(alignment.inserted))
            inside.append(words)
        biased_units = sum(len(words.said) for words in inside)
        biasing = Biasing(
            spoken=hits + missed.total(),
            heard=hits + false_alarms.total(),
            hits=hits,
            biased_edits=biased_edits,
            biased_units=biased_units,
            unbiased_edits=sum(u.alignment.edits for u in utterances) - biased_edits,
            unbiased_units=sum(len(u.reference.words.units) for u in utterances) - biased_units,
            missed=dict(missed.most_common()),
            false_alarms=dict(false_alarms.most_common()),
        )
        return biasing, inside

    def _without_boosts(self, keywords: Sequence[str]) -> Sequence[str]:
        """The 20 of `Quillon 20` is FunASR's boost, and the 11 of `Windows 11` is not.

        It is a boost after Chinese, or where every keyword has one, if no reference says it.
        """
        stems = {word: found[1] for word in keywords if (found := _BOOSTED.fullmatch(word))}
        if len(stems) < len(set(keywords)):
            stems = {word: stem for word, stem in stems.items() if HAN_CHAR.match(stem[-1])}
        if not stems:
            return keywords
        phrases = self._phrases(stems)
        texts = (self._normalise(record.text).units for record in self._references.values())
        if any(any(phrases.find(units)) for units in texts):
            return keywords
        warn(f"the number after these keywords is read as a boost: {listed(list(stems))}.")
        return [stems.get(word, word) for word in keywords]

    def _find(
        self, utterance: UtteranceScore
    ) -> tuple[list[_Occurrence], list[_Occurrence], KeywordWords]:
        """The hotwords on each side. Distractors count as hotwords, but their words do not."""
        record = self._references[utterance.id]
        lists = [self._shared, self._phrases(getattr(record, "hotwords", None) or ())]
        sides = utterance.reference.words.units, utterance.hypothesis.words.units
        found = [{o for phrases in lists for o in _occurrences(phrases, units)} for units in sides]
        words = KeywordWords(
            *({at for o in side for at in range(o.first, o.last)} for side in found)
        )
        # Lists of distractors are long, and nearly all of them are nowhere in the two texts.
        texts = f"{utterance.reference.text} {utterance.hypothesis.text}".lower()
        near = [
            word
            for word in getattr(record, "distractors", ())
            if not (word.isascii() and word.isalpha()) or word.lower() in texts
        ]
        if near:
            distractors = self._phrases(near)
            for side, units in zip(found, sides, strict=True):
                side.update(_occurrences(distractors, units))
        return _apart(found[0]), _apart(found[1]), words

    def _phrases(self, keywords: Iterable[str]) -> Phrases[str]:
        return Phrases({w: self._name(word) for word in keywords for w in self._wordings(word)})

    def _name(self, keyword: str) -> str:
        return self._names.setdefault(self._wordings(keyword)[0], keyword)

    def _wordings_of(self, keyword: str) -> list[Wording]:
        wordings = list(filter(None, self._normalise.wordings(keyword)))
        is_acronym = keyword.isascii() and keyword.isalpha() and keyword.isupper()
        return wordings + [tuple(keyword.lower())] * (is_acronym and not self._normalise.raw)


def warn_if_unspoken(biasing: Biasing | None) -> None:
    if biasing and not biasing.spoken:
        warn(
            "no keyword occurs in the reference, so recall and B-WER are undefined. Check the "
            "list: it takes one phrase on each line, and any boost after a tab."
        )


def _occurrences(phrases: Phrases[str], units: Sequence[str]) -> Iterator[_Occurrence]:
    return (_Occurrence(keyword, first, last) for first, last, keyword in phrases.find(units))


def _apart(found: Iterable[_Occurrence]) -> list[_Occurrence]:
    """By keyword and place. Two occurrences of one keyword that overlap count once."""
    kept: list[_Occurrence] = []
    for one in sorted(found):
        if not kept or kept[-1].keyword != one.keyword or kept[-1].last <= one.first:
            kept.append(one)
    return kept


def _hits(
    said: Sequence[_Occurrence], heard: Sequence[_Occurrence], utterance: UtteranceScore
) -> Iterator[str]:
    """The keyword of each occurrence that was heard in its place.

    Alignments that cost the same can set a right word beside its partner, so touching is enough.
    """
    if not said or not heard:
        return
    partners = utterance.alignment.to_hypothesis
    aligned = [index for index, partner in enumerate(partners) if partner != GAP]
    waiting = defaultdict(list)
    for other in reversed(heard):
        waiting[other.keyword].append(other)
    for keyword, first, last in said:
        before, after = bisect_left(aligned, first) - 1, bisect_left(aligned, last)
        low = partners[aligned[before]] if before >= 0 else 0
        high = (
            partners[aligned[after]]
            if after < len(aligned)
            else len(utterance.hypothesis.words.units)
        )
        others = waiting[keyword]
        while others and others[-1].last <= low:
            others.pop()
        if others and others[-1].first <= high:
            yield others.pop().keyword
