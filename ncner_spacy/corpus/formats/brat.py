"""brat's standoff files: NAME.ann beside NAME.txt."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from ...core.errors import InputError, quote
from ...core.records import Record
from ...files.findings import Source
from ...files.folders import sibling
from ...files.lines import split_lines
from ...files.text import decode, read_bytes
from .drafts import Draft, Mark
from .offsets import resolve_offsets

_RANGE = r"\d{1,18} +\d{1,18}"
TEXT_BOUND = re.compile(rf"[Tt]\S*+\s++(\S++) +({_RANGE}(?:;{_RANGE})*+)(?:[\t ](.*))?")
#: Relations, events, attributes, normalisations, notes and equivalences, which mark no text.
_OTHER = re.compile(r"[REAMN]\d+\s|[#*]", re.IGNORECASE)
_EVENT = re.compile(r"\s*E\d+\s+\S+:(T\S+)", re.IGNORECASE)


def read_brat(path: Path, annotations: str, source: Source) -> Iterator[Record]:
    text_path = sibling(path, ".txt")
    if text_path is None or text_path == path:
        name = path.with_suffix(".ann" if text_path else ".txt").name
        raise InputError(
            "brat needs both files of a pair.", path, remedy=f"Put {name} beside this one."
        )
    data = read_bytes(text_path)
    text = decode(data, source.encoding, text_path)
    lines = split_lines(annotations, source.path)
    source.hides_untouched = not annotations.strip()
    shift = int(data.startswith(codecs.BOM_UTF8) and _counts_the_mark(lines, text))
    triggers = {event[1] for line in lines if (event := _EVENT.match(line))}
    if triggers:
        cause = f"{len(triggers):,} spans are the triggers of events, and are left out."
        source.warn("left-out", cause, "To keep them as entities, remove the E lines.")
    marks: list[Mark] = []
    for number, line in enumerate(lines, 1):
        if match := TEXT_BOUND.fullmatch(line.lstrip()):
            if line.split()[0] not in triggers:
                marks += _marks(match, text, shift, source, number)
        elif line.strip() and not _OTHER.match(line.lstrip()):
            cause = f"{quote(line)} is not an annotation such as 'T1\\tPER 0 2\\t孙磊'."
            source.fault("malformed", cause, "Fix the line", "leave it out", number)
    return resolve_offsets([Draft(text, marks, path.stem, line=1, from_browser=True)], source)


def _counts_the_mark(lines: list[str], text: str) -> bool:
    """brat counts a byte order mark as a character, unless an editor has added it since."""
    spans = [match for line in lines if (match := TEXT_BOUND.fullmatch(line.lstrip())) and match[3]]
    with_it, without = (
        sum(whole.startswith(span[3], int(span[2].split()[0])) for span in spans)
        for whole in (f"\ufeff{text}", text)
    )
    return with_it >= without


def _marks(match: re.Match[str], text: str, shift: int, source: Source, line: int) -> list[Mark]:
    """One mark, unless the span has fragments with other text between them."""
    label, stored = match[1], (match[3] or "").removeprefix("\ufeff" * shift) or None
    fragments = [
        (max(int(a) - shift, 0), int(b) - shift) for a, b in map(str.split, match[2].split(";"))
    ]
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
