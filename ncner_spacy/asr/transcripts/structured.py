"""Formats that hold records: the project's JSONL, spaCy's DocBin and Whisper's JSON."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ...core.records import Record
from ...corpus.formats import docbin
from ...corpus.formats.json_records import read_json
from ...files.findings import Source, announce
from ...files.text import read_bytes
from .transcript import Transcript, TranscriptFile

#: Where Whisper, whisper.cpp and the Transformers pipeline keep their segments.
_SEGMENT_KEYS = ("segments", "transcription", "chunks")


def read_docbin(path: Path) -> list[Transcript]:
    source = Source(str(path), has_options=False)
    records = list(docbin.read_docbin(read_bytes(path), source))
    announce(source.findings)
    return [Transcript(**vars(record)) for record in records]


def read_jsonl(file: TranscriptFile) -> list[Transcript]:
    if not any(file.lines):
        return []
    source = Source(str(file.path), has_options=False)
    _, records = read_json(file.text, source, None)
    announce(sorted(source.findings, key=lambda finding: finding.line or 0))
    channels = _channels(records, file) if '"channel"' in file.text else [None] * len(records)
    pairs = zip(records, channels, strict=True)
    return [Transcript(**vars(record), channel=channel) for record, channel in pairs]


def _channels(records: list[Record], file: TranscriptFile) -> Iterable[str | None]:
    values = _parse(file.text)
    if not isinstance(values, list) or len(values) != len(records):
        values = [_parse(file.lines[(record.line or 1) - 1]) for record in records]
    for value in values:
        channel = value.get("channel") if isinstance(value, dict) else None
        yield None if channel is None else str(channel)


def is_whisper(file: TranscriptFile) -> bool:
    """One JSON object with segments, or in a .json file with a text and nothing of a record's."""
    value = _parse(file.text)
    if not isinstance(value, dict) or "spans" in value:
        return False
    bare = file.path.suffix.lower() == ".json" and "text" in value and "id" not in value
    return bare or any(key in value for key in _SEGMENT_KEYS)


def read_whisper(file: TranscriptFile) -> list[Transcript]:
    value = _parse(file.text)
    if isinstance(value, dict):
        segments = next((value[key] for key in _SEGMENT_KEYS if value.get(key)), None)
        if segments is None and "text" not in value and any(k in value for k in _SEGMENT_KEYS):
            return file.whole("")
        pieces = segments if isinstance(segments, list) else [value]
        texts: list[Any] = [isinstance(piece, dict) and piece.get("text") for piece in pieces]
        if all(isinstance(text, str) for text in texts):
            text = "\n".join(filter(None, map(str.strip, texts)))
            # Whisper can stop in the middle of a character, which JSON keeps as a lone surrogate.
            return file.whole(text.encode("utf-8", "replace").decode("utf-8"))
    raise file.error(
        'Whisper\'s JSON is one object with a "text", or with "segments" that each have one.',
        remedy="Fix the file, or check --format.",
    )


def _parse(text: str) -> Any:
    """The value, or None where the text is not one JSON document."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
