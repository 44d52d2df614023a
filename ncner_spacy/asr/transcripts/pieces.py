"""Join the timed pieces that readers find, such as cues, turns and words, into transcripts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ...core.han import HAN, HAN_CHAR
from .audio_names import without_media_suffix
from .transcript import Choice, Segment, Transcript
from .transcript_file import TranscriptFile

_SPACE_IN_CHINESE = re.compile(f"(?<=[{HAN}]) (?=[{HAN}])")
_LETTER = re.compile(r"[^\W_]")
#: Seconds of silence that end a speaker's turn.
_PAUSE = 1.0


class Piece(NamedTuple):
    text: str
    #: Seconds, or None.
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    line: int | None = None
    channel: str | None = None
    #: At offsets in this piece's text.
    choices: tuple[Choice, ...] = ()


def join_words(words: Iterable[str]) -> str:
    """Spaces between words, but none between Chinese characters."""
    return _SPACE_IN_CHINESE.sub("", " ".join(words))


def file_name(file: TranscriptFile) -> str:
    """The recording that a file is named after: `call.mp3.srt` is `call`."""
    return without_media_suffix(file.unpacked_path.stem)


def one_recording(
    file: TranscriptFile, pieces: Iterable[Piece], *, words: bool | None = None
) -> list[Transcript]:
    """The file as one recording that is named after it, with a transcript for each channel."""
    name = file_name(file)
    found = recordings(file, ((name, piece) for piece in pieces), words=words)
    if len(found) < 2:
        alone = found[0] if found else Transcript("", id=name, path=str(file.path))
        found = [replace(alone, channel=None)]
    return [replace(transcript, named=file.in_folder) for transcript in found]


def recordings(
    file: TranscriptFile, pieces: Iterable[tuple[str, Piece]], *, words: bool | None = None
) -> list[Transcript]:
    """A transcript for each recording and channel, from pieces with their recordings' names."""
    grouped = defaultdict(list)
    for name, piece in pieces:
        grouped[name, piece.channel].append(piece)
    return [
        replace(join(group, words), id=name, channel=on, path=str(file.path), line=group[0].line)
        for (name, on), group in grouped.items()
    ]


def join(pieces: Sequence[Piece], words: bool | None = None) -> Transcript:
    """The pieces in time order, each on a line. Single `words` run on, or names would be cut."""
    pieces = [piece for piece in pieces if piece.text.strip()]
    if all(piece.start is not None for piece in pieces):
        pieces.sort(key=lambda piece: piece.start or 0)
    run_on = are_words(pieces) if words is None else words
    parts: list[str] = []
    segments, position = [], 0
    choices: list[Choice] = []
    for before, piece in zip([None, *pieces], pieces, strict=False):
        text = piece.text.strip()
        if before:
            chinese = HAN_CHAR.match(parts[-1][-1]) and HAN_CHAR.match(text)
            same_turn = run_on and before.speaker == piece.speaker
            parts.append("\n" if not same_turn else "" if chinese else " ")
            position += len(parts[-1])
        end = position + len(text)
        segments.append(Segment(position, end, piece.start, piece.end, piece.speaker, piece.line))
        choices += (Choice(position + a, position + b, others) for a, b, others in piece.choices)
        parts.append(text)
        position = end
    return Transcript("".join(parts), segments=tuple(segments), choices=tuple(choices))


def are_words(pieces: Sequence[Piece]) -> bool:
    """Whether a recogniser wrote a piece for each word, and not for each sentence."""
    texts = [text for piece in pieces if (text := piece.text.strip())]
    if len(texts) < 4 or any(len(text.split(maxsplit=1)) > 1 for text in texts):
        return False
    return sum(len(HAN_CHAR.findall(text)) for text in texts) <= 2 * len(texts)


def cut_up(whole: Piece, parts: Sequence[Piece]) -> list[Piece]:
    """A full text, with the times and speakers of its sentences or words. Words make turns.

    The full text is what is scored, so it stays in one piece where the parts do not spell it.
    """
    parts = [part for part in parts if _LETTER.search(part.text)]
    if not parts or letters([whole]) != letters(parts):
        return [whole]
    if any((a.start or 0) > (b.start or 0) for a, b in pairwise(parts)):
        parts = [part._replace(start=None, end=None) for part in parts]
    places = [match.start() for match in _LETTER.finditer(whole.text)]
    words = are_words(parts) or all(len(letters([part])) < 2 or _is_word(part) for part in parts)
    turns, cuts, count = [parts[0]], [0], 0
    for before, part in pairwise(parts):
        count += len(letters([before]))
        pause = part.start and before.end and part.start - before.end >= _PAUSE
        chinese = HAN_CHAR.match(before.text.strip()[-1])  # A name may hold a pause.
        if words and part.speaker == before.speaker and (chinese or not pause):
            turns[-1] = turns[-1]._replace(end=part.end)
            continue
        # An opening quote or a $ goes with the words after it.
        space = whole.text.rfind(" ", places[count - 1], places[count])
        cuts.append(places[count] if space < 0 else space)
        turns.append(part)
    return [
        turn._replace(text=whole.text[start:end], channel=whole.channel, line=whole.line)
        for turn, (start, end) in zip(turns, pairwise([*cuts, len(whole.text)]), strict=True)
    ]


def _is_word(piece: Piece) -> bool:
    return len(piece.text.split()) == 1 and len(HAN_CHAR.findall(piece.text)) <= 2


def letters(pieces: Iterable[Piece]) -> list[str]:
    """The letters and digits, in lower case, by which two forms of one text are compared."""
    return [letter.lower() for piece in pieces for letter in _LETTER.findall(piece.text)]


def pieces_of(transcript: Transcript) -> list[Piece]:
    """What `join` would make the transcript from."""
    segments = transcript.segments or (Segment(0, len(transcript.text)),)
    pieces, choices = [], list(reversed(transcript.choices))
    for start, end, start_time, end_time, speaker, line in segments:
        own = []
        while choices and choices[-1].end <= end:
            first, last, others = choices.pop()
            own.append(Choice(first - start, last - start, others))
        pieces.append(
            Piece(transcript.text[start:end], start_time, end_time, speaker, line, None, tuple(own))
        )
    return pieces
