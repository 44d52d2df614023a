"""Read which group each transcript belongs to."""

import re
from itertools import chain
from pathlib import Path

from ...core.errors import InputError, quote
from ...files.column_names import fold_name
from ...files.lines import split_lines
from ...files.tables import Table, read_table, text_table
from ...files.text import read_text
from ..transcripts.field_names import AUDIO, ID, LAST_ID, SPEAKER
from .groups import UNNAMED

#: The names that the column of ids may have. The first that a header holds is the one.
_KEYS = (*ID, *AUDIO, *SPEAKER, *LAST_ID)
_SEPARATOR = re.compile("[\t,;|，；]")


def read_groups(path: str | Path, encoding: str | None = None) -> dict[str, dict[str, str]]:
    """For each way of grouping, each id's group.

    The file has an id and a group on each line, as Kaldi's `utt2spk` does, or is a CSV file or a
    workbook. There each column beside that of the ids is a way of grouping, named by its header.
    Raises InputError for a file with no groups, and for an id with two.
    """
    table = _table(Path(path), encoding)
    folded = list(map(fold_name, table.columns))
    id_at = next((folded.index(key) for key in _KEYS if key in folded), None)
    names, rows = table.columns, table.rows
    if id_at is None:
        names = [UNNAMED if at == 1 else f"{UNNAMED} {at}" for at in range(len(names))]
        id_at, rows = 0, chain(table.title, [table.header], rows)
    groups: dict[str, dict[str, str]] = {}
    for line, cells in rows:
        key = cells[id_at].strip()
        for at, (name, group) in enumerate(zip(names, map(str.strip, cells), strict=False)):
            if at != id_at and group:
                known = groups.setdefault(name or f"{UNNAMED} {at}", {}).setdefault(key, group)
                if known != group:
                    cause = f"{quote(key)} is in both {quote(known)} and {quote(group)}."
                    remedy = "Keep one, or give each way of grouping a column of its own."
                    raise InputError(cause, path, line, remedy=remedy)
    if not groups:
        raise InputError(
            "there are no groups.", path, remedy="Write an id and a group on each line."
        )
    return groups


def _table(path: Path, encoding: str | None) -> Table:
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls"):
        return read_table(path, columns=_KEYS)
    lines = split_lines(read_text(path, encoding), str(path))
    filled = [line for line in lines if line.strip()]
    if 2 * sum(1 for line in filled if _SEPARATOR.search(line)) < len(filled):
        lines = ["\t".join(line.split(maxsplit=1)) for line in lines]
    return text_table(lines, path, _KEYS)
