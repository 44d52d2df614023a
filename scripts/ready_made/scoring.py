"""Exact-match F1 that leaves out what a corpus is unsure of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from spacy.language import Language
from spacy.scorer import PRFScore

from ncner_spacy.core.doc_entities import shown_entities
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.report.table import format_table, percent

from .labels import FINE, UNSURE


def score(found: Iterable[Iterable[Entity]], records: Sequence[Record]) -> PRFScore:
    """`found` has a model's entities for each record."""
    total = PRFScore()
    for record, given in zip(records, map(set, found), strict=True):
        gold = {span for span in record.spans or () if span.label != UNSURE}
        unsure = [span for span in record.spans or () if span.label == UNSURE]
        apart = {e for e in given if not any(s.start < e.end and e.start < s.end for s in unsure)}
        total.score_set(apart | (given & gold), gold)
    return total


def score_by_label(
    found: Sequence[Sequence[Entity]], records: Sequence[Record]
) -> dict[str, PRFScore]:
    """The score of each fine label."""

    def only(spans: Iterable[Entity] | None, *labels: str) -> tuple[Entity, ...]:
        return tuple(span for span in spans or () if span.label in labels)

    return {
        label: score(
            (only(spans, label) for spans in found),
            [replace(record, spans=only(record.spans, label, UNSURE)) for record in records],
        )
        for label in FINE
    }


def f1_table(scores: Mapping[str, PRFScore]) -> str:
    rows = [[label, one.tp + one.fn, percent(one.fscore)] for label, one in scores.items()]
    return format_table(["Label", "Mentions", "F1"], rows)


def score_pipeline(nlp: Language, records: Sequence[Record], labels: Mapping[str, str]) -> PRFScore:
    """`labels` renames the pipeline's labels, and those that it lacks are dropped."""
    docs = nlp.pipe(record.text for record in records)
    found = (
        [Entity(a, b, labels[x]) for a, b, x in shown_entities(d) if x in labels] for d in docs
    )
    return score(found, records)
