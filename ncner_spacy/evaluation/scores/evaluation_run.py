"""Score any spaCy pipeline against annotated texts."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING

from ...core.labels import LabelMap
from ...core.records import Record
from ...models.label_agreement import declared_labels, warn_unmet
from ...models.predictions import Found, Predictions, pipeline_name, predict
from ..references import Corpus, annotated_records, mention_texts
from .calibration import Scored, calibrate, threshold_curve
from .evaluation_result import Evaluation
from .match_counts import MatchCounts, RecallCounts
from .mistakes import Confusion, confusion_of, find_mistakes
from .speech import strip_writing

if TYPE_CHECKING:
    from spacy.language import Language


def evaluate(
    nlp: "Language",
    docs: Corpus,
    *,
    name: str | None = None,
    label_map: LabelMap | None = None,
    as_speech: bool = False,
    train: "Corpus | None" = None,
    keep_tokens: bool = False,
    progress: bool = False,
) -> Evaluation:
    """Run any pipeline on annotated texts, and score what it finds. No Doc is changed.

    docs: Reference Docs or records. Those that are not annotated are left out, with a warning.
    name: What reports call the model. By default, the pipeline's own name.
    label_map: Renames labels on both sides, and drops those that it maps to "".
    as_speech: Strip case and punctuation first.
    train: The model's training data, for recall on the mentions that it never saw.
    keep_tokens: Give the model the references' own tokens, where the text is not Chinese.
    progress: Show a bar where stderr is a terminal.
    Returns an Evaluation.
    """

    def prepare(corpus: Corpus) -> list[Record]:
        records = annotated_records(corpus, label_map)
        return strip_writing(records) if as_speech else records

    records = prepare(docs)
    known = None if train is None else mention_texts(prepare(train))
    found = predict(nlp, records, label_map=label_map, keep_tokens=keep_tokens, progress=progress)
    result = _score(name or pipeline_name(nlp), records, found, known)
    given = {label for label, counts in result.labels.items() if counts.predicted}
    gold = {label for label, counts in result.labels.items() if counts.gold}
    model = declared_labels(nlp, label_map) | given
    warn_unmet(result.name, model=model, corpus=gold, extra=given - gold, label_map=label_map)
    return result


def _score(
    name: str, records: Sequence[Record], predictions: Predictions, known: Set[str] | None
) -> Evaluation:
    pairs = list(zip(records, predictions.kept, strict=True))
    hits = [[entity for entity in record.spans or () if entity in found] for record, found in pairs]
    mistakes = tuple(mistake for pair in pairs for mistake in find_mistakes(*pair))
    confusion = confusion_of((entity.label for text in hits for entity in text), mistakes)
    labels = _by_label(confusion)
    scored = _scored_by_label(records, predictions.candidates)
    pooled = [span for spans in scored.values() for span in spans]
    gold = Counter({label: counts.gold for label, counts in labels.items()})
    seen, unseen = (None, None) if known is None else _recall_by_novelty(pairs, known)
    return Evaluation(
        name=name,
        labels=labels,
        confusion=confusion,
        mistakes=mistakes,
        seen=seen,
        unseen=unseen,
        curve=threshold_curve(pooled, gold.total()) if pooled else {},
        label_curves={label: threshold_curve(scored[label], gold[label]) for label in scored},
        calibration=calibrate(pooled),
        records=tuple(records),
        per_text=tuple(
            MatchCounts(len(correct), len(found), len(record.spans or ()))
            for correct, (record, found) in zip(hits, pairs, strict=True)
        ),
    )


def _by_label(confusion: Confusion) -> dict[str, MatchCounts]:
    labels: dict[str, MatchCounts] = defaultdict(MatchCounts)
    for (gold, predicted), count in confusion.items():
        if gold is not None:
            labels[gold] += MatchCounts(correct=count * (gold == predicted), gold=count)
        if predicted is not None:
            labels[predicted] += MatchCounts(predicted=count)
    return dict(sorted(labels.items()))


def _scored_by_label(
    records: Sequence[Record], candidates: Sequence[Found]
) -> dict[str, list[Scored]]:
    scored = defaultdict(list)
    for record, found in zip(records, candidates, strict=True):
        gold = set(record.spans or ())
        for entity, score in found.items():
            scored[entity.label].append(Scored(score, entity in gold))
    has_scores = any(span.score is not None for spans in scored.values() for span in spans)
    return dict(sorted(scored.items())) if has_scores else {}


def _recall_by_novelty(
    pairs: Sequence[tuple[Record, Found]], known: Set[str]
) -> tuple[RecallCounts, RecallCounts]:
    outcomes: dict[bool, list[bool]] = {True: [], False: []}
    for record, found in pairs:
        for entity in record.spans or ():
            outcomes[record.text[entity.start : entity.end] in known].append(entity in found)
    seen, unseen = (RecallCounts(sum(hits), len(hits)) for hits in outcomes.values())
    return seen, unseen
