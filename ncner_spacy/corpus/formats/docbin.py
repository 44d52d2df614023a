"""spaCy's DocBin. A Doc's number in the file stands for its line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...core.doc_records import to_record
from ...core.errors import InputError, quote
from ...core.extension import DEFAULT_KEY
from ...core.records import Entity, Record
from ...files.findings import Source
from ..docs import to_docs

if TYPE_CHECKING:
    from spacy.tokens import Doc

#: What spaCy's span categoriser reads by default.
_SPANCAT_KEY = "sc"
_OWN_KEYS = (DEFAULT_KEY, f"{DEFAULT_KEY}_ignore")


def read_docbin(data: bytes, source: Source) -> Iterator[Record]:
    for number, doc in enumerate(_load(data, source), 1):
        record = to_record(doc, source.path, number)
        others = [key for key, group in doc.spans.items() if group and key not in _OWN_KEYS]
        if _SPANCAT_KEY in doc.spans and DEFAULT_KEY not in doc.spans:
            spans = {*_entities(doc, _SPANCAT_KEY), *(record.spans or ())}
            record = replace(record, spans=tuple(sorted(spans)))
        for key in others:
            if not set(_entities(doc, key)) <= set(record.spans or ()):
                cause = f"the spans in doc.spans[{quote(key)}] are not read."
                remedy = f"If they are entities, save them under {DEFAULT_KEY!r}."
                source.warn("unread-key", cause, remedy, number)
        if record.unknown:
            cause = "some tokens have no entity annotation, so they are neither learnt nor scored."
            source.warn("partial", cause, "Annotate the whole text.", number)
        if any(not e.label or e.start == e.end for e in record.spans or ()):
            cause = "a span is empty or has no label."
            source.fault("malformed", cause, "Fix the span", "leave it out", number)
            spans = {e for e in record.spans or () if e.label and e.start < e.end}
            record = replace(record, spans=tuple(sorted(spans)))
        yield record


def _entities(doc: "Doc", key: str) -> list[Entity]:
    return [Entity(span.start_char, span.end_char, span.label_) for span in doc.spans[key]]


def _load(data: bytes, source: Source) -> Iterator["Doc"]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    try:
        yield from DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab())
    except Exception as error:  # zlib, msgpack, NumPy and spaCy each have errors of their own
        cause = "this is not a whole spaCy DocBin."
        remedy = "Save it again, or check --format."
        raise InputError(cause, source.path, remedy=remedy) from error


def docbin_bytes(records: Sequence[Record], lang: str | None = None) -> bytes:
    from spacy.tokens import DocBin

    attributes = ["ORTH", "ENT_IOB", "ENT_TYPE"]
    if any(record.span_extra for record in records):
        attributes.append("ENT_KB_ID")
    # Packing user data costs as much for an empty dict as for a full one.
    has_data = any(r.id is not None or r.extra or r.span_extra for r in records)
    return DocBin(attributes, store_user_data=has_data, docs=to_docs(records, lang=lang)).to_bytes()
