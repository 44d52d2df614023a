"""Find and rewrite the cells of a workbook's XML, with no other byte changed.

Loading and saving with openpyxl would drop pictures, charts and the saved values of formulas.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from ..table_writing import stored_text
from ..workbooks import shown_text
from .cells import Edit, edited

#: A range of bytes, and what takes its place.
Patch = tuple[int, int, bytes]

_BLOCK = 1 << 16
_TAG = re.compile(rb"""<([^\s/>]+)(?:[^>"']|"[^"]*"|'[^']*')*>""")


@dataclass
class Element:
    #: Its name as it is written, with any prefix.
    tag: str
    attributes: dict[str, str]
    start: int
    end: int = 0
    #: For a cell, the row and the column, from 1.
    position: tuple[int, int] = (0, 0)
    #: The text of its `v`.
    value: str = ""
    #: The attributes of its `f`, where it has one.
    formula: dict[str, str] | None = None

    @property
    def name(self) -> str:
        return self.tag.rpartition(":")[2]

    @property
    def prefix(self) -> str:
        return self.tag.removesuffix(self.name)


def elements(xml: bytes, *names: str) -> Iterator[Element]:
    """The elements of these names, with their ranges of bytes. None may hold another."""
    reader = _Reader(xml, names)
    for start in range(0, len(xml), _BLOCK):
        reader.parser.Parse(xml[start : start + _BLOCK], start + _BLOCK >= len(xml))
        yield from reader.found
        reader.found.clear()


class _Reader:
    def __init__(self, xml: bytes, names: Sequence[str]) -> None:
        from openpyxl.utils.cell import coordinate_to_tuple

        self.found: list[Element] = []
        self._position: Callable[[str], tuple[int, int]] = coordinate_to_tuple
        self._xml, self._names = xml, names
        self._open: Element | None = None
        self._row = self._column = 0
        self._in_value = False
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if self._open:
            self._in_value = name == "v"
            if name == "f":
                self._open.formula = attributes
        elif name == "row" and "row" not in self._names:
            self._row, self._column = int(float(attributes.get("r", self._row + 1))), 0
        elif name in self._names:
            if name == "c":  # A cell need not say where it is.
                stated = attributes.get("r")
                self._column = self._position(stated)[1] if stated else self._column + 1
            start = self.parser.CurrentByteIndex
            self._open = Element(tag, attributes, start, position=(self._row, self._column))

    def _text(self, text: str) -> None:
        if self._open and self._in_value:
            self._open.value += text

    def _end(self, tag: str) -> None:
        self._in_value = False
        if (element := self._open) and tag == element.tag:
            opening = _TAG.match(self._xml, element.start)
            if opening and opening[0].endswith(b"/>"):
                element.end = opening.end()
            else:
                element.end = self._xml.index(b">", self.parser.CurrentByteIndex) + 1
            self.found.append(element)
            self._open = None


def patched(xml: bytes, patches: Iterable[Patch]) -> Iterator[bytes]:
    done = 0
    for start, end, new in patches:
        yield xml[done:start] + new
        done = end
    yield xml[done:]


def text_cell(cell: Element, stored: bytes, text: str, edits: Sequence[Edit]) -> bytes:
    """The cell with its edited text, as a string and so never a formula, and with its style.

    stored: The XML that held the old text. Its runs keep their fonts.
    """
    x = cell.prefix
    runs = _runs(stored) if b"rPr" in stored else []
    if "".join(part for _, part in runs) == text:
        start, body = 0, ""
        for font, part in runs:
            if new := _edited_part(part, start, edits):
                body += f"<{x}r>{font}{_string(new, x)}</{x}r>"
            start += len(part)
    else:
        body = _string(edited(text, edits), x)
    kept = {key: value for key, value in cell.attributes.items() if key in ("r", "s")}
    attributes = "".join(f" {key}={quoteattr(value)}" for key, value in kept.items())
    return f'<{x}c{attributes} t="inlineStr"><{x}is>{body}</{x}is></{x}c>'.encode()


def _runs(stored: bytes) -> list[tuple[str, str]]:
    """Each run's font as XML, and its text."""
    runs = []
    for run in elements(stored, "r"):
        xml = stored[run.start : run.end]
        font = b"".join(xml[found.start : found.end] for found in elements(xml, "rPr"))
        # Without its root's declarations, a prefix would be unbound.
        texts = (re.sub(rb"(</?)\w+:", rb"\1", xml[t.start : t.end]) for t in elements(xml, "t"))
        text = "".join(ElementTree.fromstring(t).text or "" for t in texts)
        runs.append((font.decode(), shown_text(text)))
    return runs


def _edited_part(part: str, offset: int, edits: Sequence[Edit]) -> str:
    """A run's share of the edits. New text goes to the run in which its range starts."""
    own = (
        Edit(max(start - offset, 0), end - offset, new if start >= offset else "")
        for start, end, new in edits
        if start < offset + len(part) and end > offset
    )
    return edited(part, own)


def _string(text: str, x: str) -> str:
    return f'<{x}t xml:space="preserve">{escape(stored_text(text))}</{x}t>'
