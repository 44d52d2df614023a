"""Read a user's own names: one a line, with a label beside it or without."""

import csv
import re
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from ..corpus.decoding import read_text
from ..errors import InputError, InputWarning, locate
from .labels import LabelMap, map_label

_SEPARATORS = "\t,;，；| "
_NAME_HEADERS = {"name", "names", "text", "mention", "entity", "名称", "姓名", "名字", "实体"}
_LABEL_HEADERS = {"label", "type", "tag", "category", "标签", "类型", "类别"}
_INVISIBLE_EDGES = re.compile(r"^[\s\u200b\ufeff]+|[\s\u200b\ufeff]+$")


def read_names(
    path: str | Path,
    *,
    labels: Collection[str],
    default: str | None = None,
    label_map: LabelMap | None = None,
    encoding: str | None = None,
) -> dict[str, list[str]]:
    """Names by label. `labels` are the corpus's, and a name that has none gets `default`."""
    mapped = {old: map_label(old, label_map) for old in (*labels, *(label_map or {}))}
    spellings = {old.upper(): new for old, new in mapped.items()} | mapped
    lines = re.split(r"\r\n|\r|\n", read_text(Path(path), encoding))
    names = defaultdict(list)
    for number, name, written in _entries(lines, spellings, Path(path)):
        label = spellings.get(written, spellings.get(written.upper())) if written else default
        if label is None:
            raise InputError(_unlabelled(name, written, labels), path, number)
        if label:
            names[label].append(name)
    if not names:
        raise InputError("there are no names in this file. Write one on each line.", path)
    return dict(names)


def _entries(
    lines: list[str], labels: Collection[str], path: Path
) -> Iterator[tuple[int, str, str]]:
    """Line number, name and label as written, without the header."""
    separator = _separator(lines, labels, path)
    rows = ((n, _cells(line, separator, labels, path, n)) for n, line in enumerate(lines, 1))
    filled = [(number, cells) for number, cells in rows if any(cells)]
    name_at, label_at = 0, 1
    if filled and _is_header(filled[0][1], labels):
        number, header = filled.pop(0)
        if len(header) == 1:
            cause = f"{header[0]!r} is taken for a header, not a name."
            warnings.warn(locate(cause, path, number), InputWarning, stacklevel=3)
        elif header[0].lower() in _LABEL_HEADERS:
            name_at, label_at = 1, 0
    for number, cells in filled:
        cells += ["", ""]
        if not cells[name_at] or any(cells[2:]):
            raise InputError("a row must hold a name, and at most a label beside it.", path, number)
        yield number, cells[name_at], cells[label_at]


def _is_header(cells: list[str], labels: Collection[str]) -> bool:
    words = {cell.lower() for cell in cells if cell}
    if len(words) == 1:
        return words <= _NAME_HEADERS
    return bool(words & _LABEL_HEADERS) and not any(cell in labels for cell in cells)


def _separator(lines: list[str], labels: Collection[str], path: Path) -> str | None:
    """Names hold commas and spaces, so a mark separates only where a label stands beside it."""
    if any("\t" in line.strip() for line in lines):
        return "\t"
    for separator in _SEPARATORS:
        split = ([cell.strip(' "') for cell in line.split(separator)] for line in lines)
        cells = {cell for row in split if len(row) > 1 for cell in row[separator == " " :]}
        # Without a firmer separator, the Org of Acme Org is part of the name.
        if any(cell in labels or (separator != " " and cell.upper() in labels) for cell in cells):
            return separator
    return "," if path.suffix.lower() == ".csv" else None


def _cells(
    line: str, separator: str | None, labels: Collection[str], path: Path, number: int
) -> list[str]:
    if separator is None:
        cells = [line]
    elif separator == " ":
        cells = line.rsplit(maxsplit=1)
        if cells and cells[-1] not in labels and cells[-1].lower() not in _LABEL_HEADERS:
            cells = [line]
    else:
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        except csv.Error as error:
            raise InputError(f"{error}. Write one name on each line.", path, number) from error
    cells = [_INVISIBLE_EDGES.sub("", cell) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _unlabelled(name: str, written: str, labels: Collection[str]) -> str:
    choices = ", ".join(sorted(labels))
    if written:
        return (
            f"{written!r} is not one of the corpus's labels ({choices}). Correct it, rename it "
            "with --label-map, or put the name in double quotes if it is part of the name."
        )
    return (
        f"{name!r} has no label. Choose one of {choices} for the whole file with --labels, "
        "or write a tab and a label after each name."
    )
