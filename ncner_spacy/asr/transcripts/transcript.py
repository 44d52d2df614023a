"""A transcript, and the file that a reader takes it from."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError, InputWarning, locate
from ...core.han import HAN
from ...core.records import Entity, Record
from ...files.lines import split_lines

_MEDIA = re.compile(r"(?i)\.(?:wav|mp[34]|m4a|flac|ogg|opus|aac|wma|webm|mkv|mov|sph)(?:\..*)?$")
_SPACE_IN_CHINESE = re.compile(f"(?<=[{HAN}]) (?=[{HAN}])")


class Segment(NamedTuple):
    """A stretch of a transcript as its file has it: a cue, a turn, a line, or a word of CTM."""

    #: Offsets in the transcript's text, end exclusive.
    start: int
    end: int
    #: Seconds from the start of the recording, or None where the file does not say.
    start_time: float | None = None
    end_time: float | None = None
    speaker: str | None = None
    #: The line of the file on which it starts, where that is known.
    line: int | None = None


class Choice(NamedTuple):
    """A stretch of the text that has other right wordings, by NIST's rules.

    The text holds the first wording that has words. An empty string in `others` makes the stretch
    optional: `{ ok / okay / @ }` is `ok` with ("okay", ""), and `(uh)` is `uh` with ("",).
    """

    start: int
    end: int
    others: tuple[str, ...]


@dataclass(frozen=True)
class Transcript(Record):
    """What was said, or heard, in one utterance or one channel of a recording."""

    channel: str | None = None
    #: False where the id is only the name of a file that was given on its own.
    named: bool = field(default=True, compare=False)
    #: Stretches, in seconds, that an STM reference leaves out of scoring.
    ignored: tuple[tuple[float, float], ...] = field(default=(), compare=False)
    format: str | None = field(default=None, compare=False)
    #: In the text's order, which is time order. There are none, or they hold all of its words.
    segments: tuple[Segment, ...] = field(default=(), compare=False)
    #: In the text's order, and never overlapping. A hypothesis may have them too: CTM's <ALT>.
    choices: tuple[Choice, ...] = field(default=(), compare=False)
    #: The utterance's own hotwords, which B-WER counts. None where the file has no such list.
    hotwords: tuple[str, ...] | None = field(default=None, compare=False)
    #: The rest of the list that the recogniser was given. To hear one is a false alarm.
    distractors: tuple[str, ...] = field(default=(), compare=False)
    #: Other names under which it pairs where its id does not, such as its audio file's.
    other_ids: tuple[str, ...] = field(default=(), compare=False)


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
