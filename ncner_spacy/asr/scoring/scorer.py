"""Score one system after another, with the work on the reference done once."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import compress
from operator import attrgetter, is_, itemgetter

from ...core.errors import InputError
from ...core.labels import LabelMap, apply_label_map
from ...core.records import Entity, Record
from ...corpus.docs import check_spans
from ...files.findings import warn
from ..normalisation.normaliser import Normaliser
from ..transcript_tagger import Tagger
from ..transcripts.transcript import Choice
from .asr_result import SystemScore
from .biasing import Hotwords
from .groups import Grouping
from .pairing import Pairing, listed
from .protocols import OUTSIDE
from .sides import Side, make_side
from .speakers import check_speakers, pair_speakers, split_speakers
from .utterances import UtteranceScore, score_utterance
from .weights import WordWeights

Entities = Sequence[Entity]
Choices = Sequence[Choice]

_LABEL, _WORDLESS = itemgetter(2), attrgetter("wordless")
_SILENCE = Record("", ())


@dataclass
class Scorer:
    records: Sequence[Record]
    ids: Sequence[str]
    _: KW_ONLY
    tagger: Tagger
    normalise: Normaliser
    label_map: LabelMap | None
    protocol: str
    seed: int
    hotwords: Hotwords | None
    grouping: Grouping | None
    by_speaker: bool
    #: Whether any text so far needed the tagger.
    used_model: bool = field(default=False, init=False)

    def score(self, name: str, pairing: Pairing) -> SystemScore:
        """One system's hypotheses, which are in the order of the references."""
        hypotheses = [record or _SILENCE for record in pairing.hypotheses]
        score_all = self._by_speaker if self.by_speaker else self._whole
        utterances = list(score_all(hypotheses, name))
        biasing, keywords = self.hotwords.score(utterances) if self.hotwords else (None, None)
        references = [utterance.reference for utterance in utterances]
        as_written = not self.by_speaker and all(map(is_, references, self._references))
        weights = self.weights if as_written else WordWeights(references)
        return SystemScore(
            name=name,
            missing=pairing.missing,
            extra=pairing.extra,
            weighted=weights.rates(utterances, keywords),
            protocol=self.protocol,
            seed=self.seed,
            utterances=utterances,
            biasing=biasing,
            groups=self.grouping.score(utterances, self.seed) if self.grouping else {},
        )

    @cached_property
    def weights(self) -> WordWeights:
        """Those of the reference's words as they are written."""
        if self.by_speaker:
            return WordWeights([side for sides in self._speakers for side in sides.values()])
        return WordWeights(self._references)

    @cached_property
    def _references(self) -> list[Side]:
        return _with_warning(self._sides(self.records, self._given), self.ids, "reference")

    @cached_property
    def _given(self) -> list[Entities]:
        return self._entities(self.records)

    @cached_property
    def _speakers(self) -> list[dict[str | None, Side]]:
        return self._speaker_sides(self.records, "reference")

    def _whole(self, hypotheses: Sequence[Record], name: str) -> Iterator[UtteranceScore]:
        pairs = zip(self.ids, self._references, self._hypotheses(hypotheses, name), strict=True)
        protocol, normalise = self.protocol, self.normalise
        for key, ours, theirs in pairs:
            yield score_utterance(key, ours, theirs, protocol, normalise)

    def _by_speaker(self, hypotheses: Sequence[Record], name: str) -> Iterator[UtteranceScore]:
        check_speakers(self.records, hypotheses, name)
        silence = Side("", self.normalise(""))
        heard = self._speaker_sides(hypotheses, name)
        for key, ours, theirs in zip(self.ids, self._speakers, heard, strict=True):
            for (one, said), (other, side) in pair_speakers(ours, theirs, silence):
                score = score_utterance(key, said, side, self.protocol, self.normalise)
                yield score._replace(speakers=(one, other))

    def _speaker_sides(self, records: Sequence[Record], name: str) -> list[dict[str | None, Side]]:
        parts = list(map(split_speakers, records))
        ids = [key for key, speakers in zip(self.ids, parts, strict=True) for _ in speakers]
        spoken = [record for speakers in parts for record in speakers.values()]
        sides = iter(_with_warning(self._sides(spoken, self._entities(spoken)), ids, name))
        return [{speaker: next(sides) for speaker in speakers} for speakers in parts]

    def _hypotheses(self, records: Sequence[Record], name: str) -> list[Side]:
        """A hypothesis that repeats its reference, with the same entities, shares its side."""
        entities = self._entities(records)
        texts, choices = _texts(records), _choices(records)
        new = [
            text != said.text or own != said.choices or found != given
            for said, given, text, own, found in zip(
                self._references, self._given, texts, choices, entities, strict=True
            )
        ]
        made = iter(self._sides(list(compress(records, new)), list(compress(entities, new))))
        sides = [next(made) if n else said for said, n in zip(self._references, new, strict=True)]
        return _with_warning(sides, self.ids, name)

    def _sides(self, records: Sequence[Record], entities: Sequence[Entities]) -> list[Side]:
        texts, choices = _texts(records), _choices(records)
        return list(map(make_side, texts, self.normalise.each(texts, choices), entities, choices))

    def _entities(self, records: Sequence[Record]) -> list[Entities]:
        """Each record's own or else the tagger's, under the label map."""
        bare = [record.text for record in records if record.spans is None]
        self.used_model |= any(map(str.strip, bare))
        found = iter(self.tagger.entities(bare))
        entities = [tuple(next(found)) if r.spans is None else r.spans for r in records]
        return [
            self._checked(record, own) if own else ()
            for record, own in zip(records, entities, strict=True)
        ]

    def _checked(self, record: Record, entities: Entities) -> Entities:
        check_spans(record)
        if self.label_map:
            entities = apply_label_map(entities, self.label_map)
        if OUTSIDE in map(_LABEL, entities):
            cause = "O stands for words outside entities."
            remedy = "Rename or drop it: --label-map O="
            raise InputError(cause, record.path, record.line, remedy=remedy)
        return entities


def _texts(records: Sequence[Record]) -> list[str]:
    return [record.text for record in records]


def _choices(records: Sequence[Record]) -> list[Choices]:
    return [getattr(record, "choices", ()) for record in records]


def _with_warning(sides: list[Side], ids: Sequence[str], name: str) -> list[Side]:
    """The sides, after a warning of any entities that have no words."""
    wordless = [
        f"{side.text[entity.start : entity.end]!r} in {key}"
        for key, side in compress(zip(ids, sides, strict=True), map(_WORDLESS, sides))
        for entity in side.wordless
    ]
    if wordless:
        warn(f"{name}: entities with no words once normalised, not counted: {listed(wordless)}.")
    return sides
