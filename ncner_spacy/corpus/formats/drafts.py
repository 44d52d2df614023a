"""Records as a file gives them, before their offsets are checked against their text."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core.errors import quote
from ...files.findings import Malformed
from ...files.json_text import expect, expect_offset

_MARK_KEYS = {"start": "start_offset", "end": "end_offset", "label": "type"}


class Mark(NamedTuple):
    """A span in the file's own units, with the text that the file stores for it, if any."""

    start: int
    end: int
    label: str
    text: str | None = None
    line: int | None = None
    #: The span's other keys.
    extra: Mapping[str, Any] | None = None


@dataclass
class Draft:
    text: str
    marks: list[Mark] | None
    id: str | None = None
    tokens: tuple[tuple[int, int], ...] | None = None
    line: int | None = None
    #: Whether the format leaves it open that a browser counted the offsets in UTF-16 units.
    from_browser: bool = False
    #: Whether the record itself says that they are.
    says_utf16: bool = False
    #: The record's other keys.
    extra: Mapping[str, Any] = field(default_factory=dict)
    #: Whether the record is one person's answer, and others with its id may be other people's.
    is_answer: bool = False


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
    keys = [key if key in span else other for key, other in _MARK_KEYS.items()]
    start, end, label = map(span.get, keys)
    mark = make_mark(start, end, label, span.get("text"))
    # The stored text is kept as a key, and brought up to date once the offsets are settled.
    extra = other_keys(span, [*keys, "text"]) | ({"text": mark.text} if mark.text else {})
    return mark._replace(extra=extra) if extra else mark


def parse_id(value: Any) -> str | None:
    if isinstance(value, dict | list):
        raise Malformed(f"id should be a string or a number, and is {quote(value)}.")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return None if value is None else expect(str(value), str, "id")


def other_keys(value: dict[str, Any], used: Collection[str]) -> dict[str, Any]:
    """What a reader has not used, as it was written: without the copies that `fold_keys` adds."""
    rest = {key: item for key, item in value.items() if _fold(key) not in used}
    copies = {_fold(key) for key in rest if _fold(key) != key and rest.get(_fold(key)) is rest[key]}
    return {key: item for key, item in rest.items() if key not in copies}


def _fold(key: str) -> str:
    return key.strip().lower()


def fold_keys(value: dict[str, Any]) -> dict[str, Any]:
    """Let `Text` stand for `text`, unless the object has both."""
    return {_fold(key): item for key, item in value.items()} | value
