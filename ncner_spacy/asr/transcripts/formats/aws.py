"""Amazon Transcribe's JSON."""

from typing import Any

from ..json_paths import dig, list_at, name_at, text_at
from ..pieces import Piece, cut_up, join_words, letters, one_recording
from ..transcript import Transcript
from ..transcript_file import TranscriptFile


def is_aws(file: TranscriptFile) -> bool:
    return dig(file.first, "results", "transcripts") is not None


def read_aws(file: TranscriptFile) -> list[Transcript]:
    results = dig(file.document(), "results")
    texts = [text_at(item, "transcript") for item in list_at(results, "transcripts")]
    if not is_aws(file):
        raise file.error('there is no "results" with "transcripts".', remedy="Check --format.")
    whole = Piece(" ".join(texts))
    channels = list_at(results, "channel_labels", "channels")
    if len(channels) > 1:
        pieces = [piece for channel in channels for piece in _channel(channel, file)]
        if sorted(letters(pieces)) == sorted(letters([whole])):
            return one_recording(file, pieces, words=False)
    segments = [
        _timed(text_at(item, "transcript"), item, file)
        for item in list_at(results, "audio_segments")
    ]
    parts = segments or _words(results, file)
    return one_recording(file, cut_up(whole, parts), words=False)


def _channel(channel: Any, file: TranscriptFile) -> list[Piece]:
    words = _words(channel, file)
    text = join_words(word.text for word in words)
    label = (name_at(channel, "channel_label") or "").removeprefix("ch_")
    return cut_up(Piece(text, channel=label), words)


def _words(results: Any, file: TranscriptFile) -> list[Piece]:
    """Each word with the punctuation after it. Older files list the speakers apart."""
    speakers = {
        name_at(item, "start_time"): name_at(item, "speaker_label")
        for segment in list_at(results, "speaker_labels", "segments")
        for item in list_at(segment, "items")
    }
    words: list[Piece] = []
    for item in list_at(results, "items"):
        text = name_at(item, "alternatives", 0, "content") or ""
        if words and dig(item, "type") == "punctuation":
            words[-1] = words[-1]._replace(text=words[-1].text + text)
        else:
            word = _timed(text, item, file)
            words.append(
                word._replace(speaker=word.speaker or speakers.get(name_at(item, "start_time")))
            )
    return words


def _timed(text: str, item: Any, file: TranscriptFile) -> Piece:
    start, end = (file.seconds(dig(item, key)) for key in ("start_time", "end_time"))
    return Piece(text, start, end, name_at(item, "speaker_label"))
