"""Azure Speech's JSON: batch and fast transcription, and the results for short audio."""

import re
from typing import Any

from ..json_paths import dig, list_at, name_at, text_at
from ..pieces import Piece, letters, one_recording
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

_COMBINED = "combinedRecognizedPhrases|combinedPhrases"
_PHRASES = "recognizedPhrases|phrases"
_SILENT = ("nomatch", "initialsilencetimeout", "babbletimeout", "endofdictation")
_TICKS = 10_000_000


def is_azure(file: TranscriptFile) -> bool:
    return (
        dig(file.first, f"{_COMBINED}|recognizedPhrases|RecognitionStatus|DisplayText") is not None
    )


def read_azure(file: TranscriptFile) -> list[Transcript]:
    if dig(file.first, f"{_COMBINED}|{_PHRASES}") is None:
        return one_recording(file, [_piece(value, file) for _, value in file.values], words=False)
    value = file.document()
    combined = [_piece(item, file) for item in list_at(value, _COMBINED)]
    phrases = [_piece(item, file) for item in list_at(value, _PHRASES)]
    whole = not combined or sorted(letters(phrases)) == sorted(letters(combined))
    return one_recording(file, phrases if whole else combined, words=False)


def _piece(phrase: Any, file: TranscriptFile) -> Piece:
    status = name_at(phrase, "recognitionStatus") or "Success"
    if status.lower() in _SILENT:
        return Piece("", 0, 0, channel=name_at(phrase, "channel"))
    if status.lower() not in ("success", "0"):
        raise file.error(f"the recognition ended with {status!r}.", remedy="Run it again.")
    text = text_at(
        dig(phrase, "nBest", 0) or phrase, file.text_field or "display|displayText|text|lexical"
    )
    start, length = (_seconds(phrase, key, file) for key in ("offset", "duration"))
    end = None if start is None or length is None else start + length
    return Piece(
        text, start, end, name_at(phrase, "speaker|speakerId"), None, name_at(phrase, "channel")
    )


def _seconds(phrase: Any, key: str, file: TranscriptFile) -> float | None:
    if (milliseconds := dig(phrase, f"{key}Milliseconds")) is not None:
        return file.seconds(milliseconds, per_second=1000)
    ticks = dig(phrase, f"{key}InTicks|{key}")
    if isinstance(ticks, str) and ticks.startswith("PT"):  # PT1M2.5S
        units = {"H": 3600, "M": 60, "S": 1}
        return sum(
            (file.seconds(n) or 0) * units[u] for n, u in re.findall(r"([\d.]+)([HMS])", ticks)
        )
    return file.seconds(ticks, per_second=_TICKS)
