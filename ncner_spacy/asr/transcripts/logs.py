"""What toolkits log around the results that they print."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...core.errors import quote

if TYPE_CHECKING:
    from .transcript_file import TranscriptFile

_LOG = re.compile(
    r"(?:[a-z0-9]+(?:_[a-z0-9]+)+|main) ?:(?:\s|$)"  # whisper.cpp's `whisper_init: ...`
    r"|Detect(?:ed|ing) language|Processing audio|Transcription (?:results|speed)"
    r"|funasr version|Check update of funasr|You are using the latest|New version is available"
    r"|Downloading |Notice: |>>Performing |warnings\.warn\(|.*\.py:\d+: \w*Warning: "
    r"|(?:\[?\d{4}-\d\d-\d\d[ T].*)?\b(?:DEBUG|INFO|WARNING)(?::|\]| - )"
    r"|.*\d%\|.*\||\{'load_data': "  # progress bars
)


def result_rows(
    file: "TranscriptFile", is_result: Callable[[str], object]
) -> list[tuple[int, str]]:
    """The lines of printed output that hold results. Any other must be a log, or stand outside."""
    results: list[tuple[int, str]] = []
    others: list[tuple[int, str]] = []
    for number, line in file.rows():
        if is_result(line) and not line.startswith("{'load_data'"):
            results.append((number, line))
        elif not _LOG.match(line):
            others.append((number, line))
    for number, line in others:
        if len(others) > len(results) or results[0][0] < number < results[-1][0]:
            cause = f"{quote(line)} is neither one of the printed results nor a log."
            raise file.error(cause, number, remedy="Remove it, or check --format.")
    if others:
        more = f" So are {len(others) - 1:,} more lines." if len(others) > 1 else ""
        file.warn(f"{quote(others[0][1])} is left out as a log.{more}", others[0][0])
    return results
