"""icefall's `recogs-*.txt`: a line with `ref=` and a line with `hyp=` for each utterance."""

import ast
import re
from collections.abc import Iterator
from itertools import islice

from ....core.errors import quote
from ..pieces import join_words
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

_LINE = re.compile(r"(?:(\S+):\s+)?((?:timestamp_)?(?:ref|hyp))=(.*)")


def is_recogs(file: TranscriptFile) -> bool:
    return any(_LINE.fullmatch(line[:500]) for _, line in islice(file.rows(), 5))


def read_recogs(file: TranscriptFile) -> Iterator[Transcript]:
    wanted = "hyp" if file.side == "hypothesis" else "ref"
    if file.side is None:
        file.warn('only `ref=` is read. Pass side="reference" or side="hypothesis".')
    for number, line in file.rows():
        if not (match := _LINE.fullmatch(line)):
            cause = "a line of icefall's recogs is `id: ref=[...]` or `id: hyp=[...]`."
            raise file.error(cause, number, remedy="Fix it, or check --format.")
        if match[2] == wanted:
            # Lhotse numbers a cut after its supervision: u1-7 holds u1.
            supervision = re.fullmatch(r"(.+)-\d+", match[1] or "")
            yield Transcript(
                _words(match[3], file, number),
                id=match[1],
                path=str(file.path),
                line=number,
                other_ids=supervision.groups() if supervision else (),
            )


def _words(value: str, file: TranscriptFile, line: int) -> str:
    if not value.startswith(("['", '["', "[]")):
        return value
    try:
        return join_words(ast.literal_eval(value))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        cause = f"{quote(value)} is not a list of words."
        raise file.error(cause, line, remedy="Write the file again.") from None
