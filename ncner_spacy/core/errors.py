"""The error and the warning that stand for a fault in what the user gave us."""

from pathlib import Path


def locate(cause: str, path: str | Path | None = None, line: int | None = None) -> str:
    """Put the file and the line, where they are known, in front of a message."""
    place = [str(path)] if path is not None else []
    if line is not None:
        place.append(f"line {line}")
    return f"{', '.join(place)}: {cause}" if place else cause


class InputError(ValueError):
    """Bad input or a bad setting. The message gives the file, the line, the cause and the fix."""

    def __init__(self, cause: str, path: str | Path | None = None, line: int | None = None) -> None:
        super().__init__(locate(cause, path, line))
        self.cause = cause
        self.path = path
        self.line = line


class InputWarning(UserWarning):
    """Something in the input was repaired, left out or looks wrong."""
