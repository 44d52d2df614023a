"""Deepgram's JSON, for recorded audio and for a stream."""

from typing import Any

from ..json_paths import dig, list_at, name_at, text_at
from ..pieces import Piece, cut_up, one_recording
from ..transcript import Transcript
from ..transcript_file import TranscriptFile


def is_deepgram(file: TranscriptFile) -> bool:
    head = [value for _, value in file.values[:5]] if file.has_values else []
    streamed = any(dig(value, "channel", "alternatives") is not None for value in head)
    return streamed or dig(file.first, "results", "channels") is not None


def read_deepgram(file: TranscriptFile) -> list[Transcript]:
    if not is_deepgram(file):
        raise file.error('there is no "results" with "channels".', remedy="Check --format.")
    pieces = []
    if dig(file.first, "results") is not None:
        for index, channel in enumerate(list_at(file.document(), "results", "channels")):
            pieces += _turns(channel, str(index), file)
    for _, message in file.values:
        # A stream repeats its words until they are final.
        if dig(message, "channel", "alternatives") and dig(message, "is_final") is not False:
            pieces += _turns(dig(message, "channel"), name_at(message, "channel_index", 0), file)
    return one_recording(file, pieces, words=False)


def _turns(channel: Any, name: str | None, file: TranscriptFile) -> list[Piece]:
    best = dig(channel, "alternatives", 0)
    words = [
        Piece(
            name_at(word, "punctuated_word|word") or "",
            file.seconds(dig(word, "start")),
            file.seconds(dig(word, "end")),
            name_at(word, "speaker"),
        )
        for word in list_at(best, "words")
    ]
    return cut_up(Piece(text_at(best, "transcript"), channel=name), words)
