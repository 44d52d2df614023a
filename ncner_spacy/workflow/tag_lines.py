"""Tag the lines of a file: a record out for each text."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..core.errors import InputError
from .tag_input import Entry, input_name, read_entries
from .tagging import Job, tag_batches

_BATCH_LINES = 512
_BATCH_CHARS = 50_000


class TaggedLine(NamedTuple):
    record: dict[str, Any]
    confidence: float


def tag_lines(
    job: Job, path: str, *, format: str | None, encoding: str | None, processes: int
) -> Iterator[TaggedLine | InputError]:
    """A result for each line, in order. A line that cannot be tagged gives its error."""
    name, entries = input_name(path), read_entries(path, format, encoding)
    # Someone who types wants an answer to each line.
    size = 1 if path == "-" and sys.stdin.isatty() else _BATCH_LINES
    waiting: deque[list[Entry]] = deque()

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


def _batches(entries: Iterable[Entry], size: int) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    chars = 0
    for entry in entries:
        batch.append(entry)
        chars += len(entry.record["text"])
        if len(batch) >= size or chars >= _BATCH_CHARS:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch
