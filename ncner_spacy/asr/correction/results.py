"""A repaired transcript, and what was done to it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Correction:
    """One repair. Offsets count code points of the text as it was heard, end exclusive."""

    start: int
    end: int
    heard: str
    #: What is written in its place.
    name: str
    #: From 0 to 1.
    score: float
    label: str | None = None
    #: Where `name` is an alias, the name that it is listed under.
    alias_of: str | None = None


@dataclass(frozen=True)
class Ambiguity:
    """A stretch that was left as it is, because several listed names fit it equally."""

    start: int
    end: int
    heard: str
    names: tuple[str, ...]
    score: float


@dataclass(frozen=True)
class Corrected:
    """A transcript's text after its `corrections`, which are in the text's order."""

    id: str | None
    text: str
    corrections: tuple[Correction, ...] = ()
    ambiguous: tuple[Ambiguity, ...] = ()
    channel: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """A line of `ncner correct`. It has `channel` only where the transcript has one."""
        return {
            "id": self.id,
            **({} if self.channel is None else {"channel": self.channel}),
            "text": self.text,
            "corrections": [asdict(correction) for correction in self.corrections],
            "ambiguous": [asdict(tie) | {"names": list(tie.names)} for tie in self.ambiguous],
        }


def replace_spans(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Apply (start, end, new text) edits, which are in order and do not overlap.

    >>> replace_spans("请找章伟", [(2, 4, "张伟")])
    '请找张伟'
    """
    pieces, done = [], 0
    for start, end, new in edits:
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])
