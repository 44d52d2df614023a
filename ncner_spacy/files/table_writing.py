"""New tables for a spreadsheet to open, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from ..core.errors import InputError

#: Excel's limits on the rows of a sheet, and on the characters of a cell.
MAX_ROWS, MAX_EXCEL_CELL = 1_048_576, 32_767

_FORMULA = re.compile(r"\s*[=+@＝＋－＠-]")
_NEGATIVE = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
_NEEDS_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def csv_lines(header: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """The byte order mark tells Excel that it is UTF-8, and `'` that a cell is no formula."""
    yield "\ufeff"
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_as_text, row))
        yield line.getvalue()


def xlsx_bytes(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """A workbook of one sheet. Each string is a text cell, so Excel shows `007` as it is."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        if len(stored := stored_text(value)) > MAX_EXCEL_CELL:
            cause = f"A cell is longer than Excel's limit of {MAX_EXCEL_CELL:,} characters."
            raise InputError(cause, remedy="Write CSV.")
        text = WriteOnlyCell(sheet, stored)
        text.data_type = "s"
        return text

    book, out = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    try:
        for number, row in enumerate(chain([header], rows), 1):
            if number > MAX_ROWS:
                raise InputError(f"A sheet holds at most {MAX_ROWS:,} rows.", remedy="Write CSV.")
            sheet.append(list(map(cell, row)))
    finally:
        book.save(out)  # It also removes the sheet's temporary file.
    return out.getvalue()


def stored_text(text: str) -> str:
    """A string as a workbook holds it, with escapes for what XML cannot."""
    return _NEEDS_ESCAPE.sub(lambda char: f"_x{ord(char[0]):04X}_", text)


def unique_names(names: Iterable[str], taken: Collection[str] = ()) -> list[str]:
    """Names for columns or keys, of which none hides another.

    >>> unique_names(["备注", "text", "备注"], taken=["text"])
    ['备注', 'text_2', '备注_2']
    """
    used, unique = set(taken), []
    for name in names:
        new, number = name, 1
        while new in used:
            number += 1
            new = f"{name}_{number}"
        used.add(new)
        unique.append(new)
    return unique


def _as_text(value: object) -> object:
    risky = isinstance(value, str) and _FORMULA.match(value) and not _NEGATIVE.fullmatch(value)
    return f"'{value}" if risky else value
