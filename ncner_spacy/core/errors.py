"""The error and the warning that stand for a fault in what the user gave us."""

from collections.abc import Sequence
from pathlib import Path


def position(path: str | Path | None, line: int | None) -> str:
    """`train.bmes, line 212`, or as much of that as is known."""
    known = [] if path is None else [str(path)]
    return ", ".join(known if line is None else [*known, f"line {line}"])


def locate(cause: str, path: str | Path | None = None, line: int | None = None) -> str:
    """Put the file and the line, where they are known, in front of a message."""
    where = position(path, line)
    return f"{where}: {cause}" if where else cause


class InputError(ValueError):
    """Bad input or a bad setting. Its message is `path, line: cause remedy`.

    cause: What is wrong, as a sentence.
    path, line: Where it is, or None. Lines count from 1.
    remedy: What to do about it, as a sentence, or "" where the cause says so itself.
    """

    def __init__(
        self,
        cause: str,
        path: str | Path | None = None,
        line: int | None = None,
        *,
        remedy: str = "",
    ) -> None:
        super().__init__(locate(f"{cause} {remedy}" if remedy else cause, path, line))
        self.cause = cause
        self.path = path
        self.line = line
        self.remedy = remedy


class InputWarning(UserWarning):
    """Something in the input was repaired, left out or looks wrong."""


def quote(value: object, width: int = 40) -> str:
    """A user's value, short and with its control characters escaped, for a message."""
    shown = repr(value)
    return shown if len(shown) <= width else f"{shown[: width - 1]}…"


def first_few(items: Sequence[str], most: int) -> str:
    """A list for a message: `a, b and 7 more`."""
    rest = len(items) - most
    return ", ".join(items[:most]) + (f" and {rest:,} more" if rest > 0 else "")
