"""Contextual biasing's TSV: id, text, the rare words in it, and those with distractors."""

import re
from collections.abc import Iterator

from ..field_rows import parse_hotwords
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

_LINE = re.compile(r"([^\t]+)\t([^\t]*)\t(\[(?:[\"'][^\t]*)?\])(?:\t(\[[^\t]*\]))?")


def is_biasing(file: TranscriptFile) -> bool:
    return bool(_LINE.fullmatch(next(file.rows(), (0, ""))[1]))


def read_biasing(file: TranscriptFile) -> Iterator[Transcript]:
    for number, line in file.rows():
        if not (cells := _LINE.fullmatch(line)):
            cause = "a line holds an id, a text and one or two JSON lists, with tabs between."
            raise file.error(cause, number, remedy="Fix it, or check --format.")
        own, given = (parse_hotwords(cells[column], file, number) for column in (3, 4))
        yield Transcript(
            cells[2].strip(),
            id=cells[1].strip(),
            path=str(file.path),
            line=number,
            hotwords=own,
            distractors=tuple(word for word in given if word not in own),
        )
