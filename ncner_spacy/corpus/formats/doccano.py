"""doccano's JSONL, in its forms with `label`, `labels`, `entities` and `annotations`."""

from collections.abc import Iterator
from typing import Any

from ...core.records import Record
from ...files.findings import Malformed, Source
from ...files.json_text import expect
from .drafts import Draft, other_keys, parse_id, parse_mark
from .offsets import utf16_offsets

SPAN_KEYS = ("entities", "label", "labels", "annotations")
#: Our import files say so where they count UTF-16 units, and doccano exports the key again.
UNIT_KEY = "offset_unit"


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
    meta = value["meta"] if isinstance(value.get("meta"), dict) else {}
    yield Draft(
        text,
        marks,
        parse_id(value.get("id")),
        line=line,
        from_browser=True,
        says_utf16=value.get(UNIT_KEY, meta.get(UNIT_KEY)) == "utf-16",
        extra=other_keys(value, ["text" if "text" in value else "data", *_own_keys(value)]),
        is_answer=type(value.get("id")) is int,
    )


def _own_keys(value: dict[str, Any]) -> list[str]:
    return ["id", "text", UNIT_KEY, *(key for key in SPAN_KEYS if is_span_list(value, key))]


def is_span_list(value: dict[str, Any], key: str) -> bool:
    """Whether the key holds spans, or none, and not the classes of the whole text."""
    items = value.get(key)
    return isinstance(items, list) and (not items or any(isinstance(i, list | dict) for i in items))


def doccano_extra(record: Record) -> dict[str, Any]:
    """The record's other keys that would not be taken for its text or its spans."""
    extra = dict(record.extra)
    return other_keys(extra, ["label", "spans", *_own_keys(extra)])


def to_doccano(record: Record) -> dict[str, Any]:
    """Return a record as one line of a file for doccano's JSONL import.

    Offsets count UTF-16 units, as doccano's editor does. Where that matters, the line says so with
    `"offset_unit": "utf-16"`. The record's other keys become doccano's metadata.
    """
    value: dict[str, Any] = {} if record.id is None else {"id": record.id}
    value["text"] = record.text
    units = utf16_offsets(record.text)
    if record.spans is not None:
        value["label"] = [
            [units[start], units[end], label] if units else [start, end, label]
            for start, end, label in record.spans
        ]
    return value | ({UNIT_KEY: "utf-16"} if units else {}) | doccano_extra(record)
