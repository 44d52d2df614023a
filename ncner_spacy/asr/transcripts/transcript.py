"""A transcript, and the file that a reader takes it from."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...core.errors import InputError, InputWarning, locate
from ...core.han import HAN
from ...core.records import Entity, Record
from ...files.lines import split_lines

_MEDIA = re.compile(r"(?i)\.(?:wav|mp[34]|m4a|flac|ogg|opus|aac|wma|webm|mkv|mov|sph)(?:\..*)?$")
_SPACE_IN_CHINESE = re.compile(f"(?<=[{HAN}]) (?=[{HAN}])")


@dataclass(frozen=True)
class Transcript(Record):
    """What was said, or heard, in one utterance or one channel of a recording."""

    channel: str | None = None
    #: False where the id is only the name of a file that was given on its own.
    named: bool = field(default=True, compare=False)
    #: Stretches, in seconds, that an STM reference leaves out of scoring.
    ignored: tuple[tuple[float, float], ...] = field(default=(), compare=False)
    format: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class TranscriptFile:
    path: Path
    text: str
    in_folder: bool = False
    punctuation: bool = True
    #: The references, where this file holds hypotheses.
    references: Sequence[Record] = ()

    @cached_property
    def lines(self) -> list[str]:
        """Files that were joined with `cat` have a byte order mark at each seam."""
        return [line.strip("\ufeff").strip() for line in split_lines(self.text, str(self.path))]

    def rows(self, comment: str | None = None) -> Iterator[tuple[int, str]]:
        """The lines that hold something, with their numbers."""
        for number, line in enumerate(self.lines, 1):
            if line and not (comment and line.startswith(comment)):
                yield number, line

    def whole(self, text: str, spans: tuple[Entity, ...] | None = None) -> list[Transcript]:
        """The file as one recording, named after it: `call.mp3.srt` is `call`."""
        name = _MEDIA.sub("", self.path.stem)
        return [Transcript(text, spans, name, path=str(self.path), named=self.in_folder)]

    def error(self, cause: str, line: int | None = None, *, remedy: str = "") -> InputError:
        return InputError(cause, self.path, line, remedy=remedy)

    def warn(self, cause: str, line: int | None = None) -> None:
        warnings.warn(locate(cause, self.path, line), InputWarning, stacklevel=2)


def join_words(words: Iterable[str]) -> str:
    """Spaces between words, but none between Chinese characters."""
    return _SPACE_IN_CHINESE.sub("", " ".join(words))
