"""Exact-match F1 that leaves out what a corpus is unsure of."""

from collections.abc import Iterable, Mapping, Sequence

from spacy.language import Language
from spacy.scorer import PRFScore

from ncner_spacy.core.doc_entities import shown_entities
from ncner_spacy.core.records import Entity, Record

from .labels import UNSURE


def score(found: Iterable[Iterable[Entity]], records: Sequence[Record]) -> PRFScore:
    """`found` has a model's entities for each record."""
    total = PRFScore()
    for record, given in zip(records, map(set, found), strict=True):
        gold = {span for span in record.spans or () if span.label != UNSURE}
        unsure = [span for span in record.spans or () if span.label == UNSURE]
        apart = {e for e in given if not any(s.start < e.end and e.start < s.end for s in unsure)}
        total.score_set(apart | (given & gold), gold)
    return total


def score_pipeline(nlp: Language, records: Sequence[Record], labels: Mapping[str, str]) -> PRFScore:
    """`labels` renames the pipeline's labels, and those that it lacks are dropped."""
    docs = nlp.pipe(record.text for record in records)
    found = (
        [Entity(a, b, labels[x]) for a, b, x in shown_entities(d) if x in labels] for d in docs
    )
    return score(found, records)
