"""AISHELL-NER: an utterance id, then text with [PER], (LOC) and <ORG> marked inline."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...core.errors import quote
from ...core.records import Entity, Record
from ...files.findings import Malformed, Source
from ...files.lines import MAX_DEPTH

_LABELS = {"[]": "PER", "()": "LOC", "<>": "ORG"}
_BRACKET = re.compile(r"([\[\]()<>])")
#: An id has a digit in it or Chinese after it, which tells it from the first word of a title.
UTTERANCE = re.compile(
    r"\s*+((?=[\w./:-]*\d|.*[^\x00-\x7f])[\w./:-]++)(?:(?:[ \t\u3000]+|[,;|])(.*))?", re.ASCII
)


def parse_brackets(
    marked: str, path: str | Path | None = None, line: int | None = None
) -> tuple[str, tuple[Entity, ...]]:
    """Read a text with `[PER]`, `(LOC)` and `<ORG>` marked inline, as in AISHELL-NER.

    path, line: Where it is from, for the InputError that unpaired brackets raise.
    Returns the text without its brackets, and the entities that they marked.
    """
    try:
        return _parse(marked)
    except Malformed as fault:
        raise fault.error(path, line) from None


def read_aishell(lines: Sequence[str], source: Source) -> Iterator[Record]:
    with_ids = 2 * sum(bool(UTTERANCE.fullmatch(line)) for line in lines) >= sum(map(bool, lines))
    started = False
    for number, line in enumerate(lines, 1):
        if not line.strip(" \t\u3000,;|"):
            continue
        match = UTTERANCE.fullmatch(line) if with_ids else None
        try:
            if with_ids and not match:
                if started or _BRACKET.search(line):
                    raise Malformed(f"{quote(line)} has no utterance id.", "Put the id first")
                remedy = "It is left out as a title."
                source.warn("title", f"{quote(line)} has no utterance id.", remedy, number)
                continue
            started = True
            text, spans = _parse((match[2] or "" if match else line).strip())
            yield Record(text, spans, match[1] if match else None, None, source.path, number)
        except Malformed as fault:
            fault.report(source, number)


def _parse(marked: str) -> tuple[str, tuple[Entity, ...]]:
    pieces = _BRACKET.split(marked)
    opened: list[tuple[str, int]] = []
    entities, position = [], len(pieces[0])
    for bracket, after in zip(pieces[1::2], pieces[2::2], strict=True):
        if bracket in "[(<":
            opened.append((bracket, position))
            if len(opened) > MAX_DEPTH:
                cause = f"brackets are nested deeper than the limit of {MAX_DEPTH} levels."
                raise Malformed(cause, "Fix the brackets")
        else:
            opener, start = opened.pop() if opened else ("", 0)
            if opener + bracket not in _LABELS:
                cause = f"{bracket} closes {opener or 'nothing'} in {quote(marked)}."
                raise Malformed(cause, "Fix the brackets")
            if start == position:
                raise Malformed(f"{opener}{bracket} marks no text.", "Remove the brackets")
            entities.append(Entity(start, position, _LABELS[opener + bracket]))
        position += len(after)
    if opened:
        cause = f"{opened[-1][0]} is never closed in {quote(marked)}."
        raise Malformed(cause, "Fix the brackets")
    return "".join(pieces[::2]), tuple(sorted(set(entities)))
