"""JSON values with their line numbers, from JSON Lines, an array, or objects in a row."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..core.errors import quote
from .findings import Malformed, Source
from .lines import LINE_END, MAX_DEPTH, split_lines

#: How the names of JSON files end.
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[\[\]{}]")
_SPACE = re.compile(r"[\s\ufeff]*")
_ARRAY = re.compile(r"\s*\[\s*[\[\]{]")
_ONE_LINE = re.compile(r'[ \t\ufeff]*(\{.*\}|\[".*\}\])[ \t,]*$')
_SURROGATE = re.compile("[\ud800-\udfff]")
#: Some readers of JSON Lines end a line at the first three, and UTF-8 cannot hold the rest.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
_TITLE_LINES = 5
_TYPE_NAMES: dict[type, str] = {str: "a string", list: "a list", dict: "an object"}


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        seen: set[str] = set()
        for key, item in pairs:
            if key in seen or item != value[key]:
                raise Malformed(f"the key {quote(key)} comes twice in one object.", "Keep one")
            seen.add(key)
    return value


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, strict=False)


def parse_json(line: str) -> Any:
    """The one value on a line."""
    check_depth(line)
    line = line.strip().removeprefix("\ufeff").removesuffix(",")
    try:
        return _DECODER.decode(line)
    except ValueError as error:
        raise _invalid(error) from None


def json_line(value: Any) -> str:
    """A value as one line, with Chinese as it is."""
    line = json.dumps(value, ensure_ascii=False)
    return _UNSAFE.sub(lambda char: f"\\u{ord(char[0]):04x}", line)


def json_values(text: str, source: Source) -> Iterator[tuple[int, Any]]:
    if _ARRAY.match(text):
        yield from _document(text, source)
        return
    lines = split_lines(text, source.path)
    first = next((i for i, line in enumerate(lines) if line.lstrip().startswith("{")), 0)
    if lines[first].rstrip().endswith(("{", "[")) or not any(map(_ONE_LINE.match, lines[:50])):
        yield from _document(text, source)
        return
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if number <= first <= _TITLE_LINES and "}" not in line:
            remedy = "It is left out as a title."
            source.warn("title", f"{quote(line)} is not JSON.", remedy, number)
            continue
        try:
            yield number, parse_json(line)
        except Malformed as fault:
            fault.report(source, number)


def _document(text: str, source: Source) -> Iterator[tuple[int, Any]]:
    """The items of an array, or objects that take several lines each."""
    line, counted = 1, 0
    try:
        check_depth(text)
        position = _skip(text, 0)
        in_array = text.startswith("[", position)
        position = _skip(text, position + in_array)
        while position < len(text):
            line += len(LINE_END.findall(text, counted, position))
            counted = position
            if in_array and text[position] == "]":
                in_array, position = False, _skip(text, position + 1)
                continue
            value, position = _DECODER.raw_decode(text, position)
            yield line, value
            position = _skip(text, position)
            position = _skip(text, position + text.startswith(",", position))
        if in_array:
            raise Malformed("the JSON array has no end, so the file was cut.", "Export it again")
    except ValueError as error:
        raise _invalid(error).error(source.path, getattr(error, "lineno", line)) from None
    except Malformed as fault:
        raise fault.error(source.path, line) from None


def _skip(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _invalid(error: ValueError) -> Malformed:
    if isinstance(error, json.JSONDecodeError):
        cause = f"this is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        return Malformed(cause, "Fix the line")
    return Malformed("a number is too long to be an offset.", "Fix the line")


def check_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    depth = 0
    for bracket in _BRACKET.finditer(_STRING.sub("", text)):
        depth = depth + 1 if bracket[0] in "[{" else max(depth - 1, 0)
        if depth > MAX_DEPTH:
            cause = f"the JSON is nested deeper than the limit of {MAX_DEPTH} levels."
            raise Malformed(cause, "Flatten it")


def expect(value: Any, kind: type, name: str) -> Any:
    """`value`, if it has the JSON type that the field `name` needs."""
    if not isinstance(value, kind):
        wanted = _TYPE_NAMES[kind]
        found = "missing" if value is None else quote(value)
        raise Malformed(f"{name} should be {wanted}, and is {found}.")
    if isinstance(value, str) and (half := _SURROGATE.search(value)):
        cause = f"{name} holds half of a UTF-16 pair, U+{ord(half[0]):04X}."
        raise Malformed(cause, "Restore or remove that character")
    return value


def expect_offset(value: Any, name: str) -> int:
    """A whole number, also where a spreadsheet has made "3" or 3.0 of it."""
    if isinstance(value, str) and re.fullmatch(r"\s*-?\d{1,18}\s*", value):
        return int(value.strip())
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return int(value)
    found = "missing" if value is None else quote(value)
    raise Malformed(f"{name} should be a whole number, and is {found}.")
