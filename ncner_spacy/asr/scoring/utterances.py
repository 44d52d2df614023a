"""Score one pair: what became of each entity, what was heard in its place, and why."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from ...core.rates import ratio
from ..homophones import sound_alike
from ..normalisation.normaliser import Normaliser
from .alignment import GAP, Alignment, align, without_errors
from .lattice import best_wordings
from .protocols import PROTOCOLS, OutsideCounts, Verdict
from .sides import Mention, Side

_MOST_EXTRA_WORDS = 2


class EntityResult(NamedTuple):
    """A reference entity and its fate, or a hypothesis entity that has no partner."""

    id: str
    #: matched, substituted, lost, deleted, hypothesized or inserted
    outcome: str
    #: The reference's label, or the hypothesis's where there is no reference entity.
    label: str
    reference: Mention | None
    hypothesis: Mention | None
    #: The original text of each side at this place, whether or not it is an entity there.
    said: str
    heard: str
    #: Word edits inside the entity.
    edits: int
    #: Matched with equal words. None under the `tags` protocol.
    intact: bool | None
    #: Why it is not right: misheard, homophone or model. None where it is right.
    cause: str | None

    @property
    def survived(self) -> bool:
        """The recogniser got the entity's words right, whatever the NER model made of them."""
        return not self.edits or bool(self.intact)


class UtteranceScore(NamedTuple):
    """One aligned pair. Each side has the wording that fits the other best."""

    id: str
    reference: Side
    hypothesis: Side
    alignment: Alignment
    entities: Sequence[EntityResult]
    outside: OutsideCounts
    #: Where a recording is scored by speaker, the name on each side, or None for no one.
    speakers: tuple[str | None, str | None] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The id, any speakers, and the counts of word errors."""
        alignment, units = self.alignment, len(self.reference.words.units)
        edits = alignment.edits
        counts = {
            "id": self.id,
            "error_rate": ratio(edits, units),
            "edits": edits,
            "substitutions": len(alignment.substituted),
            "deletions": len(alignment.deleted),
            "insertions": len(alignment.inserted),
            "reference_units": units,
        }
        if self.speakers is None:
            return counts
        ours, theirs = self.speakers
        return {"id": self.id, "speaker": ours, "hypothesis_speaker": theirs, **counts}


class WordCounts(NamedTuple):
    """A number for each utterance."""

    substitutions: list[int]
    deletions: list[int]
    insertions: list[int]
    reference_units: list[int]


def count_words(utterances: Sequence[UtteranceScore]) -> WordCounts:
    """The word errors and the reference's words of each utterance."""
    kinds = ("alignment.substituted", "alignment.deleted", "alignment.inserted")
    paths = (*kinds, "reference.words.units")
    return WordCounts(*(list(map(len, map(attrgetter(path), utterances))) for path in paths))


def score_utterance(
    key: str, reference: Side, hypothesis: Side, protocol: str, normaliser: Normaliser
) -> UtteranceScore:
    """Align a pair in its closest wordings, and judge its entities by `protocol`."""
    if reference is hypothesis:
        return _flawless(key, reference, protocol)
    alignment = align(reference.words.units, hypothesis.words.units)
    if (normaliser.rewords or reference.choices or hypothesis.choices) and alignment.edits:
        reference, hypothesis, alignment = _reword(reference, hypothesis, alignment, normaliser)
    verdicts, outside = PROTOCOLS[protocol](reference, hypothesis, alignment)
    if not verdicts:
        return UtteranceScore(key, reference, hypothesis, alignment, (), outside)
    entities = [
        _explain(key, verdict, reference, hypothesis, alignment, protocol) for verdict in verdicts
    ]
    return UtteranceScore(key, reference, hypothesis, alignment, entities, outside)


def _flawless(key: str, side: Side, protocol: str) -> UtteranceScore:
    """The score of a hypothesis with the very text and entities of its reference."""
    text, words, mentions = side[:3]
    alignment, outside = _without_entities(len(words.units))
    if not mentions:
        return UtteranceScore(key, side, side, alignment, (), outside)
    outside = OutsideCounts(outside.matched - len(side.covered()), 0, 0, 0)
    intact = True if protocol == "words" else None
    entities = []
    for mention in mentions:
        first, last, label, start, end = mention
        said, heard = text[start:end], text[words.starts[first] : words.ends[last - 1]]
        entities.append(
            EntityResult(key, "matched", label, mention, mention, said, heard, 0, intact, None)
        )
    return UtteranceScore(key, side, side, alignment, entities, outside)


@lru_cache(maxsize=256)
def _without_entities(length: int) -> tuple[Alignment, OutsideCounts]:
    return without_errors(length), OutsideCounts(length, 0, 0, 0)


def _reword(
    ours: Side, theirs: Side, alignment: Alignment, normaliser: Normaliser
) -> tuple[Side, Side, Alignment]:
    forks = (
        normaliser.forks(ours.text, ours.words, ours.choices, is_reference=True),
        normaliser.forks(theirs.text, theirs.words, theirs.choices),
    )
    if not any(forks):
        return ours, theirs, alignment
    taken = best_wordings((ours.words.units, theirs.words.units), forks, alignment)
    ours, theirs = (
        side.with_words(side.words.reworded(wordings)) if wordings else side
        for side, wordings in zip((ours, theirs), taken, strict=True)
    )
    return ours, theirs, align(ours.words.units, theirs.words.units) if any(taken) else alignment


def _explain(
    key: str, verdict: Verdict, ours: Side, theirs: Side, alignment: Alignment, protocol: str
) -> EntityResult:
    outcome, mention, partner = verdict
    if mention:
        label, said = mention.label, ours.text[mention.start : mention.end]
        edits, heard, homophone = _across(mention, ours, theirs, alignment.to_hypothesis)
    elif partner:
        label, heard = partner.label, theirs.text[partner.start : partner.end]
        edits, said, homophone = _across(partner, theirs, ours, alignment.to_reference)
    right = outcome == "matched"
    intact = None
    if protocol == "words":
        right = intact = bool(
            right and mention and partner and ours.units_of(mention) == theirs.units_of(partner)
        )
    cause = None if right else "homophone" if homophone else "misheard" if edits else "model"
    return EntityResult(key, outcome, label, mention, partner, said, heard, edits, intact, cause)


def _across(
    mention: Mention, side: Side, other: Side, partners: Sequence[int]
) -> tuple[int, str, bool]:
    """The edits inside an entity, the other side's text there, and whether it is a homophone."""
    units, other_units = side.units_of(mention), other.words.units
    linked = partners[mention.first : mention.last]
    aligned = [index for index in linked if index != GAP] if GAP in linked else linked
    if not aligned:
        return len(units), "", False
    first, last = aligned[0], aligned[-1] + 1
    there = tuple(other_units[first:last])
    if there == units:
        return 0, other.text[other.words.starts[first] : other.words.ends[last - 1]], False
    wrong = [i == GAP or other_units[i] != unit for unit, i in zip(units, linked, strict=True)]
    edits = sum(wrong) + len(there) - len(aligned)
    # Extra words beside a misheard edge are part of the mishearing: Cleveland, "clean land".
    if wrong[0]:
        before = partners[mention.first - 1] if mention.first else -1
        if before != GAP or not mention.first:
            first = max(before + 1, first - _MOST_EXTRA_WORDS)
    if wrong[-1]:
        after = partners[mention.last] if mention.last < len(partners) else len(other_units)
        if after != GAP:
            last = min(after, last + _MOST_EXTRA_WORDS)
    text = other.text[other.words.starts[first] : other.words.ends[last - 1]]
    return edits, text, sound_alike(units, there)
