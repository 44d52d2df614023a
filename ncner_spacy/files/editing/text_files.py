"""Plain text and CSV, saved again with their encoding, line ends, quotes and empty rows."""

import codecs
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from ...core.errors import InputError
from ..lines import LINE_END, MAX_LINE, too_long
from ..table_rows import Row
from ..tables import text_table
from ..text import choose_encoding, decode
from .cells import Cell, Change, Edit, Item, Selection, edited, spliced, table_items, within_limit

_BLOCK = 1 << 20


class Decoded:
    """A file's text, which can be saved again as the same bytes."""

    def __init__(self, data: bytes, encoding: str | None, path: str) -> None:
        self.path = path
        self._codec = choose_encoding(data, encoding, path)
        if self._codec == "utf-16":
            self._codec += "-be" if data.startswith(codecs.BOM_UTF16_BE) else "-le"
        self.text = decode(data, self._codec, path)
        self._marked = data[:8].decode(self._codec, "ignore").startswith("\ufeff")

    def line_starts(self) -> Sequence[int]:
        """Where each line starts, and then the text's end."""
        ends = (end.end() for end in LINE_END.finditer(self.text))
        return array("q", chain([0], ends, [len(self.text)]))

    def lines(self, starts: Sequence[int]) -> Iterator[str]:
        for number, (start, end) in enumerate(pairwise(starts), 1):
            if len(line := self.text[start:end].rstrip("\r\n")) > MAX_LINE:
                raise too_long(MAX_LINE, self.path, number)
            yield line

    def saved(self, edits: Iterable[Edit]) -> Iterator[bytes]:
        encoder = codecs.getincrementalencoder(self._codec)("backslashreplace")
        for piece in chain(["\ufeff"] * self._marked, spliced(self.text, edits)):
            for start in range(0, len(piece), _BLOCK):
                yield encoder.encode(piece[start : start + _BLOCK])
        yield encoder.encode("", True)


class PlainFile:
    """One text, or with `by_line` a text on each line."""

    def __init__(self, file: Decoded, *, by_line: bool) -> None:
        self._file = file
        if by_line:
            starts = file.line_starts()
            lines = enumerate(zip(starts, file.lines(starts), strict=False), 1)
            items = (Item(at, (Cell("", line, start),)) for at, (start, line) in lines if line)
            self.items = within_limit(items, file.path)
        elif len(file.text) > MAX_LINE:
            cause = f"the text is longer than the limit of {MAX_LINE:,} characters."
            raise InputError(cause, file.path, remedy="Split it, or pass --format lines.")
        else:
            self.items = [Item(1, (Cell("", file.text, 0),))]

    def saved(self, changes: Sequence[Change]) -> Iterable[bytes]:
        return self._file.saved(
            Edit(cell.place + start, cell.place + end, new)
            for cell, edits in changes
            for start, end, new in edits
        )


class _Written(NamedTuple):
    """A cell's characters in the file, with its quotes."""

    start: int
    end: int
    quoted: bool


class CsvFile:
    def __init__(self, file: Decoded, selection: Selection) -> None:
        self._file, self._starts = file, file.line_starts()
        table = text_table(file.lines(self._starts), file.path, selection.columns)
        self._separator = table.separator or ","
        self.items = within_limit(table_items(table, selection, self._places), file.path)

    def saved(self, changes: Sequence[Change]) -> Iterable[bytes]:
        return self._file.saved(map(self._rewritten, changes))

    def _places(self, row: Row) -> list[_Written]:
        """Walk along the row as it is written, which the reader has found to be well formed."""
        text, places = self._file.text, []
        here = self._starts[row.line - 1]
        here += text.startswith("\ufeff", here)
        for cell in row.cells:
            place = _find(text, here, cell, self._separator)
            if place is None and len(row.cells) == 1:  # The reader joined its parts.
                end = self._starts[row.line + cell.count("\n")]
                place = _Written(here, here + len(text[here:end].rstrip("\r\n")), True)
            if place is None:
                cause = "this row's quotes cannot be kept as they are."
                remedy = "Open the file in a spreadsheet, and save it."
                raise InputError(cause, self._file.path, row.line, remedy=remedy)
            places.append(place)
            here = place.end + text.startswith(self._separator, place.end)
        return places

    def _rewritten(self, change: Change) -> Edit:
        start, end, quoted = change.cell.place
        new = edited(change.cell.text, change.edits)
        if quoted:
            new = '"{}"'.format(new.replace('"', '""'))
        ends = [*LINE_END.findall(self._file.text, start, end), ""]
        return Edit(start, end, "".join(map(str.__add__, new.split("\n"), ends)))


def _find(text: str, start: int, cell: str, separator: str) -> _Written | None:
    """The cell, where it stands at `start` or after spaces that the reader has passed over."""
    forms = ('"{}"'.format(cell.replace('"', '""')), cell)
    while True:
        for form, quoted in zip(forms, (True, False), strict=True):
            end = _end_of(text, start, form)
            if end is not None and text[end : end + 1] in ("", separator, "\r", "\n"):
                return _Written(start, end, quoted)
        if not text.startswith(" ", start):
            return None
        start += 1


def _end_of(text: str, here: int, form: str) -> int | None:
    """Where `form` ends if it stands here, with any line ends for its own."""
    for number, line in enumerate(form.split("\n")):
        if number:
            if not (end := LINE_END.match(text, here)):
                return None
            here = end.end()
        if not text.startswith(line, here):
            return None
        here += len(line)
    return here
