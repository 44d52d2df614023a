"""Check offsets against their text, and repair those that were counted in other units."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...core.errors import quote
from ...core.records import Entity, Record
from ...files.findings import Source
from .drafts import Draft, Mark

OFFSET_UNITS = ("code-points", "utf-16")

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_NEAR = 200


class _Counting(NamedTuple):
    """A way in which a tool may have counted."""

    utf16: bool = False
    #: The units that a line end took: 0 for as many as it has characters.
    line_end: int = 0
    inclusive: bool = False

    def __str__(self) -> str:
        ways = (
            "count UTF-16 units" * self.utf16,
            ("", "count CRLF as one character", "count each line end as CRLF")[self.line_end],
            "include their end" * self.inclusive,
        )
        return " and ".join(way for way in ways if way)


_Place = Callable[[Mark], Entity | None]


def resolve_offsets(drafts: Sequence[Draft], source: Source) -> Iterator[Record]:
    """The records of one file, with offsets in code points."""
    utf16 = _decide_units(drafts, source)
    for draft in drafts:
        source.record = draft.id if len(drafts) > 1 else None
        wide = utf16 or (draft.says_utf16 and source.offsets is None)
        found = _entities(draft, draft.marks or [], wide, source)
        spans = None if draft.marks is None else tuple(sorted(found))
        span_extra = {
            entity: {**keys, "text": draft.text[entity.start : entity.end]}
            if "text" in keys
            else keys
            for entity, keys in found.items()
            if keys
        }
        yield Record(
            draft.text,
            spans,
            draft.id,
            draft.tokens,
            source.path,
            draft.line,
            extra=draft.extra,
            span_extra=span_extra,
        )


def utf16_offsets(text: str) -> list[int] | None:
    """What a browser counts up to each place in a text, or None where that is the same."""
    if not _ASTRAL.search(text):
        return None
    return list(_positions(text, _Counting(utf16=True)))


def _placer(text: str, counting: _Counting) -> _Place:
    """A function that gives a mark's entity, if its offsets fit the text and its stored text."""
    table = _positions(text, counting) if counting.utf16 or counting.line_end else None

    def place(mark: Mark) -> Entity | None:
        start, end = mark.start, mark.end + counting.inclusive
        if table is not None:
            start, end = table.get(start, -1), table.get(end, -1)
        if not 0 <= start < end <= len(text):
            return None
        fits = mark.text is None or _same(text[start:end], mark.text)
        return Entity(start, end, mark.label) if fits else None

    return place


def _positions(text: str, counting: _Counting) -> dict[int, int]:
    table, units = {0: 0}, 0
    for match in re.finditer("\r\n|." if counting.line_end else ".", text, re.DOTALL):
        if counting.line_end and match[0][-1] == "\n":
            units += counting.line_end
        else:
            units += 2 if counting.utf16 and match[0] > "\uffff" else 1
        table[units] = match.end()
    return table


def _same(found: str, stored: str) -> bool:
    """Tools store a line break in a span as a space or as \\n, and some trim the stored text."""
    return found == stored or found.split() == stored.replace("\\n", "\n").split()


def _decide_units(drafts: Sequence[Draft], source: Source) -> bool:
    """Whether the file counts UTF-16 units. One tool wrote it, so one record can prove it."""
    if source.offsets is not None:
        return source.offsets == "utf-16"
    proofs, refuted, open_cases = [], False, []
    for draft in drafts:
        if not draft.marks or draft.says_utf16 or not _ASTRAL.search(draft.text):
            continue
        plain, wide = _placer(draft.text, _Counting()), _placer(draft.text, _Counting(utf16=True))
        for mark in draft.marks:
            as_plain, as_wide = plain(mark), wide(mark)
            if as_wide and not as_plain:
                proofs.append((draft, mark))
            elif as_plain and not as_wide:
                refuted = True
            elif as_plain and as_wide and as_plain != as_wide:
                open_cases.append((draft, as_plain, as_wide))
    if proofs and not refuted:
        draft, mark = proofs[0]
        cause = f"the span {_show(mark)} fits its text only in UTF-16 units, as browsers count."
        moved = f"The whole file is read so, which moves {len(proofs) + len(open_cases):,} span(s)."
        remedy = f"{moved} To confirm it, {source.advise('--offsets utf-16')}."
        source.warn("offset-units", cause, remedy, mark.line or draft.line)
        return True
    if proofs or not refuted:
        for draft, as_plain, as_wide in open_cases:
            if draft.from_browser or proofs:
                _warn_of_units(draft, as_plain, as_wide, source)
    return False


def _warn_of_units(draft: Draft, plain: Entity, wide: Entity, source: Source) -> None:
    read, other = (quote(draft.text[e.start : e.end]) for e in (plain, wide))
    source.record = draft.id
    cause = f"a span is read as {read}, but is {other} if a browser counted it in UTF-16 units."
    remedy = f"To settle it, {source.advise('--offsets utf-16')} or --offsets code-points."
    source.warn("offset-units", cause, remedy, draft.line)


def _entities(
    draft: Draft, marks: list[Mark], utf16: bool, source: Source
) -> dict[Entity, Mapping[str, Any]]:
    """Each entity with its other keys."""
    usual = _Counting(utf16 and bool(_ASTRAL.search(draft.text)))
    placed = list(map(_placer(draft.text, usual), marks))
    if None in placed:
        placed = _recount(draft, marks, placed, usual, source)
    entities: dict[Entity, Mapping[str, Any]] = {}
    for mark, entity in zip(marks, placed, strict=True):
        entity = entity or _misfit(draft, mark, source)
        if entity in entities:
            cause = f"the span {_show(mark)} is listed twice."
            source.warn("repeated-span", cause, "It counts once.", mark.line or draft.line)
        elif entity:
            entities[entity] = mark.extra or {}
    return entities


def _recount(
    draft: Draft, marks: list[Mark], placed: list[Entity | None], usual: _Counting, source: Source
) -> list[Entity | None]:
    """Where another way of counting makes every stored text of the record fit, take it."""
    if not any(mark.text and not entity for mark, entity in zip(marks, placed, strict=True)):
        return placed
    units = (False, True) if source.offsets is None else ()
    for utf16 in dict.fromkeys((usual.utf16, *units)):
        for line_end, inclusive in ((0, False), (1, False), (2, False), (0, True)):
            counting = _Counting(utf16, line_end, inclusive)
            again = list(map(_placer(draft.text, counting), marks))
            if None in again:
                continue
            for mark, before, entity in zip(marks, placed, again, strict=True):
                if entity and entity != before:
                    cause = f"the offsets {counting}, so {_show(mark)} is moved to {_at(entity)}."
                    remedy = "`ncner convert` saves the repair."
                    source.warn("offset-moved", cause, remedy, mark.line or draft.line)
            return again
    return placed


def _misfit(draft: Draft, mark: Mark, source: Source) -> Entity | None:
    """Report a span that does not fit, and find its stored text nearby."""
    text = draft.text
    if mark.start >= mark.end:
        cause = f"the span {_show(mark)} is empty or ends before it starts; ends are exclusive."
    elif mark.start < 0 or mark.end > len(text):
        cause = f"the span {_show(mark)} lies outside its text of {len(text):,} characters."
    elif mark.text is None:
        cause = f"the span {_show(mark)} does not fit its text in UTF-16 units."
    else:
        cause = f"the span {_show(mark)} covers {quote(text[mark.start : mark.end])}."
    entity = _nearest(text, mark)
    repair = f"move it to {_at(entity)}" if entity else "leave the span out"
    source.fault("offset-mismatch", cause, "Fix the offsets", repair, mark.line or draft.line)
    return entity


def _nearest(text: str, mark: Mark) -> Entity | None:
    if not mark.text:
        return None
    centre = min(max(mark.start, 0), len(text))
    before = text.rfind(mark.text, max(centre - _NEAR, 0), centre + len(mark.text))
    after = text.find(mark.text, centre, centre + _NEAR + len(mark.text))
    starts = [start for start in (before, after) if start >= 0]
    if not starts:
        return None
    start = min(starts, key=lambda start: abs(start - centre))
    return Entity(start, start + len(mark.text), mark.label)


def _at(span: Entity | Mark) -> str:
    return f"[{quote(span.start)}, {quote(span.end)})"


def _show(mark: Mark) -> str:
    return f"{_at(mark)} {quote(mark.text or mark.label)}"
