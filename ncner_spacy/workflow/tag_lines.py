"""Tag the lines of a file: plain text or JSONL in, a record out for each line."""

import json
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..corpus import Line, parse_record, read_lines
from .tagging import Job, tag_batches

_BATCH_LINES = 512
_BATCH_CHARS = 50_000


class TaggedLine(NamedTuple):
    record: dict[str, Any]
    confidence: float


class _Entry(NamedTuple):
    number: int
    record: dict[str, Any]
    error: InputError | None = None


def tag_lines(
    job: Job, path: str, *, format: str | None, encoding: str | None, processes: int
) -> Iterator[TaggedLine | InputError]:
    """A result for each line, in order. A line that cannot be tagged gives its error."""
    if format not in (None, "text", "jsonl"):
        raise InputError(
            f"{format!r} is not a format that can be tagged.", remedy="Use text or jsonl."
        )
    name = "stdin" if path == "-" else path
    if format is None and Path(path).suffix.lower() in (".jsonl", ".ndjson"):
        format = "jsonl"
    entries = _entries(read_lines(path, encoding), name, format)
    # Someone who types wants an answer to each line.
    size = 1 if path == "-" and sys.stdin.isatty() else _BATCH_LINES
    waiting: deque[list[_Entry]] = deque()

    def texts() -> Iterator[list[str]]:
        for batch in _batches(entries, size):
            waiting.append(batch)
            yield [entry.record["text"] for entry in batch]

    for results in tag_batches(job, texts(), processes):
        for entry, result in zip(waiting.popleft(), results, strict=True):
            if entry.error:
                yield entry.error
            elif isinstance(result, InputError):
                yield InputError(result.cause, name, entry.number, remedy=result.remedy)
            else:
                yield TaggedLine({**entry.record, "spans": result[0]}, result[1])


def _entries(lines: Iterable[Line], name: str, format: str | None) -> Iterator[_Entry]:
    blanks: list[_Entry] = []  # They are texts, unless what follows shows the file to be JSONL.
    for number, text, error in lines:
        entry = _Entry(number, {"id": str(number), "text": text}, error)
        if format is None and not error:
            if not text.strip():
                blanks.append(entry)
                continue
            format = "jsonl" if text.lstrip().startswith('{"') else "text"
        if format != "jsonl" or error:
            yield from [*([] if format == "jsonl" else blanks), entry]
        elif text.strip():
            yield _json_entry(entry, name)
        blanks.clear()
    yield from blanks


def _json_entry(entry: _Entry, name: str) -> _Entry:
    """The record keeps its other keys, and its id as it was written."""
    line = entry.record["text"]
    try:
        text = parse_record(line, name, entry.number, spans=False).text
        record = json.loads(line.strip().removeprefix("\ufeff"), strict=False)
    except InputError as error:
        return _Entry(entry.number, {"text": ""}, error)
    except ValueError as error:
        return _Entry(entry.number, {"text": ""}, InputError(f"{error}.", name, entry.number))
    return entry._replace(record={**entry.record, **record, "text": text})


def _batches(entries: Iterable[_Entry], size: int) -> Iterator[list[_Entry]]:
    batch: list[_Entry] = []
    chars = 0
    for entry in entries:
        batch.append(entry)
        chars += len(entry.record["text"])
        if len(batch) >= size or chars >= _BATCH_CHARS:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch
