"""Score one system after another, with the work on the reference done once."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import zip_longest
from operator import is_

from ...core.errors import InputError
from ...core.labels import LabelMap, apply_label_map
from ...core.records import Entity, Record
from ...corpus.docs import check_spans
from ...files.findings import warn
from ..normalisation.normaliser import Normaliser
from ..transcript_tagger import Tagger
from .asr_result import SystemScore
from .biasing import Hotwords
from .groups import Grouping
from .pairing import Pairing, listed
from .protocols import OUTSIDE
from .sides import Side, make_side
from .speakers import check_speakers, pair_speakers, split_speakers
from .utterances import UtteranceScore, score_utterance
from .weights import WordWeights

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
        return self._sides(self.records, self.ids, "reference")

    @cached_property
    def _speakers(self) -> list[dict[str | None, Side]]:
        return self._speaker_sides(self.records, "reference")

    def _whole(self, hypotheses: Sequence[Record], name: str) -> Iterator[UtteranceScore]:
        pairs = zip(
            self.ids,
            self._references,
            self._sides(hypotheses, self.ids, name, self._references),
            strict=True,
        )
        for key, ours, theirs in pairs:
            yield score_utterance(key, ours, theirs, self.protocol, self.normalise)

    def _by_speaker(self, hypotheses: Sequence[Record], name: str) -> Iterator[UtteranceScore]:
        check_speakers(self.records, hypotheses, name)
        silence = self._side(_SILENCE, ())
        heard = self._speaker_sides(hypotheses, name)
        for key, ours, theirs in zip(self.ids, self._speakers, heard, strict=True):
            for (one, said), (other, side) in pair_speakers(ours, theirs, silence):
                score = score_utterance(key, said, side, self.protocol, self.normalise)
                yield score._replace(speakers=(one, other))

    def _speaker_sides(self, records: Sequence[Record], name: str) -> list[dict[str | None, Side]]:
        parts = list(map(split_speakers, records))
        ids = [key for key, speakers in zip(self.ids, parts, strict=True) for _ in speakers]
        sides = iter(self._sides([r for speakers in parts for r in speakers.values()], ids, name))
        return [{speaker: next(sides) for speaker in speakers} for speakers in parts]

    def _sides(
        self, records: Sequence[Record], ids: Sequence[str], name: str, said: Sequence[Side] = ()
    ) -> list[Side]:
        """`said` are the references. A hypothesis that equals its own shares its words."""
        bare = [record.text for record in records if record.spans is None]
        self.used_model |= any(map(str.strip, bare))
        found = iter(self.tagger.entities(bare))
        sides = [
            self._side(record, next(found) if record.spans is None else record.spans, reference)
            for record, reference in zip_longest(records, said)
        ]
        wordless = [
            f"{side.text[entity.start : entity.end]!r} in {key}"
            for key, side in zip(ids, sides, strict=True)
            for entity in side.wordless
        ]
        if wordless:
            warn(
                f"{name}: entities with no words once normalised, not counted: {listed(wordless)}."
            )
        return sides

    def _side(self, record: Record, entities: Sequence[Entity], said: Side | None = None) -> Side:
        if entities:
            check_spans(record)
            if self.label_map:
                entities = apply_label_map(entities, self.label_map)
            if any(entity[2] == OUTSIDE for entity in entities):
                cause = "O stands for words outside entities."
                remedy = "Rename or drop it: --label-map O="
                raise InputError(cause, record.path, record.line, remedy=remedy)
        choices = getattr(record, "choices", ())
        if said is None or said.text != record.text or said.choices != choices:
            return make_side(record.text, self.normalise(record.text, choices), entities, choices)
        if not (entities or said.mentions or said.wordless):
            return said
        return make_side(record.text, said.words, entities, choices)
