"""The rows and cells of a name list, however it was typed or saved."""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError
from ..core.han import HAN
from ..core.labels import COMMON_LABELS

NAME_HEADERS = {"NAME", "NAMES", "TEXT", "MENTION", "ENTITY", "名称", "姓名", "名字", "实体"}
LABEL_HEADERS = {"LABEL", "TYPE", "TAG", "标签", "类型"}
ALIAS_HEADERS = {"ALIAS", "ALIASES", "别名", "简称", "昵称"}
#: Of a column that gives each name to one transcript. `ID` may only number the rows.
UTTERANCE_HEADERS = {"UTTERANCE", "UTTERANCE_ID", "UTT", "UTT_ID", "RECORDING", "TRANSCRIPT"}

_SEPARATORS = "\t,;，；|"
_BLANK = r"[\s\0\u200c-\u200f\u202a-\u202e\u2066-\u2069]"
_BLANK_EDGES = re.compile(rf"^{_BLANK}+|(?<!{_BLANK}){_BLANK}+$")
_QUOTED = re.compile(r""""((?:[^"]|"")*)"|'([^']*)'|“([^“”]*)”|‘([^‘’]*)’""")
_CHINESE_AND_LABEL = re.compile(rf"""[{HAN}]["'”’]? *([{_SEPARATORS} ]) *"?([A-Z][A-Z_.-]+)"?$""")


class Row(NamedTuple):
    line: int
    #: The cells that are not empty, by column.
    cells: dict[int, str]


def labels_in(lines: Sequence[str]) -> set[str]:
    """What the lines show to be labels: capitals that follow a Chinese name, as in `西安,CITY`."""
    found = filter(None, (_CHINESE_AND_LABEL.search(line.strip()) for line in lines))
    return {match[2] for match in found if match[1] != " " or match[2] in COMMON_LABELS}


def read_rows(lines: Sequence[str], labels: Collection[str], path: Path) -> Iterator[Row]:
    """The rows that hold something. `labels` tell a separator from a mark inside a name."""
    for line, cells in _split(lines, labels, path):
        if filled := {at: cell for at, cell in enumerate(map(_bare, cells)) if cell}:
            yield Row(line, filled)


def fold_label(word: str) -> str:
    return unicodedata.normalize("NFKC", word).upper()


def _bare(cell: str) -> str:
    """Without the quotes around it, and without what cannot be seen at its edges."""
    cell = _BLANK_EDGES.sub("", cell)
    if quoted := _QUOTED.fullmatch(cell):
        return _BLANK_EDGES.sub("", "".join(quoted.groups("")).replace('""', '"'))
    return cell


def _split(
    lines: Sequence[str], labels: Collection[str], path: Path
) -> Iterator[tuple[int, list[str]]]:
    separator = _separator(lines, labels, path)
    if separator is None:
        for number, line in enumerate(lines, 1):
            cells = line.rsplit(maxsplit=1)
            # After a mere space a label must be exact: the Org of Acme Org is part of the name.
            yield number, cells if cells and cells[-1] in labels else [line]
        return
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{error}.", path, start, remedy="Write one name on each line.") from error


def _separator(lines: Sequence[str], labels: Collection[str], path: Path) -> str | None:
    """Names hold commas, so a mark separates only where a label or a heading stands beside it."""
    known = {*map(fold_label, labels), *NAME_HEADERS, *LABEL_HEADERS}
    for separator in _SEPARATORS:
        cells = (cell for line in lines if separator in line for cell in line.split(separator))
        if any(fold_label(_bare(cell)) in known for cell in cells):
            return separator
    if any("\t" in line.strip() for line in lines):
        return "\t"
    return "," if path.suffix.lower() == ".csv" else None
