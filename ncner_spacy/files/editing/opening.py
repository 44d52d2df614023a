"""Tell a file's format, and open it to be changed."""

import re
import sys
from pathlib import Path

from ...core.errors import InputError, quote
from ..json_text import JSON_SUFFIXES
from ..tables import TABLE_SUFFIXES
from ..text import unreadable
from ..workbooks import WORKBOOK_MARKS
from .cells import Editable, Selection
from .json_files import JsonFile
from .text_files import CsvFile, Decoded, PlainFile
from .workbook_files import WorkbookFile

#: Bytes in a file. It is held in memory, so that a fault in it shows before any work is done.
MAX_FILE = 200_000_000
FORMATS = ("text", "lines", "jsonl", "table")

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_SUFFIXES = {
    PlainFile: ("text", (".txt", ".csv", ".tsv", *JSON_SUFFIXES)),
    JsonFile: ("JSON", (".txt", *JSON_SUFFIXES)),
    CsvFile: ("CSV or TSV", (".txt", ".csv", ".tsv")),
    WorkbookFile: ("an Excel workbook", (".xlsx", ".xlsm")),
}


def open_editable(
    path: str | Path, selection: Selection, *, format: str | None, encoding: str | None
) -> Editable:
    """Read a file, or standard input for `-`. `format` is one of FORMATS, or None to detect it."""
    if format not in (None, *FORMATS):
        remedy = f"Use one of {', '.join(FORMATS)}."
        raise InputError(f"{quote(format)} is not a format.", remedy=remedy)
    if selection.columns and format in ("text", "lines"):
        raise InputError("Plain text has no columns.", remedy="Leave out --column or --format.")
    name = "stdin" if str(path) == "-" else str(path)
    data = _read(path, name)
    if data[:4] in WORKBOOK_MARKS:
        return WorkbookFile(data, name, selection)
    file = Decoded(data, encoding, name)
    del data
    suffix = Path(path).suffix.lower()
    if format is None and suffix not in TABLE_SUFFIXES:
        format = "jsonl" if suffix in JSON_SUFFIXES or _JSON.match(file.text) else None
    if format == "jsonl":
        return JsonFile(file, selection)
    if format == "table" or (format is None and (selection.columns or suffix in TABLE_SUFFIXES)):
        return CsvFile(file, selection)
    return PlainFile(file, by_line=format == "lines")


def check_suffix(file: Editable, source: Path, output: Path) -> None:
    """Refuse a name such as out.csv for a workbook, since the format does not change."""
    kind, fitting = _SUFFIXES[type(file)]
    suffix = output.suffix.lower()
    known = suffix in (*TABLE_SUFFIXES, *JSON_SUFFIXES, ".txt")
    if known and suffix not in (*fitting, source.suffix.lower()):
        cause = f"the output is {kind}, as the input is."
        raise InputError(cause, output, remedy=f"End its name in {source.suffix or fitting[0]}.")


def _read(path: str | Path, name: str) -> bytes:
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_FILE + 1)
        elif Path(path).stat().st_size > MAX_FILE:
            data = None
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE + 1)
    except OSError as error:
        raise unreadable(error, path) from error
    if data is None or len(data) > MAX_FILE:
        cause = f"the file is larger than the limit of {MAX_FILE:,} bytes."
        raise InputError(cause, name, remedy="Split it.")
    return data
