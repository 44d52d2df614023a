"""Text with no ids: one recording, an utterance a line, or a dialogue with its speakers."""

import re

from ....core.errors import quote
from ....core.han import HAN
from ..pieces import Piece, one_recording
from ..speaker_labels import split_speaker
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

_NAMED_SPEAKER = re.compile(
    rf"((?:[A-Z][\w.'-]{{0,15}} ?){{1,3}}|[a-z][\w-]{{0,15}}"
    rf"|[{HAN}]{{1,4}}(?<![说道问是答喊称])[A-Z0-9]?)"
    r"(?:：|:(?![\d/]))\s*(.*)"
)
_LABEL_MARK = re.compile(r"[:：\[(]")
_MAYBE_ID = re.compile(rf"[A-Z][A-Za-z]*-?\d+ |[a-z]+ (?=[{HAN}])")


def read_plain(file: TranscriptFile) -> list[Transcript]:
    pieces = [Piece(line, line=number) for number, line in file.rows()]
    return one_recording(file, pieces, words=False)


def warn_of_a_doubtful_id(file: TranscriptFile) -> None:
    """`U1 hello` and `MP3 players` have one shape, and a single line cannot tell them apart."""
    rows = list(file.rows())
    if len(rows) == 1 and not file.in_folder and (word := _MAYBE_ID.match(rows[0][1])):
        cause = f"{quote(word[0].strip())} is read as a word."
        file.warn(f"{cause} If it is an id, pass --format kaldi.", rows[0][0])


def read_numbered_lines(file: TranscriptFile) -> list[Transcript]:
    """An utterance a line, with the line's number as its id. An empty line is an utterance too."""
    lines = file.lines if file.lines[-1] else file.lines[:-1]
    prefix = f"{file.path.stem}:" if file.in_folder else ""
    return [
        Transcript(line, id=f"{prefix}{number}", path=str(file.path), line=number)
        for number, line in enumerate(lines, 1)
    ]


def is_dialogue(file: TranscriptFile) -> bool:
    """Whether it starts with a recogniser's speaker label, or most lines start with a name."""
    lines = [line for _, line in file.rows()]
    if lines and split_speaker(lines[0])[0] is not None:
        return True
    labelled = filter(_LABEL_MARK.search, lines)
    names = [name for line in labelled if (name := _split(line)[0])]
    ids = len(set(names)) == len(names) and all(name[-1].isdigit() for name in names)
    ids = ids or any(name.casefold() in file.known_ids for name in names)
    return len(names) > max(1, len(lines) / 2) and not ids


def read_dialogue(file: TranscriptFile) -> list[Transcript]:
    pieces: list[Piece] = []
    for number, line in file.rows():
        speaker, text = _split(line)
        pieces.append(
            Piece(text, None, None, speaker or (pieces[-1].speaker if pieces else None), number)
        )
    return one_recording(file, pieces, words=False)


def _split(line: str) -> tuple[str | None, str]:
    speaker, text = split_speaker(line)
    named = None if speaker else _NAMED_SPEAKER.fullmatch(line)
    return (named[1].strip(), named[2]) if named else (speaker, text)
