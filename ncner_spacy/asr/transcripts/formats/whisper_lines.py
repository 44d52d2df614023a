"""What Whisper, faster-whisper and whisper.cpp print, and their TSV and CSV."""

import re
from dataclasses import replace

from ..audio_names import audio_name
from ..logs import result_rows
from ..pieces import Piece, recordings
from ..speaker_labels import split_speaker
from ..times import CLOCK
from ..transcript import Transcript
from ..transcript_file import TranscriptFile
from .whisper_json import whisper_recording, whole_words

_TIME = rf"({CLOCK}|\d+(?:\.\d+)?s?)"
_PRINTED = re.compile(rf"\[\s*{_TIME}\s*--?>\s*{_TIME}\s*\](.*)")
#: whisper.cpp names each audio file before its segments.
_AUDIO = re.compile(r"main: processing '(.+?)' \(")
_HEADER = re.compile(r"start([\t,])end\1(speaker\1)?text")
_ROW = re.compile(r"(\d+)([\t,])(\d+)(?:\2(.*))?")


def is_printed(file: TranscriptFile) -> bool:
    return "->" in file.text and any(_PRINTED.fullmatch(line) for _, line in file.rows())


def read_printed(file: TranscriptFile) -> list[Transcript]:
    results = dict(result_rows(file, _PRINTED.fullmatch))
    pieces: dict[str, list[Piece]] = {}
    name = ""
    for number, line in file.rows():
        if audio := _AUDIO.match(line):
            name = audio[1]
            pieces.setdefault(name, [])
        elif number in results and (match := _PRINTED.fullmatch(line)):
            start, end = (file.seconds(time, number) for time in match.group(1, 2))
            speaker, text = split_speaker(match[3])
            pieces.setdefault(name, []).append(Piece(text, start, end, speaker, number))
    for found in pieces.values():
        # The program puts one or two spaces before each text, and the text may have its own.
        margin = min((len(p.text) - len(p.text.lstrip()) for p in found if p.text), default=0)
        found[:] = [piece._replace(text=piece.text[margin:]) for piece in found]
    if len(pieces) < 2:
        return whisper_recording(file, pieces.get(name, []))
    named = [(n, piece) for n in pieces for piece in whole_words(pieces[n]) or [Piece("")]]
    return [replace(t, id=audio_name(str(t.id))) for t in recordings(file, named)]


def is_whisper_table(file: TranscriptFile) -> bool:
    """The header, and times in whole milliseconds. Any other table of segments is a sheet."""
    lines = [line for _, line in file.rows()]
    return bool(lines and _HEADER.fullmatch(lines[0])) and all(map(_ROW.fullmatch, lines[1:]))


def read_whisper_table(file: TranscriptFile) -> list[Transcript]:
    """Whisper quotes no cell, and whisper.cpp has had two ways to write a quote inside one."""
    rows = list(file.rows())
    header = _HEADER.fullmatch(rows[0][1]) if rows else None
    pieces = []
    for number, line in rows[bool(header) :]:
        if not (row := _ROW.fullmatch(line)):
            cause = "a row of Whisper's table is `start end text`, with times in milliseconds."
            raise file.error(cause, number, remedy="Fix it, or check --format.")
        speaker, text = None, row[4] or ""
        if header and header[2]:
            speaker, _, text = text.partition(header[1])
        if row[2] == "," and len(text) > 1 and text[0] == text[-1] == '"':
            text = text[1:-1].replace('\\"', '"').replace('""', '"')
        start, end = (file.seconds(time, number, 1000) for time in row.group(1, 3))
        pieces.append(Piece(text, start, end, speaker, number))
    return whisper_recording(file, pieces)
