"""Transcripts from JSON records or a sheet's rows, whose fields have names."""

import ast
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any

from rapidfuzz import fuzz

from ...core.errors import InputError, quote
from ...core.han import HAN
from ...files.findings import Malformed
from . import field_names as names
from .field_choice import FieldRow, Fields
from .json_paths import fold_key, name_at, text_at
from .pieces import Piece, file_name, join_words, one_recording, recordings
from .transcript import Segment, Transcript
from .transcript_file import TranscriptFile

_BETWEEN_HOTWORDS = re.compile(rf"[,;|，；、\n]|(?<=[{HAN}]) +(?=[{HAN}])")
_ROWS_COMPARED = 20


def read_rows(rows: Sequence[FieldRow], fields: Fields, *, join: bool = True) -> list[Transcript]:
    """A transcript for each row. With `join`, timed parts of one recording make one transcript."""
    if not rows:
        return []
    file, text = fields.file, fields.text()
    key, audio, hotwords = fields.id(text), fields.find(names.AUDIO), fields.find(names.HOTWORDS)
    ids = [name_at(row, key) if key else None for _, row in rows]
    pieces = _pieces(rows, fields, text, timed=not file.both_sides and len(set(ids)) < len(ids))
    _refuse_a_copy(rows, text, file)
    start = fields.find(names.START)
    if start and fold_key(start) == "offset":
        # NeMo cuts utterances out of one audio file.
        if key == audio:
            ids = [
                f"{i}@{p.start:g}" if i and p.start else i for i, p in zip(ids, pieces, strict=True)
            ]
    elif join and all(piece.start is not None for piece in pieces):
        if _is_one_recording(ids, file):
            return one_recording(file, pieces)
        if all(ids) and fold_key(key or "") not in names.ID[:4] and len(set(ids)) < len(ids):
            return recordings(file, zip(map(str, ids), pieces, strict=True))
    transcripts = [
        Transcript(
            piece.text,
            id=name,
            path=str(file.path),
            line=line,
            channel=piece.channel,
            segments=_segments(piece),
            hotwords=parse_hotwords(row.get(hotwords), file, line) if hotwords else None,
            other_ids=tuple(filter(None, [name_at(row, audio) if audio else None])),
        )
        for name, piece, (line, row) in zip(ids, pieces, rows, strict=True)
    ]
    if file.in_folder and ids == [None]:
        return [replace(transcripts[0], id=file_name(file))]
    return transcripts


def parse_hotwords(value: Any, file: TranscriptFile, line: int) -> tuple[str, ...]:
    """An utterance's own list: a JSON list, the text of one, or phrases with commas between."""
    words = value
    if isinstance(value, str) and value.lstrip().startswith("["):
        try:
            words = (
                json.loads(value) if value.lstrip()[1:2] == '"' else ast.literal_eval(value.strip())
            )
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            words = value
    elif isinstance(value, str):
        words = _BETWEEN_HOTWORDS.split(value)
    elif value is None:
        words = []
    if not isinstance(words, list | dict) or not all(isinstance(word, str) for word in words):
        remedy = 'Write it as ["first", "second"].'
        raise file.error(f"{quote(value)} is not a list of hotwords.", line, remedy=remedy)
    return tuple(filter(None, map(str.strip, words)))


def _pieces(rows: Sequence[FieldRow], fields: Fields, text: str, timed: bool) -> list[Piece]:
    """Unless the rows are `timed` parts of recordings, a `start` may be a date, and is not read."""
    file = fields.file
    kinds = names.START, names.END, names.DURATION, names.SPEAKER, names.CHANNEL
    start, end, duration, speaker, channel = map(fields.find, kinds)
    per_second = 1000 if start and fold_key(start).endswith("ms") else 1
    pieces = []
    for line, row in rows:
        first = last = None
        with nullcontext() if timed else suppress(InputError):
            if start:
                first = file.seconds(row.get(start), line, per_second)
                last = file.seconds(row.get(end), line, per_second) if end else None
            if duration and first is not None and last is None:
                last = first + (file.seconds(row.get(duration), line) or 0)
        who = name_at(row, speaker) if speaker else None
        where = name_at(row, channel) if channel else None
        pieces.append(Piece(_text(row, text, file, line), first, last, who, line, where))
    return pieces


def _text(row: Mapping[str, Any], key: str, file: TranscriptFile, line: int) -> str:
    value = row.get(key)
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        if not all(len(word.split()) <= 1 for word in value) and len(value) > 1:
            cause = f"{quote(key)} holds {len(value)} texts."
            raise file.error(cause, line, remedy="Keep the best one.")
        return join_words(value)
    if type(value) in (int, float) and value == value:
        return str(value)
    try:
        return text_at(row, key)
    except Malformed as fault:
        remedy = 'Write "" where nothing was said or heard.'
        raise file.error(fault.cause, line, remedy=remedy) from None


def _segments(piece: Piece) -> tuple[Segment, ...]:
    if piece.start is None and piece.speaker is None:
        return ()
    return (Segment(0, len(piece.text), piece.start, piece.end, piece.speaker, piece.line),)


def _is_one_recording(ids: Sequence[str | None], file: TranscriptFile) -> bool:
    """For timed rows: they have no ids, or only count the segments of a whole recording."""
    if file.both_sides:
        return False
    if not any(ids):
        return True
    whole = file.in_folder or not all(getattr(r, "named", True) for r in file.references[:1])
    return whole and len(ids) > 1 and all(str(name).isdigit() for name in ids)


def _refuse_a_copy(rows: Sequence[FieldRow], text: str, file: TranscriptFile) -> None:
    """A toolkit's output often repeats the reference, beside its own words under another name."""
    if not file.references or file.text_field or fold_key(text) in names.HYPOTHESIS:
        return
    head = [row for _, row in rows[:_ROWS_COMPARED]]
    for key in (key for key, value in head[0].items() if isinstance(value, str)):
        scores = [fuzz.ratio(str(row[text])[:500], str(row.get(key))[:500]) for row in head]
        alike = sum(scores) > 50 * len(scores) and min(scores) < 100
        if fold_key(key) in (*names.REFERENCE, *names.HOTWORDS, "rawtext") or not alike:
            continue
        if fold_key(key) in (*names.EITHER_SIDE, "output", "result"):
            cause = f"{quote(text)} and {quote(key)} could each be the hypothesis."
            raise file.error(cause, rows[0][0], remedy="Name one with --hypothesis-field.")
        if {str(row[text]) for row in head} <= {reference.text for reference in file.references}:
            raise file.error(
                f"{quote(text)} repeats the reference, and {quote(key)} looks like a transcript.",
                rows[0][0],
                remedy="Name the recogniser's words with --hypothesis-field.",
            )
