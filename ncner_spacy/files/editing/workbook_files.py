"""An Excel workbook, saved again with no trace of the old text of the cells that changed."""

import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import chain
from typing import NamedTuple
from xml.parsers.expat import ExpatError

from ...core.errors import InputError, locate, quote
from ..column_names import fold_name, list_names
from ..findings import warn
from ..table_rows import Row
from ..table_writing import MAX_EXCEL_CELL
from ..tables import Table, workbook_tables
from .cells import Change, Item, Selection, edited, table_items, within_limit
from .workbook_xml import Element, Patch, elements, patched, text_cell

_COPIES = {"comments": "comments", "pivotCache": "pivot tables", "charts/": "charts"}


class _Relation(NamedTuple):
    kind: str
    part: str
    element: Element


class WorkbookFile:
    """Every sheet that has one of the columns is read, hidden ones too."""

    def __init__(self, data: bytes, path: str, selection: Selection) -> None:
        self._data, self._path = data, path
        tables = workbook_tables(data, path, selection.columns)
        own = {sheet: _among(selection.columns, table) for sheet, table in tables.items()}
        fullest = tables[max(own, key=lambda sheet: len(own[sheet]))]
        if not selection.columns:
            raise fullest.needs_column()
        for name in selection.columns:
            if not any(name in names for names in own.values()):
                fullest.column(name)
        if others := [sheet for sheet, names in own.items() if not names]:
            cause = f"these sheets lack the column, and stay as they are: {list_names(others)}."
            warn(locate(cause, path))
        items = (
            _items(sheet, tables[sheet], replace(selection, columns=names))
            for sheet, names in own.items()
            if names
        )
        self.items = within_limit(chain.from_iterable(items), path)

    def saved(self, changes: Sequence[Change]) -> Iterable[bytes]:
        if not changes:
            return [self._data]
        with zipfile.ZipFile(BytesIO(self._data)) as archive:
            try:
                return [_Rewrite(archive, self._path).saved(changes)]
            except (ExpatError, KeyError, zipfile.BadZipFile) as error:
                remedy = "Open the workbook in a spreadsheet, and save it."
                raise InputError("the workbook is damaged.", self._path, remedy=remedy) from error


def _among(names: Sequence[str], table: Table) -> list[str]:
    return [name for name in names if fold_name(name) in map(fold_name, table.columns)]


def _items(sheet: str, table: Table, selection: Selection) -> Iterator[Item]:
    def places(row: Row) -> list[tuple[str, int, int]]:
        return [(sheet, row.line, column) for column in range(1, len(row.cells) + 1)]

    return table_items(table, selection, places, sheet)


class _Rewrite:
    def __init__(self, archive: zipfile.ZipFile, path: str) -> None:
        self._archive, self._path = archive, path
        self._patches: dict[str, list[Patch]] = defaultdict(list)
        self._dropped: set[str] = set()
        self._book = {r.kind: r.part for r in self._relations("").values()}["officeDocument"]
        self._parts = self._relations(self._book)
        strings = [r.part for r in self._parts.values() if r.kind == "sharedStrings"]
        self._strings_part = strings[0] if strings else ""
        self._strings_xml = self._read(strings[0]) if strings else b""
        self._strings = [(si.start, si.end, si.tag) for si in elements(self._strings_xml, "si")]
        self._used: set[int] = set()
        self._replaced_formulas = 0
        self._has_formulas = False

    def saved(self, changes: Sequence[Change]) -> bytes:
        by_sheet: dict[str, dict[tuple[int, int], Change]] = defaultdict(dict)
        for change in changes:
            by_sheet[change.cell.place[0]][change.cell.place[1:]] = change
        for sheet in elements(self._read(self._book), "sheet"):
            name = sheet.attributes["name"]
            self._change_sheet(self._parts[_relation_id(sheet)].part, name, by_sheet.pop(name, {}))
        if by_sheet:
            raise KeyError(*by_sheet)
        # A changed cell has its text inline. The old one would stay among the shared strings.
        for index, (start, end, tag) in enumerate(self._strings):
            if index not in self._used:
                empty = f"<{tag}><{tag.removesuffix('si')}t/></{tag}>"
                self._patches[self._strings_part].append((start, end, empty.encode()))
        if self._replaced_formulas:
            self._drop_calculation_order()
        self._warn_of_copies()
        return self._zipped()

    def _change_sheet(self, part: str, sheet: str, changes: dict[tuple[int, int], Change]) -> None:
        from openpyxl.utils.cell import coordinate_to_tuple

        xml, left = self._read(part), dict(changes)
        links = self._relations(part)
        link_patches, kept_links, dead_links = [], set[str](), set[str]()
        for element in elements(xml, "c", "hyperlink"):
            if element.name == "hyperlink":
                # Excel links an e-mail address that is typed in a cell.
                first = element.attributes["ref"].split(":")[0]
                dead = coordinate_to_tuple(first) in changes
                (dead_links if dead else kept_links).add(_relation_id(element))
                link_patches += [(element.start, element.end, b"")] * dead
            elif change := left.pop(element.position, None):
                new = self._new_cell(element, xml, sheet, change)
                self._patches[part].append((element.start, element.end, new))
            else:
                self._has_formulas |= element.formula is not None
                if element.attributes.get("t") == "s" and element.value.strip():
                    self._used.add(int(element.value))
        if left:
            raise KeyError(*left)
        if link_patches and not kept_links:  # An empty list of links is an error to Excel.
            link_patches = [(e.start, e.end, b"") for e in elements(xml, "hyperlinks")]
        self._patches[part] += link_patches
        for name in (dead_links - kept_links) & links.keys():
            self._remove(_relations_part(part), links[name].element)

    def _new_cell(self, cell: Element, xml: bytes, sheet: str, change: Change) -> bytes:
        where = f"in the sheet {quote(sheet)}, the cell under {quote(change.cell.column)}"
        if cell.formula is not None:
            if ":" in cell.formula.get("ref", ""):
                cause = f"{where} holds a formula that other cells share."
                remedy = "Copy the column, and paste it as values."
                raise InputError(cause, self._path, cell.position[0], remedy=remedy)
            self._replaced_formulas += 1
        if len(edited(change.cell.text, change.edits)) > MAX_EXCEL_CELL:
            cause = f"{where} would pass Excel's limit of {MAX_EXCEL_CELL:,} characters."
            raise InputError(cause, self._path, cell.position[0], remedy="Pass --mask stars.")
        stored = xml[cell.start : cell.end]
        if cell.attributes.get("t") == "s":
            start, end, _ = self._strings[int(cell.value)]
            stored = self._strings_xml[start:end]
        return text_cell(cell, stored, change.cell.text, change.edits)

    def _drop_calculation_order(self) -> None:
        """It may list only cells with formulas, and a spreadsheet makes it anew."""
        for relation in self._parts.values():
            if relation.kind == "calcChain":
                self._dropped.add(relation.part)
                self._remove(_relations_part(self._book), relation.element)
        for override in elements(self._read("[Content_Types].xml"), "Override"):
            if override.attributes["PartName"].lstrip("/") in self._dropped:
                self._remove("[Content_Types].xml", override)

    def _warn_of_copies(self) -> None:
        if self._replaced_formulas:
            cause = f"{self._replaced_formulas:,} changed cells held a formula, and now hold text."
            warn(locate(cause, self._path))
        names = "\n".join(self._archive.namelist())
        kinds = [kind for mark, kind in _COPIES.items() if mark in names]
        if kinds := kinds + ["the saved values of formulas"] * self._has_formulas:
            cause = f"these stay as they are, and may repeat a cell's old text: {', '.join(kinds)}."
            warn(locate(cause, self._path))

    def _zipped(self) -> bytes:
        out = BytesIO()
        with zipfile.ZipFile(out, "w") as copy:
            for member in self._archive.infolist():
                if member.filename in self._dropped:
                    continue
                entry = zipfile.ZipInfo(member.filename, member.date_time)
                entry.compress_type = zipfile.ZIP_DEFLATED
                with copy.open(entry, "w") as file:
                    patches = sorted(self._patches.get(member.filename, ()))
                    file.writelines(patched(self._archive.read(member), patches))
        return out.getvalue()

    def _remove(self, part: str, element: Element) -> None:
        self._patches[part].append((element.start, element.end, b""))

    def _read(self, part: str) -> bytes:
        xml = self._archive.read(part)
        if b"\0" in xml[:4] or re.match(rb"""<\?xml[^>]*encoding=["'](?!utf-8)""", xml, re.I):
            raise ExpatError("Patches are UTF-8, as every spreadsheet's XML is.")
        return xml

    def _relations(self, part: str) -> dict[str, _Relation]:
        if _relations_part(part) not in self._archive.namelist():
            return {}
        relations = {}
        for element in elements(self._read(_relations_part(part)), "Relationship"):
            given = element.attributes
            target = posixpath.normpath(posixpath.join(posixpath.dirname(part), given["Target"]))
            kind = posixpath.basename(given["Type"])
            relations[given["Id"]] = _Relation(kind, target.lstrip("/"), element)
        return relations


def _relations_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _relation_id(element: Element) -> str:
    return next((value for key, value in element.attributes.items() if key.endswith(":id")), "")
