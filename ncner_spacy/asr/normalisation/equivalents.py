"""Read a user's own list of phrases that count as equal."""

import csv
import re
from pathlib import Path

from ...core.errors import InputError, quote
from ...files.lines import split_lines
from ...files.text import read_text

#: The first of these that a line holds parts its phrases, so a phrase may hold a later one.
_SEPARATORS = ("\t", "=>", "->", "→", "=", "＝", "|", ";", "；", ",", "，", "、", "/")
_QUOTED = re.compile('"[^"]*"')


def read_equivalents(path: str | Path, encoding: str | None = None) -> list[tuple[str, ...]]:
    """The groups of a file that has, on each line, two phrases or more that count as equal.

    A tab, `=`, `=>`, `|`, a semicolon, a comma or a slash parts them. So does a space, in a line of
    two words. Lines that start with # are comments. Raises InputError for any other line.
    """
    groups = []
    for number, line in enumerate(split_lines(read_text(path, encoding), str(path)), 1):
        line = line.strip()
        if line.startswith(("#", "sep=")) or not (phrases := _phrases(line)):
            continue
        if len(phrases) < 2:
            cause = f"{quote(line)} does not hold two phrases."
            remedy = "Put a tab or = between those that are equal, or # before a comment."
            raise InputError(cause, path, number, remedy=remedy)
        groups.append(phrases)
    if not groups:
        remedy = "Write two phrases on each line, with a tab or = between them."
        raise InputError("there are no equivalents.", path, remedy=remedy)
    return groups


def _phrases(line: str) -> tuple[str, ...]:
    unquoted = _QUOTED.sub("", line)
    separator = next((mark for mark in _SEPARATORS if mark in unquoted), None)
    if separator is None:
        return tuple(words) if len(words := line.split()) <= 2 else (line,)
    if len(separator) > 1 or '"' not in line:
        cells = line.split(separator)
    else:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return tuple(filter(None, map(str.strip, cells)))
