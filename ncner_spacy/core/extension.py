"""Exact entities on a Doc: `doc._.ncner`, and the plain `user_data` behind it."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from .records import Entity

if TYPE_CHECKING:
    from spacy.tokens import Doc

DEFAULT_KEY = "ncner"

#: start, end, label, score, name_weight. Saved Docs hold these rows, so fields are only appended.
Row = tuple[int, int, str, float, float | None]


def _slot(key: str) -> str:
    return f"ncner:{key}"


def store_rows(doc: "Doc", rows: Iterable[Row], key: str = DEFAULT_KEY) -> None:
    doc.user_data[_slot(key)] = [tuple(row) for row in rows]


def read_spans(doc: "Doc", key: str = DEFAULT_KEY) -> list[dict[str, Any]]:
    """The value of `doc._.ncner`."""
    rows = doc.user_data.get(_slot(key))
    if not rows:
        return []
    text = doc.text
    return [
        {
            "start": start,
            "end": end,
            "label": label,
            "text": text[start:end],
            "score": score,
            "name_weight": name_weight,
        }
        for start, end, label, score, name_weight, *_ in rows
    ]


def has_rows(doc: "Doc", key: str = DEFAULT_KEY) -> bool:
    return _slot(key) in doc.user_data


def register_extension(key: str = DEFAULT_KEY) -> None:
    from spacy.tokens import Doc

    if not Doc.has_extension(key):
        Doc.set_extension(key, getter=partial(read_spans, key=key))


def predicted_entities(doc: "Doc", key: str = DEFAULT_KEY) -> list[Entity]:
    """What a pipeline found: `doc._.ncner` where the pipeline set it, otherwise `doc.ents`."""
    if has_rows(doc, key):
        return [Entity(*row[:3]) for row in doc.user_data[_slot(key)]]
    return [Entity(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]


def gold_entities(doc: "Doc", key: str = DEFAULT_KEY) -> list[Entity] | None:
    """A reference Doc's entities, nested ones included, or None where it is not annotated."""
    if key not in doc.spans and len(doc) and not doc.has_annotation("ENT_IOB"):
        return None
    spans = [*doc.spans.get(key, ()), *doc.ents]
    return sorted({Entity(span.start_char, span.end_char, span.label_) for span in spans})
