"""A Doc as a record."""

import json
from typing import TYPE_CHECKING, Any

from .doc_entities import gold_entities, unknown_ranges
from .records import Entity, Record

if TYPE_CHECKING:
    from spacy.tokens import Doc

#: Where `user_data` keeps a record's other keys, and its spans', as JSON.
EXTRA_SLOT = "ncner_extra"


def to_record(doc: "Doc", path: str | None = None, line: int | None = None) -> Record:
    """Read a Doc as it stands, corrections included.

    doc: Its entities are `doc.ents`, with the exact offsets and the nested spans that the component
        or `to_docs` left beside them. Its id is `doc.user_data["id"]`.
    path, line: Where the Doc came from, for messages.
    Returns a Record, whose `spans` is None where the Doc is not annotated.
    """
    text, spans, name = _essentials(doc)
    extra, span_extra = _extras(doc)
    return Record(
        text,
        spans,
        name,
        None if len(doc) == len(text) else tuple((t.idx, t.idx + len(t)) for t in doc),
        path,
        line,
        extra=extra,
        span_extra={entity: span_extra[entity] for entity in spans or () if entity in span_extra},
        unknown=() if spans is None else tuple(unknown_ranges(doc, spans)),
    )


def as_record(item: "Doc | Record") -> Record:
    return item if isinstance(item, Record) else to_record(item)


def as_bare_record(item: "Doc | Record") -> Record:
    """As `as_record`, but of a Doc only the text, the entities and the id, which is quicker."""
    return item if isinstance(item, Record) else Record(*_essentials(item))


def _essentials(doc: "Doc") -> tuple[str, tuple[Entity, ...] | None, str | None]:
    if not hasattr(doc, "user_data"):
        raise TypeError(f"Expected Doc objects with gold entities, not {type(doc).__name__}.")
    spans, name = gold_entities(doc), doc.user_data.get("id")
    return doc.text, None if spans is None else tuple(spans), None if name is None else str(name)


def _extras(doc: "Doc") -> tuple[dict[str, Any], dict[Entity, dict[str, Any]]]:
    extra, saved = (
        json.loads(doc.user_data[EXTRA_SLOT]) if EXTRA_SLOT in doc.user_data else ({}, [])
    )
    span_extra = {Entity(*entity): keys for entity, keys in saved}
    for span in doc.ents:
        if span.kb_id:
            entity = Entity(span.start_char, span.end_char, span.label_)
            span_extra.setdefault(entity, {})["kb_id"] = span.kb_id_
    return extra, span_extra
