"""Split the lines of CSV or TSV into rows of cells, once the separator is known."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..core.errors import InputError
from .lines import MAX_LINE

#: Characters in a cell.
MAX_CELL = MAX_LINE

NumberedLines = Iterator[tuple[int, str]]


class Row(NamedTuple):
    #: The line on which the row starts, or its number in a workbook. Both count from 1.
    line: int
    cells: list[str]


def is_filled(cells: Iterable[str]) -> bool:
    return any(map(str.strip, cells))


def split_rows(lines: NumberedLines, separator: str, path: str) -> Iterator[Row]:
    """The rows that hold something."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    for number, line in lines:
        line = line.removeprefix("\ufeff")
        if '"' in line:
            rows = _quoted(number, line, lines, separator, path)
        else:
            rows = [Row(number, line.split(separator))]
        yield from (row for row in rows if is_filled(row.cells))


def _quoted(number: int, line: str, rest: NumberedLines, separator: str, path: str) -> list[Row]:
    """The row that starts on a line with quotes in it. It may take further lines from `rest`."""
    taken = [(number, line)]

    def feed() -> Iterator[str]:
        yield f"{line}\n"
        for further in rest:
            taken.append(further)
            yield f"{further[1]}\n"

    spaced = f'{separator} "' in line
    try:
        cells = next(csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=spaced))
    except csv.Error as error:
        if "limit" in str(error):
            cause = f"a cell is longer than the limit of {MAX_CELL:,} characters."
            raise InputError(cause, path, number, remedy="Close its quote, or split it.") from None
        if separator != "\t":
            cause = "a cell's opening quote is not closed at the cell's end."
            remedy = 'Close it, and write a quote inside a cell twice: "".'
            raise InputError(cause, path, number, remedy=remedy) from None
        cells = None
    # Many programs write tabs and never quote. There, a quote is part of what was said.
    tabs = {text.count("\t") for _, text in taken if text.strip()}
    unquoted = separator == "\t" and len(taken) > 1 and len(tabs) == 1 and tabs != {0}
    if cells is None or (unquoted and any("\t" in cell for cell in cells)):
        return [Row(at, text.split("\t")) for at, text in taken]
    return [Row(number, cells)]
