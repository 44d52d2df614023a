"""A transcript, and the parts of it that its file tells apart."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...core.records import Record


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
