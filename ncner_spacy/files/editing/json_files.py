"""JSON Lines and JSON, saved again with only the changed strings written anew."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.errors import InputError, locate, quote
from ..column_names import fold_name, list_names
from ..findings import Source, warn
from ..json_text import json_line, json_values
from .cells import Cell, Change, Edit, Item, Selection, edited, within_limit
from .text_files import Decoded

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+"|-?\d[\d.eE+-]*+)(\s*+:)?|[\[\]{}]', re.DOTALL)
_START = re.compile(r"^[ \t\ufeff]*([\[{])", re.MULTILINE)


class _Value(NamedTuple):
    """A string or a number."""

    #: The keys that lead to it, outermost first.
    keys: tuple[str, ...]
    start: int
    end: int


class JsonFile:
    """A key counts at any depth, and with all that it holds, such as a list of messages."""

    def __init__(self, file: Decoded, selection: Selection) -> None:
        self._file, self._selection = file, selection
        self._names = {fold_name(name): name for name in selection.columns or ["text"]}
        self._keys: dict[str, str] = {}
        _check(file)
        self.items = within_limit(self._items(), file.path)
        has_text = any(item.cells for item in self.items)
        for folded, name in self._names.items():
            if folded not in self._keys.values() and (self._keys or not has_text) and self.items:
                remedy = f"The keys are {list_names(self._keys)}. Name one with --column."
                raise InputError(f"no record has the key {quote(name)}.", file.path, remedy=remedy)
        if bare := [item.line for item in self.items if not item.cells]:
            cause = f"{len(bare):,} records have no text under {list_names(self._names.values())}."
            warn(locate(f"{cause} They stay as they are.", file.path, bare[0]))

    def saved(self, changes: Sequence[Change]) -> Iterable[bytes]:
        return self._file.saved(map(self._rewritten, changes))

    def _items(self) -> Iterator[Item]:
        text, line, counted = self._file.text, 1, 0
        for start, values in self._records():
            line, counted = line + text.count("\n", counted, start), start
            cells, beside = [], []
            for keys, first, end in values:
                if not keys or any(self._keys[key] in self._names for key in keys):
                    cells.append(
                        Cell(keys[-1] if keys else "", self._read(first, end), (first, end))
                    )
                elif self._selection.is_telling(keys[-1]):
                    beside.append(Cell(keys[-1], self._read(first, end)))
            yield Item(line, tuple(cells), tuple(beside))

    def _records(self) -> Iterator[tuple[int, list[_Value]]]:
        """Where each record starts, and its values. An outermost array holds records."""
        text = self._file.text
        first = _START.search(text)
        outer = int(first is not None and first[1] == "[")
        keys: list[str | None] = []
        values: list[_Value] = []
        start = 0
        for token in _TOKEN.finditer(text, first.start() if first else 0):
            if len(keys) <= outer:
                start = token.start()
            if token[0] in "[{":
                keys.append(None)
            elif token[0] in "]}":
                keys = keys[:-1]
            elif token[2]:
                keys[-1] = key = self._read(*token.span(1))
                if key not in self._keys:
                    self._keys[key] = fold_name(key)
            else:
                values.append(_Value(tuple(k for k in keys if k is not None), *token.span()))
            if len(keys) == outer and token[0] not in "[{":
                yield start, values
                values = []

    def _read(self, start: int, end: int) -> str:
        written = self._file.text[start:end]
        if "\\" in written:
            return str(json.loads(written, strict=False))
        return written.strip('"')

    def _rewritten(self, change: Change) -> Edit:
        start, end = change.cell.place
        new = edited(change.cell.text, change.edits)
        escaped = self._file.text[start:end].isascii()
        return Edit(start, end, json.dumps(new) if escaped else json_line(new))


def _check(file: Decoded) -> None:
    source = Source(file.path, has_options=False)
    for _ in json_values(file.text, source):
        pass
    for finding in source.findings:
        if finding.severity == "error":
            remedy = "Fix the line, or pass --format text if the file is plain text."
            raise InputError(finding.cause, file.path, finding.line, remedy=remedy)
        warn(locate(f"{finding.cause} It stays as it is.", file.path, finding.line))
