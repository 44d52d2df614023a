"""Line formats: Kaldi's `text`, the same with AISHELL-NER's brackets, and plain text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.han import HAN, HAN_CHAR
from ...corpus import parse_brackets
from ..normalisation.written_forms import MARKER
from .transcript import Transcript, TranscriptFile

_ID = re.compile(r"[A-Za-z0-9][\w./:#@+=-]*(?<![.:])", re.ASCII)
_NAME = re.compile(rf"\[[^\[\]]*[{HAN}]|<[^<>]*[{HAN}][^<>]*>")
_PLACE = re.compile(rf"\([^()]*[{HAN}][^()]*\)")
_PUNCTUATION = re.compile("[，。？！、；：,?!]")
_NUMBER_IN_WORDS = re.compile(r"(?i)[\d.:/-]+(?:st|nd|rd|th|s)?|(?:q|fy)\d+")
_SPREADSHEET_ROW = re.compile(r'"?[A-Za-z_./-]*\d[\w./-]*"?[,;|](?![ \d])', re.ASCII)

#: Brackets to noncharacters, which no text holds, and back.
_HIDE = {ord(bracket): 0xFDD0 + index for index, bracket in enumerate("[]()<>")}
_SHOW = {hidden: bracket for bracket, hidden in _HIDE.items()}


def read_plain(file: TranscriptFile) -> list[Transcript]:
    return file.whole("\n".join(line for _, line in file.rows()))


def read_numbered_lines(file: TranscriptFile) -> list[Transcript]:
    """An utterance a line, with the line's number as its id. An empty line is an utterance too."""
    lines = file.lines if file.lines[-1] else file.lines[:-1]
    prefix = f"{file.path.stem}:" if file.in_folder else ""
    return [
        Transcript(line, id=f"{prefix}{number}", path=str(file.path), line=number)
        for number, line in enumerate(lines, 1)
    ]


def read_kaldi(file: TranscriptFile) -> Iterator[Transcript]:
    for number, line in file.rows():
        key, text = _split(line)
        if key == line and HAN_CHAR.search(key) and not _is_known(key, file):
            raise file.error(
                f"{line[:30]!r} has no id.",
                number,
                remedy="Start the line with its id and a space, or pass --format text if the file "
                "has no ids.",
            )
        yield Transcript(text, id=key, path=str(file.path), line=number)


def read_aishell(file: TranscriptFile) -> Iterator[Transcript]:
    for transcript in read_kaldi(file):
        # A marker such as <unk> is no organisation. Its brackets are hidden from the parser.
        marked = MARKER.sub(lambda m: m[0].translate(_HIDE), transcript.text)
        text, spans = parse_brackets(marked, file.path, transcript.line)
        yield replace(transcript, text=text.translate(_SHOW), spans=spans)


def detect_line_format(file: TranscriptFile) -> str:
    """`kaldi`, `aishell-ner` or `text`."""
    if not _has_ids(file):
        rows = list(file.rows())
        if len(rows) > 1 and 2 * sum(bool(_SPREADSHEET_ROW.match(r)) for _, r in rows) > len(rows):
            raise file.error(
                "the lines look like rows of a spreadsheet.",
                remedy="Put a space or a tab after each id, or pass --format text if the file has "
                "no ids.",
            )
        return "text"
    text = MARKER.sub("", file.text)
    # In punctuated text, round brackets alone are more likely an aside than a place.
    marked = _NAME.search(text) or (_PLACE.search(text) and not _PUNCTUATION.search(text))
    return "aishell-ner" if marked else "kaldi"


def _has_ids(file: TranscriptFile) -> bool:
    lines = [line for _, line in file.rows()]
    if not lines:
        return not file.in_folder and not _one_unnamed_reference(file)
    keys = [_split(line)[0] for line in lines]
    if len(lines) == 1 and _one_unnamed_reference(file):
        return keys[0] == file.references[0].id
    known = {reference.id for reference in file.references if reference.id}
    if 2 * sum(key in known for key in keys) >= len(keys) and not all(map(str.isdigit, known)):
        return True
    if file.path.name == "text":
        return True
    if file.in_folder and len(lines) == 1:
        return keys[0] == file.path.stem
    if 2 * sum(_is_id(line, len(lines) > 1) for line in lines) > len(lines):
        return True
    return len(lines) > 1 and _is_lettered(keys)


def _is_id(line: str, several: bool) -> bool:
    """Whether a line starts with an id, and not with the first word of a sentence."""
    key, text = _split(line)
    if not _ID.fullmatch(key):
        return False
    if line.startswith(f"{key}\t"):
        return True
    if HAN_CHAR.search(text) and (several or len(key) == 1 or key.islower()):
        return True
    if _NUMBER_IN_WORDS.fullmatch(key):
        return several
    return bool(re.search(r"[\d_]", key))


def _is_lettered(keys: list[str]) -> bool:
    """Ids such as a, b and c. English has only two words of one letter."""
    return all(len(key) == 1 and key.isascii() for key in keys) and bool(set(keys) - set("aAiI"))


def _one_unnamed_reference(file: TranscriptFile) -> bool:
    return len(file.references) == 1 and not getattr(file.references[0], "named", True)


def _is_known(key: str, file: TranscriptFile) -> bool:
    return any(reference.id == key for reference in file.references)


def _split(line: str) -> tuple[str, str]:
    key, *rest = line.split(maxsplit=1)
    return key, "".join(rest)
