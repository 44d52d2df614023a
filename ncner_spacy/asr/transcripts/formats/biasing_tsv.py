"""Contextual biasing's TSV: id, text, the rare words in it, and those with distractors."""

import re
from collections.abc import Iterator

from ..field_rows import parse_hotwords
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

_LIST = re.compile(r"\[(?:[\"'].*)?\]")


def is_biasing(file: TranscriptFile) -> bool:
    return bool(_cells(next(file.rows(), (0, ""))[1]))


def read_biasing(file: TranscriptFile) -> Iterator[Transcript]:
    for number, line in file.rows():
        if not (cells := _cells(line)):
            cause = "a line holds an id, a text and one or two JSON lists, with tabs between."
            raise file.error(cause, number, remedy="Fix it, or check --format.")
        own, given = (parse_hotwords(cell, file, number) for cell in cells[2:])
        yield Transcript(
            cells[1],
            id=cells[0],
            path=str(file.path),
            line=number,
            hotwords=own,
            distractors=tuple(word for word in given if word not in own),
        )


def _cells(line: str) -> list[str] | None:
    """All four, without the quotes that a spreadsheet puts around a list."""
    cells = [cell.strip() for cell in line.split("\t")]
    cells = [c[1:-1].replace('""', '"') if c[:1] == c[-1:] == '"' else c for c in cells]
    fits = len(cells) in (3, 4) and all(map(_LIST.fullmatch, cells[2:]))
    return [*cells, "[]"][:4] if fits else None
