"""Tag the lines of a file: a record out for each text."""

import sys
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..core.errors import InputError
from .batches import BATCH_TEXTS, batched
from .tag_input import Entry, input_name
from .tag_sources import Reading, read_source
from .tagging import Job, tag_batches


class TaggedLine(NamedTuple):
    record: dict[str, Any]
    confidence: float


def tag_lines(
    job: Job, path: str, reading: Reading, *, processes: int
) -> Iterator[TaggedLine | InputError]:
    """A result for each line, in order. A line that cannot be tagged gives its error."""
    name, entries = input_name(path), read_source(path, reading)
    # Someone who types wants an answer to each line.
    size = 1 if path == "-" and sys.stdin.isatty() else BATCH_TEXTS
    waiting: deque[list[Entry]] = deque()

    def texts() -> Iterator[list[str]]:
        for batch in batched(entries, lambda entry: len(entry.record["text"]), size):
            waiting.append(batch)
            yield [entry.record["text"] for entry in batch]

    for results in tag_batches(job, texts(), processes):
        for entry, result in zip(waiting.popleft(), results, strict=True):
            if entry.error:
                yield entry.error
            elif isinstance(result, InputError):
                yield InputError(
                    result.cause, entry.path or name, entry.number, remedy=result.remedy
                )
            else:
                yield TaggedLine({**entry.record, "spans": result[0]}, result[1])
