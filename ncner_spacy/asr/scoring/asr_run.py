"""Score recognisers' transcripts against a reference."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from ...core.doc_records import as_bare_record
from ...core.errors import InputError
from ...core.labels import LabelMap
from ...core.records import Record
from ...corpus import guess_language
from ...models.label_agreement import declared_labels, warn_unmet
from ...models.predictions import pipeline_name
from ..normalisation.normaliser import Normaliser, rate_name
from ..transcript_tagger import Tagger
from ..transcripts import Transcript
from .asr_result import AsrResult, SystemScore
from .biasing import Hotwords, warn_if_unspoken
from .groups import Grouping, Groups
from .pairing import Pairing, ReferenceIndex
from .protocols import OUTSIDE, PROTOCOLS
from .scorer import Scorer
from .speakers import overlapped_share, warn_of_overlap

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
        references.append(_as_pair(ours, key))
        hypotheses.append(_as_pair(theirs, key))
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
    drop_fillers: bool = False,
    fold_erhua: bool = False,
    equivalents: Iterable[Sequence[str]] = (),
    by_speaker: bool = False,
    groups: Groups | None = None,
) -> AsrResult:
    """Score each system's hypotheses against the references. No Doc is changed.

    Texts pair by id (`doc.user_data["id"]`), or in order where none has one.
    A text that is not annotated gets its entities from `nlp`: a pipeline, its name, or a Tagger.
    With `reference_entities="model"`, so does every reference.

    keywords: The hotwords, for `biasing` and KER, beside any that a reference has of its own.
        With none, KER counts the entities.
    drop_fillers, fold_erhua: Leave out um and 嗯; make the 儿 of 一点儿 optional.
    equivalents: Groups of phrases that count as equal, as `read_equivalents` gives them.
    by_speaker: Score each speaker against the hypothesis's speaker that fits best: cpWER.
    groups: Each id's group, or for several ways of grouping `{"accent": {id: group}}`.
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
        records = [replace(record, spans=None) for record in records]
    lang = lang or guess_language(records)
    normalise = Normaliser(lang, raw, drop_fillers, fold_erhua, _equivalents(equivalents))
    hotwords = Hotwords.of(keywords, dict(zip(index.ids, records, strict=True)), normalise)
    tagger = nlp if isinstance(nlp, Tagger) else Tagger(nlp)
    scorer = Scorer(
        records,
        index.ids,
        tagger=tagger,
        normalise=normalise,
        label_map=label_map,
        protocol=protocol,
        seed=seed,
        hotwords=hotwords,
        grouping=None if groups is None else Grouping(groups, index.ids, records, by_speaker),
        by_speaker=by_speaker,
    )
    scores = [scorer.score(name, pairing) for name, pairing in pairings.items()]
    warn_if_unspoken(scores[0].biasing)
    overlap = overlapped_share(records)
    if not by_speaker and any(score.edits for score in scores):
        warn_of_overlap(overlap)
    given = {record.spans is not None for record in records if record.text} or {True}
    baseline = None
    if scorer.used_model and True in given:
        unannotated: list[Record | None] = [replace(record, spans=None) for record in records]
        baseline = scorer.score(BASELINE, Pairing(unannotated, [], []))
        _warn_unmet_labels(baseline, tagger.nlp, label_map)
    return AsrResult(
        systems=scores,
        baseline=baseline,
        protocol=protocol,
        normaliser=normalise,
        rate_name="cp" * by_speaker + rate_name(scorer.weights.frequencies),
        reference_entities="mixed" if len(given) == 2 else "file" if True in given else "model",
        model=pipeline_name(tagger.nlp) if scorer.used_model else None,
        keywords=None if hotwords is None else hotwords.count,
        overlap=overlap,
    )


def _records(texts: Iterable[Text]) -> list[Record]:
    if isinstance(texts, str) or hasattr(texts, "vocab"):
        raise InputError("expected a list of texts, but got one text.", remedy="Put it in a list.")
    return [text if isinstance(text, Record) else _record(text) for text in texts]


def _record(text: Text) -> Record:
    return Record(text) if isinstance(text, str) else as_bare_record(text)


def _as_pair(record: Record, key: str) -> Record:
    """The record under an id that is all it takes to pair it."""
    if isinstance(record, Transcript):
        return replace(record, id=key, channel=None, named=True, other_ids=())
    return replace(record, id=key)


def _equivalents(groups: Iterable[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    listed = list(groups.items() if isinstance(groups, Mapping) else groups)
    if any(isinstance(group, str) or len(group) < 2 for group in listed):
        cause = "equivalents is a list of groups, each of two phrases or more."
        raise InputError(cause, remedy='Write it as [("Acme", "Akme")].')
    return tuple(map(tuple, listed))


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
