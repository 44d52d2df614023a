"""doccano's JSONL, in its forms with `label`, `labels`, `entities` and `annotations`."""

from collections.abc import Iterator
from typing import Any

from ...core.records import Record
from ...files.findings import Malformed, Source
from ...files.json_text import expect
from .drafts import Draft, parse_id, parse_mark

SPAN_KEYS = ("entities", "label", "labels", "annotations")


def read_doccano(value: dict[str, Any], source: Source, line: int | None) -> Iterator[Draft]:
    text = expect(value.get("text", value.get("data")), str, '"text"')
    lists = [expect(value[key], list, f'"{key}"') for key in SPAN_KEYS if is_span_list(value, key)]
    if not lists and any(value.get(key) for key in SPAN_KEYS):
        cause = "the record's labels have no offsets, as in a project that classifies whole texts."
        raise Malformed(cause, "Export a sequence labelling project")
    spans = [span for spans in lists for span in spans]
    if any(isinstance(span, dict) and type(span.get("label")) is int for span in spans):
        cause = "a span's label is a number from doccano's database."
        raise Malformed(cause, "Export as JSONL(TextLabel), which has the labels' names")
    marks = [parse_mark(span) for span in spans] if lists else None
    yield Draft(text, marks, parse_id(value.get("id")), line=line, from_browser=True)


def is_span_list(value: dict[str, Any], key: str) -> bool:
    """Whether the key holds spans, or none, and not the classes of the whole text."""
    items = value.get(key)
    return isinstance(items, list) and (not items or any(isinstance(i, list | dict) for i in items))


def to_doccano(record: Record) -> dict[str, Any]:
    """One line of a file for doccano's JSONL import."""
    value: dict[str, Any] = {} if record.id is None else {"id": record.id}
    value["text"] = record.text
    if record.spans is not None:
        value["label"] = [list(span) for span in record.spans]
    return value
