"""Records as a file gives them, before their offsets are checked against their text."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ...core.errors import quote
from ...files.findings import Malformed
from ...files.json_text import expect, expect_offset


class Mark(NamedTuple):
    """A span in the file's own units, with the text that the file stores for it, if any."""

    start: int
    end: int
    label: str
    text: str | None = None
    line: int | None = None


@dataclass
class Draft:
    text: str
    marks: list[Mark] | None
    id: str | None = None
    tokens: tuple[tuple[int, int], ...] | None = None
    line: int | None = None
    #: Whether the format leaves it open that a browser counted the offsets in UTF-16 units.
    from_browser: bool = False


def make_mark(start: Any, end: Any, label: Any, text: Any = None) -> Mark:
    label = expect(label, str, "a span's label").strip()
    if not label:
        raise Malformed(f"the span from {quote(start)} to {quote(end)} has an empty label.")
    start, end = expect_offset(start, "a span's start"), expect_offset(end, "a span's end")
    return Mark(start, end, label, text if isinstance(text, str) and text else None)


def parse_mark(span: Any) -> Mark:
    """A span as [start, end, label], or as an object with those keys."""
    if isinstance(span, list) and len(span) in (3, 4):
        return make_mark(*span)
    if not isinstance(span, dict):
        raise Malformed(f"the span {quote(span)} is not a start, an end and a label.")
    span = fold_keys(span)
    return make_mark(
        span.get("start", span.get("start_offset")),
        span.get("end", span.get("end_offset")),
        span.get("label", span.get("type")),
        span.get("text"),
    )


def parse_id(value: Any) -> str | None:
    if isinstance(value, dict | list):
        raise Malformed(f"id should be a string or a number, and is {quote(value)}.")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return None if value is None else expect(str(value), str, "id")


def fold_keys(value: dict[str, Any]) -> dict[str, Any]:
    """Let `Text` stand for `text`, unless the object has both."""
    return {key.strip().lower(): item for key, item in value.items()} | value
