"""NIST's timed formats: CTM has a word a line, and STM a segment a line."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .transcript import Transcript, TranscriptFile, join_words

_TIME = r"-?\d+(?:[.,]\d*)?(?:e-?\d+)?"
CTM_LINE = re.compile(rf"\S+\s+\S{{1,8}}\s+{_TIME}\s+{_TIME}\s+\S+(?:\s+\S+){{0,3}}")
STM_LINE = re.compile(rf"\S+\s+\S{{1,8}}\s+\S+\s+{_TIME}\s+{_TIME}(?:\s.*)?")

_IGNORE = "IGNORE_TIME_SEGMENT_IN_SCORING"
_SUBSET_LABEL = re.compile(r"^<[^<>\s]*>\s*")
_ALTERNATIVES = re.compile(r"\{([^{}/]*)/[^{}]*\}")


class _Piece(NamedTuple):
    start: float
    line: int
    end: float
    text: str


def read_ctm(file: TranscriptFile) -> Iterator[Transcript]:
    channels = defaultdict(list)
    for number, line in file.rows(comment=";;"):
        fields = line.split()
        if not 5 <= len(fields) <= 8:
            raise _not_a(file, "CTM", "recording channel start duration word", number)
        start, duration = (_seconds(field, file, number) for field in fields[2:4])
        channels[fields[0], fields[1]].append(_Piece(start, number, start + duration, fields[4]))
    ignored = {
        (reference.id, reference.channel): reference.ignored
        for reference in file.references
        if isinstance(reference, Transcript)
    }
    for key, words in channels.items():
        kept = (word.text for word in sorted(words) if not _inside(word, ignored.get(key, ())))
        yield Transcript(
            join_words(kept), None, key[0], None, str(file.path), words[0].line, key[1]
        )


def read_stm(file: TranscriptFile) -> Iterator[Transcript]:
    channels = defaultdict(list)
    for number, line in file.rows(comment=";;"):
        fields = line.split(maxsplit=5)
        if len(fields) < 5:
            raise _not_a(file, "STM", "recording channel speaker start end words", number)
        start, end = (_seconds(field, file, number) for field in fields[3:5])
        text = _SUBSET_LABEL.sub("", "".join(fields[5:]))
        channels[fields[0], fields[1]].append(_Piece(start, number, end, text))
    if choices := [number for number, line in file.rows(";;") if _ALTERNATIVES.search(line)]:
        file.warn("of alternatives in { / }, here and below, only the first is scored.", choices[0])
    for (recording, channel), segments in channels.items():
        spoken = (s.text for s in sorted(segments) if s.text and s.text.upper() != _IGNORE)
        yield Transcript(
            "\n".join(_ALTERNATIVES.sub(lambda m: m[1].strip(" @"), text) for text in spoken),
            id=recording,
            path=str(file.path),
            line=segments[0].line,
            channel=channel,
            ignored=tuple((s.start, s.end) for s in segments if s.text.upper() == _IGNORE),
        )


def _inside(word: _Piece, stretches: tuple[tuple[float, float], ...]) -> bool:
    return any(start <= (word.start + word.end) / 2 < end for start, end in stretches)


def _seconds(field: str, file: TranscriptFile, line: int) -> float:
    try:
        seconds = float(field.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not math.isfinite(seconds):
        raise file.error(
            f"{field!r} is not a time in seconds.", line, remedy="Fix it, or check --format."
        )
    return seconds


def _not_a(file: TranscriptFile, name: str, fields: str, line: int) -> Exception:
    return file.error(f"a line of {name} is `{fields}`.", line, remedy="Fix it, or check --format.")
