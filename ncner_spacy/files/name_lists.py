"""The one reader of a user's lists of names: one a line, or a table with a column of names."""

import codecs
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, locate, quote
from ..core.han import HAN, HAN_CHAR
from ..core.labels import LabelMap, map_label
from .findings import warn
from .lines import split_lines
from .name_details import Details, has_detail_columns, json_names
from .name_rows import LABEL_HEADERS, NAME_HEADERS, Row, fold_label, labels_in, read_rows
from .text import TELLING_BYTE, decode, read_bytes

_ZERO_WIDTH = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
_SEVERAL_NAMES = re.compile(rf"[{HAN}] ?[,;，；|、] ?[{HAN}]")
_USUAL_LABELS = ("PER", "PERSON", "LOC", "GPE", "ORG")
_NUMBER = r"(-?\d+(?:\.\d+)?)"
#: A weight after a tab, a comma or ` :`, and sherpa-onnx's ` #threshold`.
_BOOST = re.compile(rf"(?:(?:\t|\s:|(?<!\d)[,，;]) *{_NUMBER})?(?:\s#\S+)?$")
#: FunASR's weight follows a mere space, as the 11 of Windows 11 does.
_SPACED_BOOST = re.compile(rf"\s{_NUMBER}$")


class ListedName(NamedTuple):
    name: str
    #: As it is written, or None where the row has none.
    label: str | None
    line: int
    #: A hotword's boost, or None where it has none.
    weight: float | None = None
    aliases: tuple[str, ...] = ()
    #: The one transcript that it is listed for, or None.
    id: str | None = None


def read_name_list(
    path: str | Path,
    *,
    labels: Collection[str] = (),
    encoding: str | None = None,
    hotwords: bool = False,
    details: bool = False,
) -> list[ListedName]:
    """The names of a list in their order, each with its label where it has one.

    labels: Those to expect. They tell a label from the end of a name, and others are read too.
    encoding: The command's --encoding.
    hotwords: Read boosts too, and pass over further columns and every line that starts with #.
    details: With `hotwords`, read aliases and transcripts' ids too, and JSON.
    """
    comment = "#" if hotwords else "# "
    lines = split_lines(_list_text(path, encoding).translate(_ZERO_WIDTH), str(path))
    lines = ["" if line.lstrip().startswith(comment) else line for line in lines]
    if details and (items := json_names(lines, path)) is not None:
        return [
            ListedName(name, label, line, None, also, key) for line, name, label, also, key in items
        ]
    boosts = hotwords and not (details and has_detail_columns(lines, Path(path)))
    weights = _take_boosts(lines) if boosts else {}
    known = {*(labels or _USUAL_LABELS), *labels_in(lines)}
    rows = list(read_rows(lines, known, Path(path)))
    first, name_at, label_at = _layout(rows, {*map(fold_label, known)})
    for line, cells in rows[:first]:
        if line != rows[first - 1].line or len(cells) == 1:
            _warn_of_heading(" ".join(cells.values()), path, line)
    names, further = [], Details(rows, first, known, path) if details else None
    for line, cells in rows[first:]:
        aliases, utterance = further.take(cells, name_at, label_at) if further else ((), None)
        # A cell that stands alone at the start of its row is a name, whatever the column.
        label = None if label_at is None or list(cells) == [0] else cells.pop(label_at, None)
        found = [cell for at, cell in cells.items() if name_at in (None, at)]
        if not found or (len(found) > 1 and not hotwords) or "\n" in found[0]:
            remedy = (
                "Write a name and at most a label, put a name with commas in double quotes, "
                "or head the columns `name` and `label`."
            )
            raise InputError("this row does not hold exactly one name.", path, line, remedy=remedy)
        if _SEVERAL_NAMES.search(found[0]) and '"' not in lines[line - 1]:
            remedy = "Write one name on each line, or put this one in double quotes."
            warn(locate(f"{quote(found[0])} is read as one name. {remedy}", path, line))
        names.append(ListedName(found[0], label, line, weights.get(line), aliases, utterance))
    return names


def read_names(
    path: str | Path,
    *,
    labels: Collection[str],
    default: str | None = None,
    label_map: LabelMap | None = None,
    encoding: str | None = None,
    default_flag: str | None = None,
) -> dict[str, list[str]]:
    """A list whose names each need one of `labels`, as names by label.

    default: The label of every name in a file that has no labels.
    label_map: Renames the file's labels first. A name whose label it drops is left out.
    default_flag: The command's option that sets `default`, for messages.
    """
    mapped = {old: map_label(old, label_map) for old in (*labels, *(label_map or {}))}
    spellings = {fold_label(old): new for old, new in mapped.items()} | mapped
    listed = read_name_list(path, labels=spellings, encoding=encoding)
    first_labelled = next((at for at, item in enumerate(listed) if item.label), None)
    for title in listed[: first_labelled or 0]:
        _warn_of_heading(title.name, path, title.line)
    choices = ", ".join(sorted(labels))
    names = defaultdict(list)
    for name, written, line, *_ in listed[first_labelled:]:
        if written is None and (default is None or first_labelled is not None):
            flag = f", or choose it with {default_flag}" if default_flag and not default else ""
            remedy = f"Write a tab and one of {choices} after it{flag}."
            raise InputError(f"{name!r} has no label.", path, line, remedy=remedy)
        label = spellings.get(written, spellings.get(fold_label(written))) if written else default
        if label is None:
            cause = f"{name!r} has the label {written!r}."
            raise InputError(cause, path, line, remedy=f"Give it one of {choices}.")
        if label:
            names[label].append(name)
    if not names:
        raise InputError("there are no names in this file.", path, remedy="Write one on each line.")
    return dict(names)


def _list_text(path: str | Path, encoding: str | None) -> str:
    """--encoding is for a command's texts too, and a list beside them is often saved in Unicode."""
    data = read_bytes(path)
    as_utf8 = data.decode("utf-8", "replace")
    marked = data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    is_ascii = not TELLING_BYTE.search(data)
    is_unicode = marked or is_ascii or ("\ufffd" not in as_utf8 and HAN_CHAR.search(as_utf8))
    return decode(data, None if is_unicode else encoding, path)


def _take_boosts(lines: list[str]) -> dict[int, float]:
    """Cut the boosts off the lines, and return them by line number.

    A number after a space is a boost only in a Chinese list where every line ends in one.
    """
    filled = list(filter(None, map(str.strip, lines)))
    spaced = all(map(_SPACED_BOOST.search, filled)) and any(map(HAN_CHAR.search, filled))
    weights: dict[int, float] = {}
    for at, line in enumerate(map(str.rstrip, lines)):
        if boost := (_SPACED_BOOST if spaced else _BOOST).search(line):
            lines[at] = line[: boost.start()].rstrip(":,，;") if boost[1] else line[: boost.start()]
            weights |= {at + 1: float(boost[1])} if boost[1] else {}
    return weights


def _layout(rows: Sequence[Row], labels: Collection[str]) -> tuple[int, int | None, int | None]:
    """The first row of names, and the columns of names and of labels where they are known."""
    for index, (_, cells) in enumerate(rows):
        columns = {fold_label(cell): at for at, cell in reversed(cells.items())}
        name_at = min((columns[word] for word in NAME_HEADERS & columns.keys()), default=None)
        label_at = min((columns[word] for word in LABEL_HEADERS & columns.keys()), default=None)
        if len(cells) > 1 and label_at is not None:
            return index + 1, name_at, label_at
        if name_at is not None and (index == 0 or len(cells) > 1):
            # NAME is both a heading and a label of the Resume corpus: the next row tells which.
            label_at = _label_column(rows[min(index + 1, len(rows) - 1)], labels)
            if label_at != name_at:
                return index + 1, name_at, label_at
        if (label_at := _label_column(rows[index], labels)) is not None:
            return 0, None, label_at
    return 0, None, None


def _label_column(row: Row, labels: Collection[str]) -> int | None:
    columns = [at for at, cell in row.cells.items() if fold_label(cell) in labels]
    return columns[-1] if columns and len(row.cells) > 1 else None


def _warn_of_heading(text: str, path: str | Path, line: int) -> None:
    warn(locate(f"{text!r} is taken for a heading, not a name.", path, line))
