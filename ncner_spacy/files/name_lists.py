"""Read a user's own names: one a line, or a table with a column of names."""

import csv
import re
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, InputWarning, locate
from ..core.labels import LabelMap, map_label
from .text import read_text

_SEPARATORS = "\t,;，；|"
_NAME_HEADERS = {"NAME", "NAMES", "TEXT", "MENTION", "ENTITY", "名称", "姓名", "名字", "实体"}
_LABEL_HEADERS = {"LABEL", "TYPE", "TAG", "标签", "类型"}
_INVISIBLE_EDGES = re.compile(r"^[\s\0\u200b\ufeff]+|[\s\0\u200b\ufeff]+$")


class _Row(NamedTuple):
    line: int
    #: The cells that are not empty, by column.
    cells: dict[int, str]


def read_names(
    path: str | Path,
    *,
    labels: Collection[str],
    default: str | None = None,
    label_map: LabelMap | None = None,
    encoding: str | None = None,
) -> dict[str, list[str]]:
    """Names by label. `labels` are the corpus's, and a file that has none gets `default`."""
    mapped = {old: map_label(old, label_map) for old in (*labels, *(label_map or {}))}
    spellings = {_fold(old): new for old, new in mapped.items()} | mapped
    rows = list(_rows(read_text(path, encoding), spellings, Path(path)))
    choices = ", ".join(sorted(labels))
    names = defaultdict(list)
    for line, name, written in _entries(rows, spellings, path):
        label = (
            default if written is None else spellings.get(written, spellings.get(_fold(written)))
        )
        if label is None and written is None:
            fix = f"Choose one of {choices} with --labels, or write a tab and a label after it."
            raise InputError(f"{name!r} has no label.", path, line, remedy=fix)
        if label is None:
            fix = "Correct it, or rename it with --label-map."
            cause = f"{name!r} has the label {written!r}, but the corpus has only {choices}."
            raise InputError(cause, path, line, remedy=fix)
        if label:
            names[label].append(name)
    if not names:
        raise InputError("there are no names in this file.", path, remedy="Write one on each line.")
    return dict(names)


def _entries(
    rows: list[_Row], labels: Collection[str], path: str | Path
) -> Iterator[tuple[int, str, str | None]]:
    """Line, name and label as written. The label is None where the file has no such column."""
    first, name_at, label_at = _layout(rows, labels)
    for line, cells in rows[:first]:
        if name_at is None or line != rows[first - 1].line or len(cells) == 1:
            cause = f"{' '.join(cells.values())!r} is taken for a heading, not a name."
            warnings.warn(locate(cause, path, line), InputWarning, stacklevel=3)
    for line, cells in rows[first:]:
        found = [cell for at, cell in cells.items() if at != label_at and name_at in (None, at)]
        if len(found) != 1 or "\n" in found[0]:
            raise InputError(
                "this row does not hold exactly one name.",
                path,
                line,
                remedy="Write a name and at most a label, put a name with commas in double "
                "quotes, or head the columns `name` and `label`.",
            )
        yield line, found[0], None if label_at is None else cells.get(label_at, "")


def _layout(rows: list[_Row], labels: Collection[str]) -> tuple[int, int | None, int | None]:
    """The first row of names, and the columns of names and of labels where they are known."""
    for index, (_, cells) in enumerate(rows):
        columns = {_fold(cell): at for at, cell in reversed(cells.items())}
        name_at = min((columns[word] for word in _NAME_HEADERS & columns.keys()), default=None)
        label_at = min((columns[word] for word in _LABEL_HEADERS & columns.keys()), default=None)
        if len(cells) > 1 and label_at is not None:
            return index + 1, name_at, label_at
        if name_at is not None and (index == 0 or len(cells) > 1):
            # NAME is both a heading and a label of the Resume corpus: the next row tells which.
            label_at = _label_column(rows[min(index + 1, len(rows) - 1)], labels)
            if label_at != name_at:
                return index + 1, name_at, label_at
        if (label_at := _label_column(rows[index], labels)) is not None:
            # Rows above with one cell are a title. Any other is a name with a wrong label.
            return next(i for i, row in enumerate(rows) if len(row.cells) > 1), None, label_at
    return 0, None, None


def _label_column(row: _Row, labels: Collection[str]) -> int | None:
    columns = [at for at, cell in row.cells.items() if _fold(cell) in labels]
    return columns[-1] if columns and len(row.cells) > 1 else None


def _rows(text: str, labels: Collection[str], path: Path) -> Iterator[_Row]:
    lines = StringIO(text, newline=None).readlines()
    for line, cells in _split(lines, labels, path):
        trimmed = (_INVISIBLE_EDGES.sub("", cell) for cell in cells)
        if filled := {at: cell for at, cell in enumerate(trimmed) if cell}:
            yield _Row(line, filled)


def _split(
    lines: list[str], labels: Collection[str], path: Path
) -> Iterator[tuple[int, list[str]]]:
    separator = _separator(lines, labels, path)
    if separator is None:
        for number, line in enumerate(lines, 1):
            cells = line.rsplit(maxsplit=1)
            # After a mere space a label must be exact: the Org of Acme Org is part of the name.
            yield number, cells if cells and cells[-1] in labels else [line]
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{error}.", path, start, remedy="Write one name on each line.") from error


def _separator(lines: list[str], labels: Collection[str], path: Path) -> str | None:
    """Names hold commas, so a mark separates only where a label or a heading stands beside it."""
    known = {*labels, *_NAME_HEADERS, *_LABEL_HEADERS}
    for separator in _SEPARATORS:
        cells = (cell for line in lines if separator in line for cell in line.split(separator))
        if any(_fold(cell.strip().strip('"')) in known for cell in cells):
            return separator
    if any("\t" in line.strip() for line in lines):
        return "\t"
    return "," if path.suffix.lower() == ".csv" else None


def _fold(word: str) -> str:
    return unicodedata.normalize("NFKC", word).upper()
