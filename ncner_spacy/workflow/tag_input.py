"""What `ncner tag` reads: a text on each line, JSON Lines, or a JSON array."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import InputError, locate, quote
from ..corpus.formats.drafts import fold_keys, parse_id
from ..files.column_names import list_names
from ..files.findings import Malformed, Source, announce, warn
from ..files.json_text import JSON_SUFFIXES, expect, json_values, parse_json
from ..files.streaming import Line, read_lines
from ..files.table_writing import unique_names

_FORMATS = ("text", "jsonl", "json")
_RECORD = re.compile(r"""[\s\ufeff]*\{\s*["']""")
_TEXT_KEY = re.compile(r'(?:^|[{,])\s*+"text"\s*:')
#: The first line of an array, or of an object of several lines. `[笑]` and `{名字}` are text.
_DOCUMENT = re.compile(
    r"""\s* (?: \[ \s* \]? \s* $                   # [ alone, or []
            | \[ \s* [\[{] \s* (?: " | $ )        # [{"text": …
            | \[ \s* " .* [\],] \s* $             # ["孙磊", …]
            | \{ (?: \s* " .* [\[{] )? \s* $ )    # { alone, or {"meta": {
    """,
    re.VERBOSE,
)


class Entry(NamedTuple):
    """One text to tag."""

    #: The line that it starts on.
    number: int
    #: Its `id`, its `text` and its other keys. The text is empty where there is an error.
    record: dict[str, Any]
    error: InputError | None = None
    #: The file that it is in, where the input is a folder.
    path: str | None = None


def input_name(path: str) -> str:
    return "stdin" if path == "-" else path


def read_entries(
    path: str, format: str | None, encoding: str | None, key: str = "text"
) -> Iterator[Entry]:
    """Stream the texts of a file, or of stdin for `-`. Only a JSON array is read whole.

    key: The key of a JSON record that holds its text.
    """
    if format not in (None, *_FORMATS):
        raise InputError(
            f"{format!r} is not a format that can be tagged.", remedy="Use text, jsonl or table."
        )
    is_json = Path(path).suffix.lower() in JSON_SUFFIXES if format is None else format != "text"
    lines = read_lines(path, encoding)
    if format == "text":
        return map(_text_entry, lines)
    return _detected(lines, input_name(path), is_json, key)


def _detected(lines: Iterator[Line], name: str, is_json: bool, key: str) -> Iterator[Entry]:
    """The first line that holds anything decides."""
    head: list[Line] = []
    for line in lines:
        head.append(line)
        if line.text.strip():
            break
    first, lines = head[-1].text if head else "", chain(head, lines)
    if _DOCUMENT.match(first):
        yield from _document(lines, name, key)
    elif is_json or _RECORD.match(first):
        yield from (
            _json_line(line, name, key) for line in lines if line.error or line.text.strip()
        )
    else:
        yield from _texts(lines, name)


def _text_entry(line: Line) -> Entry:
    return Entry(line.number, {"id": str(line.number), "text": line.text}, line.error)


def _texts(lines: Iterable[Line], name: str) -> Iterator[Entry]:
    warned = False
    for line in lines:
        if not warned and (warned := bool(_TEXT_KEY.search(line.text))):
            cause = "this line looks like JSON, but the first does not, so all are tagged as text."
            warn(locate(f"{cause} Choose with --format.", name, line.number))
        yield _text_entry(line)


def _json_line(line: Line, name: str, key: str) -> Entry:
    if line.error:
        return _text_entry(line)
    try:
        return Entry(line.number, _record(parse_json(line.text), line.number, key))
    except Malformed as fault:
        return Entry(line.number, {"text": ""}, fault.error(name, line.number))


def _document(lines: Iterable[Line], name: str, key: str) -> Iterator[Entry]:
    texts = []
    for line in lines:
        if line.error:
            raise line.error
        texts.append(line.text)
    source = Source(name, has_options=False)
    try:
        values = list(json_values("\n".join(texts), source))
        announce(source.findings)
    except InputError as error:
        remedy = f"{error.remedy} If the file is plain text, pass --format text."
        raise InputError(error.cause, name, error.line, remedy=remedy) from None
    for position, (number, value) in enumerate(values, 1):
        try:
            yield Entry(
                number, _record({key: value} if type(value) is str else value, position, key)
            )
        except Malformed as fault:
            cause = f"in item {position:,}, {fault.cause}"
            yield Entry(number, {"text": ""}, Malformed(cause, fault.fix).error(name, number))


def _record(value: Any, position: int, key: str) -> dict[str, Any]:
    """A record keeps its other keys, and its id as it was written."""
    folded = fold_keys(expect(value, dict, "a record"))
    if key != "text" and key not in folded:
        raise Malformed(f"there is no key {quote(key)}.", f"The keys are {list_names(value)}")
    text = expect(folded.get(key), str, f'"{key}"')
    parse_id(folded.get("id"))
    if key != "text":
        others = {name: item for name, item in value.items() if name != key}
        value = dict(zip(unique_names(others, taken=["text"]), others.values(), strict=True))
    return {"id": folded.get("id", str(position)), "text": text, **value}
