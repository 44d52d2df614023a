"""Subtitles that show the same words again, though they were said once.

Only the marks of such a file count. Whisper also repeats whole cues, and those are its errors.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..transcript_file import TranscriptFile

#: Seconds. YouTube shows each finished line alone for a hundredth of one.
_FLASH = 0.05


class Cue(NamedTuple):
    start: float
    end: float
    line: int
    #: Its lines with their styling, and without.
    written: list[str]
    said: list[str]


def without_repeats(cues: Sequence[Cue], file: TranscriptFile) -> Sequence[Cue]:
    cues = [cue for cue in cues if cue.said]
    if 3 * sum(_underlined_at(cue) >= 0 for cue in cues) > len(cues):
        return _once_for_all_words(cues)
    steps = [(cue, _carried(before, cue)) for before, cue in pairwise(cues)]
    flashes = sum(kept == len(cue.said) and _is_flash(cue) for cue, kept in steps)
    rolled = sum(0 < kept < len(cue.said) for cue, kept in steps)
    if not steps or not (2 * (rolled + flashes) >= len(steps) or (flashes and "<c>" in file.text)):
        return cues
    fresh = [cues[0]]
    for cue, kept in steps:
        if kept == len(cue.said) and not _is_flash(cue):
            # After a pause, YouTube leaves the first line empty, and the second is new.
            kept -= kept > 1 or not file.lines[cue.line] or "<c>" in cue.written[-1]
        fresh.append(cue._replace(written=cue.written[kept:], said=cue.said[kept:]))
    return fresh


def _carried(before: Cue, cue: Cue) -> int:
    """How many of a cue's first lines are the last lines of the cue before it."""
    counts = range(min(len(before.said), len(cue.said), 4), 0, -1)
    return next((count for count in counts if cue.said[:count] == before.said[-count:]), 0)


def _is_flash(cue: Cue) -> bool:
    return 0 < cue.end - cue.start <= _FLASH


def _once_for_all_words(cues: Sequence[Cue]) -> list[Cue]:
    """Whisper's --highlight_words shows a cue once for each word, with that word underlined."""
    merged: list[Cue] = []
    reached = -1
    for cue in cues:
        at = _underlined_at(cue)
        if merged and cue.said == merged[-1].said and (at > reached or at < 0):
            merged[-1] = merged[-1]._replace(end=cue.end)
            reached = max(at, reached)
        else:
            merged.append(cue)
            reached = at
    return merged


def _underlined_at(cue: Cue) -> int:
    return "\n".join(cue.written).find("<u>")
