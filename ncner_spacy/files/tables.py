"""The one reader of tables with a header: CSV with any separator, and Excel workbooks."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, locate, quote
from .column_names import fold_name, list_names
from .findings import warn
from .streaming import read_lines
from .table_rows import NumberedLines, Row, is_filled, split_rows
from .text import unreadable
from .workbooks import WORKBOOK_MARKS, Cells, read_worksheets

#: How the names of tables end.
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls")
#: The header is one of the first so many rows.
HEAD_ROWS = 50

_SEPARATORS = "\t,;|，；"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')

Skipped = Callable[[InputError], None] | None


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
    numbered: NumberedLines = enumerate(lines, 1)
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
    rows = split_rows(chain(head, numbered), separator, str(path))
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
        rows = (Row(number, row) for number, row in cells if is_filled(row))
        if head := list(islice(rows, HEAD_ROWS)):
            sheets.append((_find_header(head, columns)[0].known, name, chain(head, rows)))
    if not sheets:
        raise _empty(path)
    return sheets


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
        if is_filled(cells[width:]):
            cause = f"the row has {len(cells)} cells and the header {width}."
            fix = f"Put a cell that holds {separator!r} in double quotes." if separator else ""
            error = InputError(cause, path, line, remedy=fix or "Give each column a name.")
            if skipped is None:
                raise error
            skipped(error)
            continue
        # Editors trim the tabs at the end of a line, but no other separator.
        if separator not in (None, "\t") and is_filled(header.cells[len(cells) :]) and not warned:
            cause = f"the row has {len(cells)} of the header's {width} cells."
            warn(locate(f"{cause} In each such row, the last ones are read as empty.", path, line))
            warned = True
        yield Row(line, cells[:width] + [""] * (width - len(cells)))


def _sample(head: Sequence[tuple[int, str]], separator: str) -> list[Row]:
    """The rows that the first lines give under one separator, as far as they can be read."""
    rows: list[Row] = []
    try:
        rows.extend(split_rows(iter(head), separator, ""))
    except InputError:
        return rows
    return rows


def _decoded(path: str | Path, encoding: str | None) -> Iterator[str]:
    for line in read_lines(path, encoding):
        if line.error:
            raise line.error
        yield line.text


def _empty(path: str | Path) -> InputError:
    return InputError("the table is empty.", path, remedy="Name a file with a header and rows.")
