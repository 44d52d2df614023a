"""The one reader of tables with a header: CSV with any separator, and Excel workbooks."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, locate, quote
from .findings import warn
from .lines import MAX_LINE
from .streaming import read_lines
from .text import unreadable
from .workbooks import WORKBOOK_MARKS, Cells, read_worksheets

#: Characters in a cell.
MAX_CELL = MAX_LINE
#: How the names of tables end.
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls")
#: The header is one of the first so many rows.
HEAD_ROWS = 50

_SEPARATORS = "\t,;|，；"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
_BETWEEN_WORDS = re.compile(r"[\s_\u200b\ufeff-]+")
_MOST_LISTED = 30

_Lines = Iterator[tuple[int, str]]
Skipped = Callable[[InputError], None] | None


class Row(NamedTuple):
    #: The line on which the row starts, or its number in a workbook. Both count from 1.
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """A table that is being read. Every cell is text, so `007` stays `007`."""

    path: str
    header: Row
    #: The rows under the header, without the empty ones, each with a cell for every column.
    #: They are read as they are asked for, and only once.
    rows: Iterator[Row]
    #: The rows above the header that hold something.
    title: Sequence[Row] = ()
    #: None for a workbook.
    separator: str | None = None

    @property
    def columns(self) -> list[str]:
        return [cell.strip() for cell in self.header.cells]

    def column(self, name: str) -> int:
        """The index of a column. Letter case, width and spacing count only between look-alikes.

        Raises InputError, with the columns that there are, where none or several have the name.
        """
        found = [at for at, column in enumerate(self.columns) if column == name] or [
            at for at, column in enumerate(self.columns) if fold_name(column) == fold_name(name)
        ]
        if len(found) == 1:
            return found[0]
        cause = f"there is no column {quote(name)}."
        remedy = f"The columns are {list_names(self.columns)}."
        if found:
            cause, remedy = f"{len(found)} columns are named {quote(name)}.", "Rename all but one."
        raise InputError(cause, self.path, self.header.line, remedy=remedy)

    def needs_column(self) -> InputError:
        """The error for a command that was given this table and no --column."""
        remedy = f"Choose with --column among {list_names(self.columns)}."
        return InputError("this is a table, and no column is named.", self.path, remedy=remedy)


def read_table(
    path: str | Path,
    *,
    columns: Collection[str] = (),
    encoding: str | None = None,
    formulas: bool = False,
    skipped: Skipped = None,
) -> Table:
    """Open a CSV, TSV or .xlsx file, or standard input for `-`, and find its header.

    columns: Names that the header may hold. They tell it from a title, and choose the separator
        and the worksheet. Without one of them, it is the first row as wide as most rows are.
    encoding: Of a text file. It is detected where it is None.
    formulas: Read a formula that has no saved value as it is written. Otherwise it is an error.
    skipped: Is given the error of each row that has too many cells, which is then not raised.
    """
    if is_workbook(path):
        return workbook_table(Path(path), path, columns, formulas=formulas, skipped=skipped)
    name = "stdin" if str(path) == "-" else path
    return text_table(_decoded(path, encoding), name, columns, skipped=skipped)


def is_workbook(path: str | Path) -> bool:
    """Whether a file starts as .xlsx or .xls does, whatever its name."""
    if not Path(path).is_file():
        return False
    try:
        with Path(path).open("rb") as file:
            return file.read(4) in WORKBOOK_MARKS
    except OSError as error:
        raise unreadable(error, path) from error


def text_table(
    lines: Iterable[str],
    path: str | Path,
    columns: Collection[str] = (),
    *,
    skipped: Skipped = None,
) -> Table:
    """Like `read_table`, for lines that are decoded already and have no line ends."""
    numbered: _Lines = enumerate(lines, 1)
    head, filled = [], 0
    for number, line in numbered:
        head.append((number, line))
        if (filled := filled + bool(line.strip())) == HEAD_ROWS:
            break
    separators = _SEPARATORS
    if head and (hint := _EXCEL_HINT.fullmatch(head[0][1])):
        separators, head = hint[1], head[1:]
    ranks = {mark: _find_header(_sample(head, mark), columns)[0] for mark in separators}
    separator = max(separators, key=lambda mark: (ranks[mark], mark == ","))
    rows = _split(chain(head, numbered), separator, str(path))
    return _table(rows, str(path), columns, separator, skipped)


def workbook_table(
    source: Path | bytes,
    path: str | Path,
    columns: Collection[str] = (),
    *,
    formulas: bool = False,
    skipped: Skipped = None,
) -> Table:
    """Like `read_table`, for a workbook: the first visible sheet with most of the `columns`."""
    sheets = _filled_sheets(read_worksheets(source, path, formulas=formulas), path, columns)
    most, name, chosen = max(sheets, key=lambda sheet: sheet[0])
    if others := [other for known, other, _ in sheets if known == most and other != name]:
        cause = f"only the sheet {quote(name)} is read, not {list_names(others)}."
        warn(locate(f"{cause} Save each sheet as a file of its own.", path))
    return _table(chosen, str(path), columns, None, skipped)


def workbook_tables(data: bytes, path: str | Path, columns: Collection[str]) -> dict[str, Table]:
    """Every sheet that holds something, by name, with hidden ones and with formulas as written."""
    sheets = _filled_sheets(read_worksheets(data, path, hidden=True, formulas=True), path, columns)
    return {name: _table(rows, str(path), columns, None) for _, name, rows in sheets}


def _filled_sheets(
    worksheets: Iterable[tuple[str, Cells]], path: str | Path, columns: Collection[str]
) -> list[tuple[int, str, Iterator[Row]]]:
    """For each, how many of the `columns` it has, its name and its rows."""
    sheets: list[tuple[int, str, Iterator[Row]]] = []
    for name, cells in worksheets:
        rows = (Row(number, row) for number, row in cells if _is_filled(row))
        if head := list(islice(rows, HEAD_ROWS)):
            sheets.append((_find_header(head, columns)[0].known, name, chain(head, rows)))
    if not sheets:
        raise _empty(path)
    return sheets


def fold_name(name: str) -> str:
    """One form for the spellings of a column's name.

    >>> fold_name(" Pred Text"), fold_name("pred_text")
    ('predtext', 'predtext')
    """
    return _BETWEEN_WORDS.sub("", unicodedata.normalize("NFKC", name).casefold())


def list_names(names: Iterable[str]) -> str:
    """Names of columns, keys or sheets, for a message."""
    shown = [quote(name) for name in names if name]
    rest = len(shown) - _MOST_LISTED
    return ", ".join(shown[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")


class _Rank(NamedTuple):
    """How much a row looks like the header. More is better, and the first field counts most."""

    known: int
    #: Rows as wide as this one, where it has several cells.
    alike: int
    width: int


def _find_header(head: Sequence[Row], columns: Collection[str]) -> tuple[_Rank, int]:
    wanted = set(map(fold_name, columns))
    widths = Counter(len(row.cells) for row in head)
    ranks = []
    for row in head:
        names = [fold_name(cell[:200]) for cell in row.cells if cell.strip()]
        alike = widths[len(row.cells)] if len(names) > 1 else 0
        ranks.append(_Rank(len(wanted.intersection(names)), alike, len(names)))
    if not ranks:
        return _Rank(0, 0, 0), 0
    best = max(range(len(head)), key=lambda at: (ranks[at].known, ranks[at].alike > 0))
    if not ranks[best].known:
        best = max(range(len(head)), key=lambda at: ranks[at].alike)
    return ranks[best], best


def _table(
    rows: Iterator[Row],
    path: str,
    columns: Collection[str],
    separator: str | None,
    skipped: Skipped = None,
) -> Table:
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise _empty(path)
    _, at = _find_header(head, columns)
    body = _fit(chain(head[at + 1 :], rows), head[at], path, separator, skipped)
    return Table(path, head[at], body, head[:at], separator)


def _fit(
    rows: Iterator[Row], header: Row, path: str, separator: str | None, skipped: Skipped
) -> Iterator[Row]:
    """Each row with as many cells as the header."""
    width, warned = len(header.cells), False
    for line, cells in rows:
        if cells == header.cells and width > 1:
            continue  # files that were joined with `cat`
        if separator and width == 1:
            cells = [separator.join(cells)]
        if _is_filled(cells[width:]):
            cause = f"the row has {len(cells)} cells and the header {width}."
            fix = f"Put a cell that holds {separator!r} in double quotes." if separator else ""
            error = InputError(cause, path, line, remedy=fix or "Give each column a name.")
            if skipped is None:
                raise error
            skipped(error)
            continue
        # Editors trim the tabs at the end of a line, but no other separator.
        if separator not in (None, "\t") and _is_filled(header.cells[len(cells) :]) and not warned:
            cause = f"the row has {len(cells)} of the header's {width} cells."
            warn(locate(f"{cause} In each such row, the last ones are read as empty.", path, line))
            warned = True
        yield Row(line, cells[:width] + [""] * (width - len(cells)))


def _sample(head: Sequence[tuple[int, str]], separator: str) -> list[Row]:
    """The rows that the first lines give under one separator, as far as they can be read."""
    rows: list[Row] = []
    try:
        rows.extend(_split(iter(head), separator, ""))
    except InputError:
        return rows
    return rows


def _split(lines: _Lines, separator: str, path: str) -> Iterator[Row]:
    """The rows that hold something."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    for number, line in lines:
        line = line.removeprefix("\ufeff")
        if '"' in line:
            rows = _quoted(number, line, lines, separator, path)
        else:
            rows = [Row(number, line.split(separator))]
        yield from (row for row in rows if _is_filled(row.cells))


def _quoted(number: int, line: str, rest: _Lines, separator: str, path: str) -> list[Row]:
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


def _decoded(path: str | Path, encoding: str | None) -> Iterator[str]:
    for line in read_lines(path, encoding):
        if line.error:
            raise line.error
        yield line.text


def _is_filled(cells: Iterable[str]) -> bool:
    return any(map(str.strip, cells))


def _empty(path: str | Path) -> InputError:
    return InputError("the table is empty.", path, remedy="Name a file with a header and rows.")
