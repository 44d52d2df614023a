"""The cells of an Excel workbook, as the text that Excel shows for them."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import Any

from ..core.errors import InputError, locate
from .findings import warn

#: Bytes in a workbook once it is unpacked. Its distinct strings are held in memory.
MAX_WORKBOOK = 200_000_000
#: How .xlsx starts, and how .xls and a workbook with a password do.
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_PERCENT = re.compile(r"0(?:\.(0+))?%")

Cells = Iterator[tuple[int, list[str]]]


def read_worksheets(
    source: Path | bytes, path: str | Path, *, hidden: bool = False, formulas: bool = False
) -> Iterator[tuple[str, Cells]]:
    """The name of each visible sheet, and its numbered rows, which are read as they are asked for.

    source: The file, or its bytes.
    path: The file's name in messages.
    hidden: Give the hidden sheets too.
    formulas: Read a formula that has no saved value as it is written. Otherwise it is an error.
    """
    with _reading(path):
        with zipfile.ZipFile(source if isinstance(source, Path) else BytesIO(source)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK:
                cause = f"the workbook unpacks to more than the limit of {MAX_WORKBOOK:,} bytes."
                raise InputError(cause, path, remedy="Save it as CSV.")
        load = partial(_load, source.read_bytes() if isinstance(source, Path) else source)
        sheets = load(True).worksheets
    for sheet in sheets:
        if hidden or sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet, load, path, formulas)


def _load(data: bytes, values: bool) -> Any:
    from openpyxl import load_workbook

    return load_workbook(BytesIO(data), read_only=True, data_only=values, keep_links=False)


def _rows(sheet: Any, load: Any, path: str | Path, as_written: bool) -> Cells:
    # A formula that no spreadsheet has worked out reads as an empty cell. Only a second pass,
    # which reads formulas in place of values, tells the two apart.
    formulas = cache(lambda: _numbered(load(False)[sheet.title], path))
    warned = told = False
    for number, row in _numbered(sheet, path):
        blank = [at for at, cell in enumerate(row) if cell.value is None and hasattr(cell, "row")]
        unsolved = []
        if blank:
            written = next(cells for at, cells in formulas() if at == number)
            if unsolved := [written[at] for at in blank if written[at].data_type == "f"]:
                cause = f"the formula in {unsolved[0].coordinate} has no saved value."
                remedy = "Open the workbook in a spreadsheet, and save it."
                if not as_written:
                    raise InputError(cause, path, number, remedy=remedy)
                if not told:
                    warn(locate(f"{cause} Each such cell is read as its formula.", path, number))
                    told = True
        if not warned and (failed := [cell for cell in row if cell.data_type == "e"]):
            cause = f"{failed[0].coordinate} holds the error {failed[0].value}."
            warn(locate(f"{cause} Each such cell is read as that text.", path, number))
            warned = True
        with _reading(path):
            cells = [_shown(cell.value, cell.number_format or "") for cell in row]
        for cell in unsolved:
            cells[cell.column - 1] = getattr(cell.value, "text", None) or str(cell.value)
        yield number, cells


def _numbered(sheet: Any, path: str | Path) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs state a size that is too small.
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with _reading(path):
            row = next((row for row in rows if row[1]), None)
        if row is None:
            return
        yield row


def shown_text(stored: str) -> str:
    """A string of a workbook without its escapes, such as `_x000D_`."""
    from openpyxl.utils.escape import unescape

    return str(unescape(stored)).replace("\r\n", "\n")


def _shown(value: Any, number_format: str) -> str:
    """A value as text.

    >>> _shown(7, "000"), _shown(0.15, "0%"), _shown(13800138000.0, "General")
    ('007', '15%', '13800138000')
    """
    if isinstance(value, str):
        return shown_text(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if percent := _PERCENT.fullmatch(number_format):
            return f"{value:.{len(percent[1] or '')}%}"
        if isinstance(value, float) and not value.is_integer():
            return f"{value:.15g}"
        return str(int(value)).zfill(len(number_format) * (set(number_format) == {"0"}))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, datetime.time) and "s" not in number_format.lower():
        return f"{value.hour}:{value.minute:02}"
    return "" if value is None else str(value)


@contextmanager
def _reading(path: str | Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            yield
    except InputError:
        raise
    except Exception as error:  # A damaged file fails anywhere in zipfile, XML or openpyxl.
        cause = "this is no .xlsx workbook, or it is damaged or has a password."
        raise InputError(cause, path, remedy="Save it as .xlsx or CSV.") from error
