"""brat's standoff files: NAME.ann beside NAME.txt."""

import re
from collections.abc import Iterator
from pathlib import Path

from ...core.errors import InputError, quote
from ...core.records import Record
from ...files.findings import Source
from ...files.folders import sibling
from ...files.lines import split_lines
from ...files.text import read_text
from .drafts import Draft, Mark
from .offsets import resolve_offsets

_RANGE = r"\d{1,18} +\d{1,18}"
TEXT_BOUND = re.compile(rf"[Tt]\S*+\s++(\S++) +({_RANGE}(?:;{_RANGE})*+)(?:[\t ](.*))?")
#: Relations, events, attributes, normalisations, notes and equivalences, which mark no text.
_OTHER = re.compile(r"[REAMN]\d+\s|[#*]", re.IGNORECASE)


def read_brat(path: Path, annotations: str, source: Source) -> Iterator[Record]:
    text_path = sibling(path, ".txt")
    if text_path is None or text_path == path:
        name = path.with_suffix(".ann" if text_path else ".txt").name
        raise InputError(
            "brat needs both files of a pair.", path, remedy=f"Put {name} beside this one."
        )
    text = read_text(text_path, source.encoding)
    marks: list[Mark] = []
    for number, line in enumerate(split_lines(annotations, source.path), 1):
        if match := TEXT_BOUND.fullmatch(line.lstrip()):
            marks += _marks(match, text, source, number)
        elif line.strip() and not _OTHER.match(line.lstrip()):
            cause = f"{quote(line)} is not an annotation such as 'T1\\tPER 0 2\\t孙磊'."
            source.fault("malformed", cause, "Fix the line", "leave it out", number)
    return resolve_offsets([Draft(text, marks, path.stem, line=1, from_browser=True)], source)


def _marks(match: re.Match[str], text: str, source: Source, line: int) -> list[Mark]:
    """One mark, unless the span has fragments with other text between them."""
    label, stored = match[1], match[3] or None
    fragments = [(int(a), int(b)) for a, b in map(str.split, match[2].split(";"))]
    ordered = sorted(fragments)
    gaps = [text[end:start] for (_, end), (start, _) in zip(ordered, ordered[1:], strict=False)]
    if not gaps:
        return [Mark(*fragments[0], label, stored, line)]
    pieces = " ".join(text[start:end] for start, end in fragments)
    if stored and pieces.split() != stored.split():
        # The offsets are off, and the stored text is what can tell how.
        return [Mark(ordered[0][0], ordered[-1][1], label, stored, line)]
    cause = f"the span {quote(pieces)} is in {len(fragments)} fragments."
    if "".join(gaps).strip():
        remedy = "Each becomes an entity. Mark one unbroken span if that is wrong."
        source.warn("discontinuous", cause, remedy, line)
        return [Mark(start, end, label, text[start:end] or None, line) for start, end in fragments]
    remedy = "Only white space parts them, so they are joined. Remove it from the text."
    source.warn("discontinuous", cause, remedy, line)
    start, end = ordered[0][0], ordered[-1][1]
    return [Mark(start, end, label, text[start:end] or None, line)]
