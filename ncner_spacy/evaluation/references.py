"""The annotated texts that a model is measured on."""

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from ..core.doc_records import as_record
from ..core.errors import InputError, InputWarning, locate
from ..core.labels import LabelMap, relabel
from ..core.records import Record

if TYPE_CHECKING:
    from spacy.tokens import Doc

Corpus: TypeAlias = "Iterable[Doc | Record]"


def annotated_records(corpus: Corpus, label_map: LabelMap | None = None) -> list[Record]:
    """The texts that are annotated, with their labels mapped. The others are reported."""
    records = list(map(as_record, corpus))
    if not records:
        raise InputError("The corpus has no texts.", remedy="Give one with annotated entities.")
    bare = [record for record in records if record.spans is None]
    if len(bare) == len(records):
        raise InputError(
            "no text is annotated.",
            records[0].path,
            remedy='Give each its entities, or "spans": [] where it has none.',
        )
    if bare:
        cause = (
            f"{len(bare):,} of {len(records):,} texts are not annotated and are left out. "
            'Write "spans": [] for a text that has no entities.'
        )
        warnings.warn(locate(cause, bare[0].path, bare[0].line), InputWarning, stacklevel=2)
    return [relabel(record, label_map) for record in records if record.spans is not None]


def mention_texts(records: Iterable[Record]) -> frozenset[str]:
    return frozenset(r.text[start:end] for r in records for start, end, _ in r.spans or ())
