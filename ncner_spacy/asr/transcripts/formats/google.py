"""Google Cloud Speech-to-Text's JSON, of versions 1 and 2."""

from collections.abc import Sequence
from typing import Any

from ..audio_names import audio_name
from ..json_paths import dig, list_at, name_at, text_at
from ..pieces import Piece, cut_up, join_words, letters, one_recording, recordings
from ..transcript import Transcript
from ..transcript_file import TranscriptFile


def is_google(file: TranscriptFile) -> bool:
    response = _response(file.first)
    if dig(response, "totalBilledTime|totalBilledDuration") is not None:
        return True  # Silence gives no results.
    lists = [list_at(response, "results"), *_batch(response).values()]
    return any(dig(result, "alternatives") is not None for found in lists for result in found)


def read_google(file: TranscriptFile) -> list[Transcript]:
    streamed = any(dig(v, "results", 0, "isFinal|stability") is not None for _, v in file.values)
    if streamed:
        results = [r for _, v in file.values for r in list_at(v, "results") if dig(r, "isFinal")]
        return one_recording(file, _pieces(results, file), words=False)
    response = _response(file.document())
    if not is_google(file) and response != {}:
        raise file.error('there are no "results" with "alternatives".', remedy="Check --format.")
    batch = _batch(response)
    if len(batch) < 2:
        results = next(iter(batch.values()), list_at(response, "results"))
        return one_recording(file, _pieces(results, file), words=False)
    named = [
        (audio_name(uri), p) for uri in batch for p in _pieces(batch[uri], file) or [Piece("")]
    ]
    return recordings(file, named, words=False)


def _response(value: Any) -> Any:
    """A long-running operation wraps its response."""
    return dig(value, "response") or value


def _batch(response: Any) -> dict[str, list[Any]]:
    """Version 2's results for each audio file."""
    files = dig(response, "results")
    found = {
        uri: dig(dig(value, "inlineResult") or value, "transcript")
        for uri, value in (files.items() if isinstance(files, dict) else ())
    }
    return {uri: list_at(value, "results") for uri, value in found.items() if value is not None}


def _pieces(results: Sequence[Any], file: TranscriptFile) -> list[Piece]:
    ends = [file.seconds(dig(result, "resultEndTime|resultEndOffset")) for result in results]
    timed = list(zip(ends, results, strict=True))
    if None not in ends:
        timed.sort(key=lambda pair: pair[0] or 0)
    texts, words = [], []
    reached: dict[str | None, float | None] = {}
    for end, result in timed:
        best = dig(result, "alternatives", 0)
        channel = name_at(result, "channelTag")
        channel = None if channel == "0" else channel
        text = "" if dig(best, "transcript") is None else text_at(best, "transcript")
        start = None if end is None else reached.get(channel, 0.0)
        texts.append(Piece(text, start, end, channel=channel))
        words.append([_word(word, file) for word in list_at(best, "words")])
        reached[channel] = end
    # To name the speakers, version 1 ends with a result that repeats every word.
    labelled = [any(word.speaker for word in found) for found in words]
    one_channel = len({text.channel for text in texts} - {None}) < 2
    if len(texts) > 1 and labelled[-1] and one_channel:
        for said in [texts] if any(labelled[:-1]) else [texts[:-1], texts]:
            if letters(said) == letters(words[-1]):
                return cut_up(Piece(join_words(text.text.strip() for text in said)), words[-1])
    pairs = zip(texts, words, strict=True)
    return [piece for text, own in pairs if text.text.strip() for piece in cut_up(text, own)]


def _word(word: Any, file: TranscriptFile) -> Piece:
    start, end = (file.seconds(dig(word, f"{k}Time|{k}Offset")) for k in ("start", "end"))
    speaker = name_at(word, "speakerLabel") or name_at(word, "speakerTag")
    unlabelled = speaker == "0" and not name_at(word, "speakerLabel")
    start = 0.0 if start is None and end is not None else start  # Protobuf leaves out a zero.
    return Piece(name_at(word, "word") or "", start, end, None if unlabelled else speaker)
