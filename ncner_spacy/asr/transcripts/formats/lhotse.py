"""Lhotse's cuts. Its supervisions are plain records, which `manifest.py` reads."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..json_paths import dig, list_at, name_at, text_at
from ..pieces import Piece, join
from ..transcript import Transcript
from ..transcript_file import TranscriptFile


def is_lhotse(file: TranscriptFile) -> bool:
    return isinstance(dig(file.first, "supervisions|tracks"), list)


def read_lhotse(file: TranscriptFile) -> Iterator[Transcript]:
    path = (file.text_field or "text").split(".")
    for line, cut in file.values:
        found = list(_supervisions(cut, 0, file, line))
        pieces = [
            Piece(text_at(item, *path), start, end, name_at(item, "speaker"), line)
            for item, start, end in found
        ]
        others = [name_at(found[0][0], "id") if len(found) == 1 else None]
        others.append(name_at(cut, "recording", "id"))
        yield replace(
            join(pieces, words=False),
            id=name_at(cut, "id"),
            path=str(file.path),
            line=line,
            other_ids=tuple(filter(None, others)),
        )


def _supervisions(
    cut: Any, offset: float, file: TranscriptFile, line: int
) -> Iterator[tuple[Any, float, float]]:
    """Each supervision with its start and end in the outermost cut, which may mix others."""
    for item in list_at(cut, "supervisions"):
        start, duration = (file.seconds(dig(item, key), line) or 0 for key in ("start", "duration"))
        yield item, offset + start, offset + start + duration
    for track in list_at(cut, "tracks"):
        shift = file.seconds(dig(track, "offset"), line) or 0
        yield from _supervisions(dig(track, "cut"), offset + shift, file, line)
