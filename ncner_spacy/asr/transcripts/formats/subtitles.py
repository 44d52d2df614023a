"""Subtitles, as SRT or WebVTT. A file is one recording."""

import html
import re
from collections.abc import Iterator
from itertools import islice

from ....core.errors import quote
from ..pieces import Piece, join_words, one_recording
from ..speaker_labels import split_speaker
from ..times import CLOCK
from ..transcript import Transcript
from ..transcript_file import TranscriptFile
from .repeated_cues import Cue, without_repeats

_TIMING = re.compile(rf"({CLOCK})\s*-->\s*({CLOCK})(?:\s.*)?")
_LIKE_TIMING = re.compile(r"\d+[:：][\w:：.,\s]*[-–—]+>")
_READING_AID = re.compile(r"<rt>.*?</rt>")
_STYLE = re.compile(
    rf"(?i)</?(?:[biucv]|font|lang|ruby)(?:[.\s][^<>]*)?>|<{CLOCK}>|\{{\\[^{{}}]*\}}"
)
_VOICE = re.compile(r"<v(?:\.\S+)?\s+([^<>]+)>")
_VTT_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


def is_vtt(file: TranscriptFile) -> bool:
    return next(file.rows(), (0, ""))[1].startswith("WEBVTT")


def is_srt(file: TranscriptFile) -> bool:
    return any(_TIMING.fullmatch(line) for _, line in islice(file.rows(), 5))


def read_subtitles(file: TranscriptFile) -> list[Transcript]:
    cues = without_repeats(sorted(_cues(file), key=lambda cue: cue.start), file)
    return one_recording(file, [piece for cue in cues for piece in _pieces(cue)])


def _cues(file: TranscriptFile) -> list[Cue]:
    rows = list(file.rows())
    vtt = is_vtt(file)
    cues: list[Cue] = []
    in_comment = False
    for (number, line), (_, following) in zip(rows, [*rows[1:], (0, "")], strict=False):
        starts_block = number == 1 or not file.lines[number - 2]
        if timing := _TIMING.fullmatch(line):
            start, end = (file.seconds(time, number) or 0 for time in timing.groups())
            cues.append(Cue(start, end, number, [], []))
            in_comment = False
        elif _LIKE_TIMING.match(line):
            remedy = "Write 00:00:01,500 --> 00:00:03,000."
            raise file.error(f"{quote(line)} is not a cue's times.", number, remedy=remedy)
        elif vtt and starts_block and _VTT_BLOCK.match(line):
            in_comment = True
        elif _LIKE_TIMING.match(following) and _is_cue_id(line, cues, vtt and starts_block):
            continue
        elif cues and not in_comment:
            cues[-1].written.append(line)
            cues[-1].said.append(html.unescape(_STYLE.sub("", _READING_AID.sub("", line))).strip())
        elif not vtt:
            remedy = "Give it times, or check --format."
            raise file.error("this text is in no cue.", number, remedy=remedy)
    return cues


def _is_cue_id(line: str, cues: list[Cue], may_be_a_name: bool) -> bool:
    """For the line before a cue's times: SRT numbers its cues, and WebVTT may name them."""
    return line.isdigit() or (may_be_a_name and (not cues or bool(cues[-1].said)))


def _pieces(cue: Cue) -> Iterator[Piece]:
    """A piece for each speaker in the cue."""
    turns: list[tuple[str | None, list[str]]] = []
    for written, said in zip(cue.written, cue.said, strict=True):
        speaker, text = split_speaker(said)
        voice = _VOICE.search(written)
        speaker = voice[1].strip() if voice else speaker
        if not turns or speaker not in (None, turns[-1][0]):
            turns.append((speaker, []))
        turns[-1][1].append(text.strip())
    for speaker, lines in turns:
        yield Piece(join_words(filter(None, lines)), cue.start, cue.end, speaker, cue.line)
