"""What a list of names may give beside each name: its aliases, and its transcript's id."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..core.errors import InputError, quote
from .findings import Malformed, Source
from .json_text import expect, json_values
from .name_rows import ALIAS_HEADERS, LABEL_HEADERS, UTTERANCE_HEADERS, Row, fold_label, read_rows
from .tables import HEAD_ROWS

_BETWEEN_ALIASES = re.compile(r"\s*[|｜;；,，、\n]\s*")
_BAR = re.compile(r"\s*[|｜]\s*")
_JSON = re.compile(r'\s*(?:\[\s*(?:["{\]]|$)|\{\s*(?:["}]|$))')
_DETAIL_HEADERS = {"ID", *ALIAS_HEADERS, *UTTERANCE_HEADERS}
_LIST_KEYS = ("names", "hotwords", "keywords")

#: The line, the name, its label, its aliases and its transcript's id.
_Item = tuple[int, str, str | None, tuple[str, ...], str | None]


class Details:
    """The columns of aliases and of ids, in a table whose names start at the row `first`."""

    def __init__(
        self, rows: Sequence[Row], first: int, labels: Collection[str], path: str | Path
    ) -> None:
        header = {at: _heading(cell) for at, cell in rows[first - 1].cells.items()} if first else {}
        self._headed = len(header) > 1
        self._labels = {*map(fold_label, labels)}
        self._aliases = [at for at, word in header.items() if word in ALIAS_HEADERS]
        named = [at for at, word in header.items() if word in UTTERANCE_HEADERS]
        named += [
            at for at, word in header.items() if word == "ID" and not _counts(rows[first:], at)
        ]
        if self._headed and {*header.values()} <= {*LABEL_HEADERS, *_DETAIL_HEADERS}:
            cause, remedy = "the table has no column of names.", "Head one `name`."
            raise InputError(cause, path, rows[first - 1].line, remedy=remedy)
        self._id = named[0] if named else None

    def take(
        self, cells: dict[int, str], name_at: int | None, label_at: int | None
    ) -> tuple[tuple[str, ...], str | None]:
        """Remove a row's aliases and id from its cells, and return them.

        With no header, the cells after the name are its aliases. So is what follows a `|`.
        """
        utterance = None if self._id is None else cells.pop(self._id, None)
        listed = [cells.pop(at) for at in self._aliases if at in cells]
        rest = [at for at in cells if at != label_at or list(cells) == [0]]
        if not self._headed:
            further = [cells.pop(at) for at in rest[1:]]
            listed += [cell for cell in further if fold_label(cell) not in self._labels]
        aliases = [alias for cell in listed for alias in _BETWEEN_ALIASES.split(cell)]
        if rest and (at := rest[0] if name_at is None else name_at) in cells:
            cells[at], *barred = _BAR.split(cells[at].strip("|｜"))
            aliases = [*barred, *aliases]
        return tuple(alias for alias in aliases if any(map(str.isalpha, alias))), utterance


def has_detail_columns(lines: Sequence[str], path: Path) -> bool:
    """Whether a header names aliases or ids. A number at a row's end is then no boost."""
    rows = read_rows([line for line in lines[:HEAD_ROWS] if line.count('"') % 2 == 0], (), path)
    return any(
        len(cells) > 1 and _DETAIL_HEADERS & {*map(_heading, cells.values())} for _, cells in rows
    )


def json_names(lines: Sequence[str], path: str | Path) -> list[_Item] | None:
    """The names of a JSON array or of JSON lines. None where the file is not JSON."""
    if not _JSON.match(next(filter(str.strip, lines), "")):
        return None
    items: list[_Item] = []
    for line, value in json_values("\n".join(lines), Source(str(path), has_options=False)):
        try:
            items += _items(value, line, None)
        except Malformed as fault:
            raise fault.error(path, line) from None
    return items


def _items(value: Any, line: int, utterance: str | None) -> Iterator[_Item]:
    value = {"name": value} if isinstance(value, str) else value
    if not isinstance(value, dict) or not {"name", *_LIST_KEYS} & value.keys():
        fix = 'Write a string, {"name": "张伟"} or {"id": "utt1", "names": ["张伟"]}'
        raise Malformed(f"{quote(value)} is not a name.", fix)
    if key := next((key for key in _LIST_KEYS if key in value), None):
        for name in expect(value[key], list, key):
            yield from _items(name, line, None if value.get("id") is None else str(value["id"]))
        return
    aliases = expect(value.get("aliases") or [], list, "aliases")
    yield (
        line,
        expect(value["name"], str, "name"),
        expect(value.get("label") or "", str, "label") or None,
        tuple(expect(alias, str, "an alias") for alias in aliases),
        utterance,
    )


def _heading(cell: str) -> str:
    """`Alias 2` is ALIAS, and `utt id` is UTT_ID."""
    return re.sub(r"[\s-]+", "_", fold_label(cell)).rstrip("_0123456789")


def _counts(rows: Sequence[Row], column: int) -> bool:
    """Whether a column only numbers the rows."""
    values = [row.cells.get(column, "") for row in rows]
    return all(map(str.isdigit, values)) and len(set(values)) == len(values)
