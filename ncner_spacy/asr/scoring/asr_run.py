"""Score recognisers' transcripts against a reference."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ...core.doc_records import as_record
from ...core.errors import InputError, InputWarning
from ...core.labels import LabelMap, apply_label_map
from ...core.records import Entity, Record
from ...corpus import guess_language
from ...corpus.docs import check_spans
from ...models.label_agreement import declared_labels, warn_unmet
from ...models.predictions import pipeline_name
from ..normalisation.normaliser import Normaliser, rate_name
from ..transcript_tagger import Tagger
from .asr_result import AsrResult, SystemScore
from .pairing import Pairing, ReferenceIndex, listed
from .protocols import OUTSIDE, PROTOCOLS
from .sides import Side, make_side
from .utterances import score_utterance
from .weights import Keywords, WordWeights

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Text: TypeAlias = "Doc | Record | str"

BASELINE = "reference text"


def score_pairs(pairs: Iterable[tuple[Text, Text]], **options: Any) -> SystemScore:
    """Score one recogniser from (reference, hypothesis) pairs. The options are `score_asr`'s."""
    references, hypotheses = [], []
    for number, (reference, hypothesis) in enumerate(pairs, 1):
        ours, theirs = _record(reference), _record(hypothesis)
        key = str(number) if ours.id is None else ours.id
        references.append(Record(ours.text, ours.spans, key))
        hypotheses.append(Record(theirs.text, theirs.spans, key))
    return score_asr(references, {"hypothesis": hypotheses}, **options).systems[0]


def score_asr(
    references: Iterable[Text],
    systems: Mapping[str, Iterable[Text]],
    *,
    nlp: "Language | Tagger | str | None" = None,
    lang: str | None = None,
    protocol: str = "words",
    raw: bool = False,
    reference_entities: str = "file",
    label_map: LabelMap | None = None,
    keywords: Iterable[str] | None = None,
    seed: int = 0,
) -> AsrResult:
    """Score each system's hypotheses against the references. No Doc is changed.

    Texts pair by id (`doc.user_data["id"]`), or in order where none has one.
    A text that is not annotated gets its entities from `nlp`: a pipeline, its name, or a Tagger.
    With `reference_entities="model"`, so does every reference.
    `keywords` are the phrases that KER counts. By default they are the entities.
    """
    _check_choice("protocol", protocol, PROTOCOLS)
    _check_choice("reference_entities", reference_entities, ("file", "model"))
    _check_choice("lang", "zh" if lang is None else lang, ("zh", "en"))
    if not isinstance(systems, Mapping) or not systems:
        raise InputError('systems maps names to hypotheses, as in {"whisper": docs}.')
    index = ReferenceIndex(_records(references))
    pairings = {name: index.pair(_records(texts), name) for name, texts in systems.items()}
    records = index.references
    if reference_entities == "model":
        records = [Record(record.text, None, record.id) for record in records]
    normalise = Normaliser(lang or guess_language(records), raw)
    phrases = _keywords(keywords, normalise)
    tagger = nlp if isinstance(nlp, Tagger) else Tagger(nlp)
    scorer = _Scorer(records, index.ids, tagger, normalise, label_map, phrases, protocol, seed)
    scores = [scorer.score(name, pairing) for name, pairing in pairings.items()]
    given = {record.spans is not None for record in records if record.text} or {True}
    baseline = None
    if scorer.used_model and True in given:
        unannotated: list[Record | None] = [Record(record.text) for record in records]
        baseline = scorer.score(BASELINE, Pairing(unannotated, [], []))
        _warn_unmet_labels(baseline, tagger.nlp, label_map)
    return AsrResult(
        systems=scores,
        baseline=baseline,
        protocol=protocol,
        normaliser=normalise,
        rate_name=rate_name(scorer.weights.frequencies),
        reference_entities="mixed" if len(given) == 2 else "file" if True in given else "model",
        model=pipeline_name(tagger.nlp) if scorer.used_model else None,
        keywords=None if phrases.phrases is None else len(phrases.phrases),
    )


class _Scorer:
    """The work on the reference, done once for all systems."""

    def __init__(
        self,
        references: Sequence[Record],
        ids: Sequence[str],
        tagger: Tagger,
        normalise: Normaliser,
        label_map: LabelMap | None,
        keywords: Keywords,
        protocol: str,
        seed: int,
    ) -> None:
        self.ids, self.tagger, self.normalise, self.label_map = ids, tagger, normalise, label_map
        self.protocol, self.seed = protocol, seed
        self.used_model = False
        self.references = self._sides(references, "reference")
        self.weights = WordWeights(self.references, keywords)

    def score(self, name: str, pairing: Pairing) -> SystemScore:
        silence = Record("", ())
        hypotheses = self._sides([record or silence for record in pairing.hypotheses], name)
        utterances = [
            score_utterance(key, reference, hypothesis, self.protocol)
            for key, reference, hypothesis in zip(
                self.ids, self.references, hypotheses, strict=True
            )
        ]
        rates = self.weights.rates(utterances)
        return SystemScore(
            name, pairing.missing, pairing.extra, rates, self.protocol, self.seed, utterances
        )

    def _sides(self, records: Sequence[Record], name: str) -> list[Side]:
        bare = [record.text for record in records if record.spans is None]
        self.used_model |= any(map(str.strip, bare))
        found = iter(self.tagger.entities(bare))
        sides = [self._side(r, next(found) if r.spans is None else r.spans) for r in records]
        wordless = [
            f"{side.text[entity.start : entity.end]!r} in {key}"
            for key, side in zip(self.ids, sides, strict=True)
            for entity in side.wordless
        ]
        if wordless:
            message = f"{name}: entities with no words once normalised, not counted"
            warnings.warn(f"{message}: {listed(wordless)}.", InputWarning, stacklevel=4)
        return sides

    def _side(self, record: Record, entities: Sequence[Entity]) -> Side:
        if entities:
            check_spans(record)
            if self.label_map:
                entities = apply_label_map(entities, self.label_map)
            if any(entity[2] == OUTSIDE for entity in entities):
                cause = "O stands for words outside entities."
                remedy = "Rename or drop it: --label-map O="
                raise InputError(cause, record.path, record.line, remedy=remedy)
        return make_side(record.text, entities, self.normalise)


def _records(texts: Iterable[Text]) -> list[Record]:
    if isinstance(texts, str) or hasattr(texts, "vocab"):
        raise InputError("expected a list of texts, but got one text.", remedy="Put it in a list.")
    return [_record(text) for text in texts]


def _record(text: Text) -> Record:
    return Record(text) if isinstance(text, str) else as_record(text)


def _keywords(keywords: Iterable[str] | None, normalise: Normaliser) -> Keywords:
    if keywords is None:
        return Keywords()
    if isinstance(keywords, str):
        raise InputError("keywords is a list of phrases.", remedy="Put a single one in a list.")
    phrases = {keyword: normalise(keyword).units for keyword in keywords}
    if empty := [repr(keyword) for keyword, units in phrases.items() if not units]:
        message = f"keywords with no words once normalised, not counted: {listed(empty)}."
        warnings.warn(message, InputWarning, stacklevel=3)
    return Keywords(filter(None, phrases.values()))


def _warn_unmet_labels(baseline: SystemScore, nlp: "Language", label_map: LabelMap | None) -> None:
    gold = {label for label, counts in baseline.labels.items() if counts.total} - {OUTSIDE}
    given = {label for label, counts in baseline.labels.items() if counts.predicted}
    model = declared_labels(nlp, label_map) | given
    if model:
        name = pipeline_name(nlp)
        warn_unmet(name, model=model, corpus=gold, extra=given - gold, label_map=label_map)


def _check_choice(option: str, value: str, choices: Iterable[str]) -> None:
    if value not in choices:
        raise InputError(f"{option} is {' or '.join(choices)}, not {value!r}.")
