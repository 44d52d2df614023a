"""Where `ncner tag` takes its texts from: lines, a table's column, a whole file, or a folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..core.errors import InputError, locate
from ..files.column_names import list_names
from ..files.findings import warn
from ..files.folders import files_under
from ..files.json_text import JSON_SUFFIXES
from ..files.lines import MAX_LINE
from ..files.table_writing import unique_names
from ..files.tables import TABLE_SUFFIXES, is_workbook, read_table
from ..files.text import decode, read_bytes
from .tag_input import Entry, input_name, read_entries

_TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".log")


class FileError(InputError):
    """A fault past which one file of a folder cannot be read."""


@dataclass(frozen=True)
class Reading:
    format: str | None = None
    encoding: str | None = None
    #: A table's column, or the key of JSON, that holds the text.
    column: str | None = None
    #: Whether a file is one text.
    whole: bool = False


def read_source(path: str, reading: Reading) -> Iterator[Entry]:
    """Stream the texts of a file or a folder, or of stdin for `-`."""
    if reading.whole and (reading.column is not None or reading.format not in (None, "text")):
        raise InputError(
            "--whole reads a file as plain text.", remedy="Leave out the other option."
        )
    if reading.column is not None and reading.format == "text":
        raise InputError("Plain text has no columns.", remedy="Leave out --column or --format.")
    if path != "-" and Path(path).is_dir():
        return _folder(Path(path), reading)
    suffix = Path(path).suffix.lower()
    if reading == Reading(encoding=reading.encoding) and suffix in (".csv", ".tsv"):
        warn(locate("each line is tagged whole. To tag one column, pass --column.", path))
    return _file(path, reading)


def _file(path: str, reading: Reading) -> Iterator[Entry]:
    is_json = reading.format is None and Path(path).suffix.lower() in JSON_SUFFIXES
    has_column = reading.column is not None and reading.format is None and not is_json
    if has_column or reading.format == "table" or is_workbook(path):
        return _table(path, reading)
    if reading.whole:
        return _whole(path, reading.encoding)
    return read_entries(path, reading.format, reading.encoding, reading.column or "text")


def _table(path: str, reading: Reading) -> Iterator[Entry]:
    """The other columns go along as keys, and one that is named `id` is the record's."""
    faults: list[InputError] = []
    wanted = [] if reading.column is None else [reading.column]
    table = read_table(
        path, columns=wanted, encoding=reading.encoding, formulas=True, skipped=faults.append
    )
    if reading.column is None:
        raise table.needs_column()
    at = table.column(reading.column)
    names = [name or f"column_{number}" for number, name in enumerate(table.columns, 1)]
    keys = unique_names(names[:at] + names[at + 1 :], taken=("text", "spans"))

    def skipped() -> Iterator[Entry]:
        while faults:
            error = faults.pop(0)
            yield Entry(error.line or 0, {"text": ""}, error)

    for line, cells in table.rows:
        yield from skipped()
        others = dict(zip(keys, cells[:at] + cells[at + 1 :], strict=True))
        yield Entry(line, {"id": str(line), "text": cells[at], **others})
    yield from skipped()


def _whole(path: str, encoding: str | None) -> Iterator[Entry]:
    name, most_bytes = input_name(path), 4 * MAX_LINE
    cause = f"the text is longer than the limit of {MAX_LINE:,} characters."
    too_long = InputError(cause, name, remedy="Split it, or leave out --whole.")
    if path != "-" and Path(path).is_file() and Path(path).stat().st_size > most_bytes:
        raise too_long
    data = sys.stdin.buffer.read(most_bytes + 1) if path == "-" else read_bytes(path)
    if len(data) > most_bytes or len(text := decode(data, encoding, name)) > MAX_LINE:
        raise too_long
    yield Entry(1, {"id": Path(name).name, "text": text})


def _folder(folder: Path, reading: Reading) -> Iterator[Entry]:
    """Each record gets the key `file`. An id that was a line's number starts with it too."""
    for path in _files(folder, reading):
        name, suffix = path.relative_to(folder).as_posix(), path.suffix.lower()
        own = reading
        if reading.format is None and not reading.whole and suffix in TABLE_SUFFIXES:
            own = replace(reading, format="table")
        elif reading.format is None and suffix in _TEXT_SUFFIXES:
            own = replace(reading, column=None)
        try:
            for count, entry in enumerate(_file(str(path), own), 1):
                record = entry.record | {unique_names(["file"], entry.record)[0]: name}
                if reading.whole:
                    record["id"] = name
                elif record.get("id") in (str(entry.number), str(count)):
                    record["id"] = f"{name}:{record['id']}"
                yield entry._replace(record=record, path=str(path))
        except InputError as error:
            fault = FileError(error.cause, error.path or path, error.line, remedy=error.remedy)
            yield Entry(error.line or 0, {"text": ""}, fault)


def _files(folder: Path, reading: Reading) -> list[Path]:
    known = (*_TEXT_SUFFIXES, *JSON_SUFFIXES, *TABLE_SUFFIXES)
    files, others = list[Path](), list[Path]()
    for path in files_under(folder):
        # Excel keeps such a file beside a workbook that is open.
        if not (path.name.startswith("~$") or _is_stdout(path)):
            (files if reading.format or path.suffix.lower() in known else others).append(path)
    remedy = "To read every file as text, pass --format text."
    if not files:
        raise InputError("this folder has no text, JSON or table in it.", folder, remedy=remedy)
    if others:
        kinds = list_names(sorted({path.suffix for path in others}))
        warn(locate(f"{len(others):,} files are left out, which end in {kinds}. {remedy}", folder))
    return files


def _is_stdout(path: Path) -> bool:
    """A run that read its own output would never end."""
    with suppress(OSError, ValueError):
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    return False
