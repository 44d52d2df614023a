"""CSV, TSV and Excel sheets with a header, such as SpeechColab's and Common Voice's."""

import re
from itertools import islice

from ....core.errors import quote
from .. import field_names as names
from ..field_choice import Fields
from ..field_rows import read_rows
from ..json_paths import fold_key
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

_SEPARATOR = re.compile("[\t,;|，；]")
_TITLE_LINES = 10


def is_sheet(file: TranscriptFile) -> bool:
    """Whether one of the first lines is a header: known names, or a row with no id above ids."""
    head = [line for _, line in islice(file.rows(), _TITLE_LINES)]
    named = set(map(fold_key, file.named_fields))
    for line in head:
        cells = {fold_key(cell.strip(' "')) for cell in _SEPARATOR.split(line[:2000])}
        known = cells & names.KNOWN_NAMES
        if len(cells) > 1 and (cells & named or len(known) > 1):
            return True
        if known and line is head[0] and "\t" in line and not re.search(r"\d", line):
            return True
    firsts = [bool(re.search(r"\d", line.partition("\t")[0])) for line in head if "\t" in line]
    return file.suffix == "tsv" and len(firsts) == len(head) > 2 and all(firsts[1:]) > firsts[0]


def read_sheet(file: TranscriptFile) -> list[Transcript]:
    table, body = file.table
    wanted = names.KNOWN_NAMES | set(map(fold_key, file.named_fields))
    for column in table.columns:
        if fold_key(column) in wanted and table.columns.count(column) > 1:
            table.column(column)
    if not wanted.intersection(map(fold_key, table.columns)) and re.search(r"\d", table.columns[0]):
        raise file.error(
            f"the lines look like rows of a spreadsheet, but {quote(table.columns)} is no header.",
            table.header.line,
            remedy="Add one, such as `id,text` or `id,reference,hypothesis`.",
        )
    for line, cells in table.title:
        file.warn(f"{quote(' '.join(cells).strip())} is left out as a title.", line)
    rows = [
        (line, dict(zip(table.columns, map(str.strip, cells), strict=True))) for line, cells in body
    ]
    return read_rows(rows, Fields(file, rows, "column", table.header.line))
