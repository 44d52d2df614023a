"""Exact-match F1 that leaves out what a corpus is unsure of."""

from collections.abc import Mapping, Sequence

from spacy.language import Language
from spacy.scorer import PRFScore

from ncner_spacy.core.doc_entities import shown_entities
from ncner_spacy.core.records import Entity, Record

from .conventions import UNSURE

LABELS = {label: label for label in ("PER", "LOC", "ORG")}


def score(nlp: Language, records: Sequence[Record], labels: Mapping[str, str] = LABELS) -> PRFScore:
    """`labels` renames the pipeline's labels, and those that it lacks are dropped."""
    total = PRFScore()
    for record, doc in zip(records, nlp.pipe(r.text for r in records), strict=True):
        gold = {span for span in record.spans or () if span.label != UNSURE}
        unsure = [span for span in record.spans or () if span.label == UNSURE]
        found = {Entity(a, b, labels[x]) for a, b, x in shown_entities(doc) if x in labels}
        apart = {e for e in found if not any(s.start < e.end and e.start < s.end for s in unsure)}
        total.score_set(apart | (found & gold), gold)
    return total
