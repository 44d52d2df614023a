"""JSON from Whisper, faster-whisper, WhisperX, whisper.cpp and the Transformers pipeline."""

from collections.abc import Sequence
from typing import Any

from .. import field_names as names
from ..json_paths import dig, fold_key, list_at, name_at, text_at
from ..pieces import Piece, are_words, cut_up, one_recording
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

_SEGMENTS = "segments|transcription|chunks"
_OF_A_RECORD = {*names.ID, *names.AUDIO}


def is_whisper(file: TranscriptFile) -> bool:
    """A list of segments, one object with segments, or a text and nothing of a record's."""
    value = file.first
    if not isinstance(value, dict) or "spans" in value or file.both_sides or file.text_field:
        return False
    if any(fold_key(key) in (*names.REFERENCE, *names.HYPOTHESIS) for key in value):
        return False
    if "text" in value and not value.keys().isdisjoint(["seek", "avg_logprob"]):
        return True
    if len(file.values) > 1:
        listed = file.text.lstrip().startswith("[") or file.is_printed
        return listed and _is_segment(value) and type(value.get("id", 0)) is int
    bare = "text" in value and _OF_A_RECORD.isdisjoint(map(fold_key, value))
    annotated = any(isinstance(value.get(key), list | dict) for key in ("label", "entities"))
    return isinstance(dig(value, _SEGMENTS), list) or (
        bare and file.suffix != "jsonl" and not annotated
    )


def _is_segment(value: dict[str, Any]) -> bool:
    timed = (
        dig(value, "start|timestamp|offsets") is not None and dig(value, "text|word") is not None
    )
    return timed and _OF_A_RECORD.isdisjoint(map(fold_key, value.keys() - {"id"}))


def read_whisper(file: TranscriptFile) -> list[Transcript]:
    if len(file.values) != 1 or dig(file.first, "seek") is not None:
        return whisper_recording(file, [_piece(value, file, line) for line, value in file.values])
    value = file.first
    segments = list_at(value, _SEGMENTS)
    if not all(isinstance(dig(segment, "text"), str) for segment in segments):
        raise file.error(
            'Whisper\'s JSON is one object with a "text", or with "segments" that each have one.',
            remedy="Fix the file, or check --format.",
        )
    pieces = [_piece(segment, file) for segment in segments]
    if dig(value, "text") is None and dig(value, _SEGMENTS) is not None:
        return whisper_recording(file, pieces)
    if pieces and "chunks" not in value:
        return whisper_recording(file, pieces)
    # The pipeline's chunks can be parts of words, and their times can start again at 0.
    parts = pieces or [_piece(word, file) for word in list_at(value, "words")]
    return one_recording(file, cut_up(Piece(text_at(value, "text")), parts), words=False)


def whisper_recording(file: TranscriptFile, pieces: Sequence[Piece]) -> list[Transcript]:
    """One recording from segments that have their leading spaces, as Whisper writes them."""
    starts = [piece for piece in pieces if piece.start == 0 and (piece.end or 0) > 1]
    if len(starts) > 1 and len({piece.speaker for piece in starts}) == 1:
        remedy = "Put each in a file of its own, named after its recording, in one folder."
        raise file.error("a second recording starts here, at 0.", starts[1].line, remedy=remedy)
    return one_recording(file, whole_words(pieces))


def whole_words(pieces: Sequence[Piece]) -> Sequence[Piece]:
    """Where each segment is a token, one with no leading space goes on with the word before it."""
    if not are_words(pieces) or not any(piece.text.startswith(" ") for piece in pieces[1:]):
        return pieces
    words = [pieces[0]]
    for piece in pieces[1:]:
        if piece.text.startswith(" ") or not (piece.text + words[-1].text[-1:]).isascii():
            words.append(piece)
        else:
            words[-1] = words[-1]._replace(text=words[-1].text + piece.text, end=piece.end)
    return words


def _piece(segment: Any, file: TranscriptFile, line: int | None = None) -> Piece:
    if offsets := dig(segment, "offsets"):
        start, end = (file.seconds(dig(offsets, key), line, 1000) for key in ("from", "to"))
    elif clock := dig(segment, "timestamps"):
        start, end = (file.seconds(dig(clock, key), line) for key in ("from", "to"))
    elif pair := list_at(segment, "timestamp"):
        start, end = (file.seconds(dig(pair, index), line) for index in (0, 1))
    else:
        start, end = (file.seconds(dig(segment, key), line) for key in ("start", "end"))
    return Piece(text_at(segment, "text|word"), start, end, name_at(segment, "speaker"), line)
