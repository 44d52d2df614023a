"""Tagged texts as a table with a row for each entity."""

import json
import re
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

from ..core.errors import quote
from ..files.findings import warn
from ..files.json_text import json_line
from ..files.table_writing import csv_lines, unique_names, xlsx_bytes

_OWN = ("entity", "label", "start", "end", "score", "context")
#: Characters on either side of an entity. A long text in every row would swell the table.
_CONTEXT = 100
_ALTERED_BY_EXCEL = re.compile("0[0-9]+|[0-9]{16,}")


def entity_table(records: Iterable[dict[str, Any]], kind: str) -> Iterator[bytes]:
    """The file for `csv` or `xlsx`. Rows wait on disk until every record's keys are known."""
    keys = {"id": None}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for record in records:
            others = {key: value for key, value in record.items() if key not in ("text", "spans")}
            keys |= dict.fromkeys(others)
            for span in record["spans"]:
                print(json_line([others, _own_cells(record["text"], span)]), file=waiting)
        waiting.seek(0)
        header = [*unique_names(keys, taken=_OWN), *_OWN]
        rows = (
            [*(_cell(others.get(key)) for key in keys), *own]
            for others, own in map(json.loads, waiting)
        )
        if kind == "xlsx":
            yield xlsx_bytes(header, rows)
        else:
            for line in csv_lines(header, _warning_of_numbers(rows)):
                yield line.encode("utf-8", "backslashreplace")


def _own_cells(text: str, span: dict[str, Any]) -> list[Any]:
    start, end = span["start"], span["end"]
    context = text[max(start - _CONTEXT, 0) : end + _CONTEXT]
    return [span["text"], span["label"], start, end, span["score"], context]


def _cell(value: Any) -> Any:
    """A spreadsheet keeps 15 digits of a number."""
    exact = isinstance(value, str | float | None) or (type(value) is int and abs(value) < 10**15)
    return value if exact else json_line(value)


def _warning_of_numbers(rows: Iterable[list[Any]]) -> Iterator[list[Any]]:
    first = None
    for row in rows:
        if first is None:
            strings = (cell for cell in row if isinstance(cell, str))
            if first := next(filter(_ALTERED_BY_EXCEL.fullmatch, strings), None):
                warn(
                    f"Excel takes a CSV cell such as {quote(first)} for a number, and changes it. "
                    "--to xlsx keeps it as text."
                )
        yield row
