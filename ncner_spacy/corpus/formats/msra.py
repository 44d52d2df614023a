"""MSRA's chunks: `孙磊/nr 到了/o 成都/ns`, a sentence on each line."""

import re
from collections.abc import Iterator, Sequence

from ...core.errors import quote
from ...core.records import Entity, Record
from ...files.findings import Malformed, Source
from ..tokens import join_tokens

_LABELS = {"nr": "PER", "ns": "LOC", "nt": "ORG", "o": None}
CHUNK_END = re.compile(r"/([A-Za-z]+)(?:[ \t\u3000]+|$)")


def read_msra(lines: Sequence[str], source: Source) -> Iterator[Record]:
    started = False
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if not started and not CHUNK_END.search(line):
            source.warn("title", f"{quote(line)} has no tag.", "It is left out as a title.", number)
            continue
        started = True
        try:
            yield _record(line.strip(" \t"), source, number)
        except Malformed as fault:
            fault.report(source, number)


def _record(line: str, source: Source, number: int) -> Record:
    *pieces, rest = CHUNK_END.split(line)
    if rest.strip():
        raise Malformed(f"{quote(rest)} has no tag.", "End it with /o, /nr, /ns or /nt")
    text, offsets = join_tokens(pieces[::2], "none")
    spans = []
    for (start, end), tag in zip(offsets, pieces[1::2], strict=True):
        if tag.lower() not in _LABELS:
            cause = f"{quote(f'{text[start:end]}/{tag}')} has a tag other than o, nr, ns and nt."
            source.fault("illegal-tag", cause, "Fix the tag", "read the chunk as /o", number)
        elif label := _LABELS[tag.lower()]:
            if start == end:
                raise Malformed(f"the tag /{tag} has no chunk.", "Remove it")
            spans.append(Entity(start, end, label))
    return Record(text, tuple(spans), None, None, source.path, number)
