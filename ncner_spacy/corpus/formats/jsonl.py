"""The project's own record: {"id": ..., "text": ..., "spans": [{"start", "end", "label"}]}."""

from collections.abc import Iterator
from typing import Any

from ...core.records import Record
from ...files.findings import Source
from ...files.json_text import expect
from .drafts import Draft, other_keys, parse_id, parse_mark

OWN_KEYS = ("id", "text", "spans")


def read_jsonl(value: dict[str, Any], source: Source, line: int | None) -> Iterator[Draft]:
    text = expect(value.get("text"), str, '"text"')
    spans = value.get("spans")
    marks = None if spans is None else [parse_mark(s) for s in expect(spans, list, '"spans"')]
    yield Draft(
        text, marks, parse_id(value.get("id")), line=line, extra=other_keys(value, OWN_KEYS)
    )


def to_jsonl(record: Record) -> dict[str, Any]:
    value: dict[str, Any] = {} if record.id is None else {"id": record.id}
    value["text"] = record.text
    if record.spans is not None:
        value["spans"] = [
            {**span._asdict(), **other_keys(dict(record.span_extra.get(span, {})), span._fields)}
            for span in record.spans
        ]
    return value | other_keys(dict(record.extra), OWN_KEYS)
