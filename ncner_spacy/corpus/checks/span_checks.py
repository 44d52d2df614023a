"""Checks on the entities of a corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...core import reach
from ...core.errors import quote
from ...core.records import Entity, Record
from ...files.findings import Finding, place, warning_at


def edge_spaces(records: Sequence[Record]) -> Iterator[Finding]:
    for record in records:
        for entity in record.spans or ():
            if _has_blank_edge(record, entity):
                cause = f"{_show(record, entity)} has white space at an edge."
                remedy = "Leave the space out of the span, or the model cannot find it."
                yield warning_at(record, "edge-space", cause, remedy)


def out_of_reach(
    records: Sequence[Record], max_width: int | None, delimiters: str
) -> Iterator[Finding]:
    """Entities that the finder cannot propose, apart from those that `edge_spaces` reports."""
    width = max_width or reach.MAX_WIDTH
    for record in records:
        cuts = reach.sentence_cuts(record.text) if record.spans else []
        for entity in record.spans or ():
            why = reach.out_of_reach(
                record.text, *entity[:2], cuts=cuts, max_width=width, delimiters=delimiters
            )
            if why and (entity.end - entity.start > width or not _has_blank_edge(record, entity)):
                cause = f"{_show(record, entity)} {why}, so the finder cannot reach it."
                remedy = "Mark a shorter span, or expect the model to miss it."
                yield warning_at(record, "out-of-reach", cause, remedy)


def overlaps(records: Sequence[Record]) -> Iterator[Finding]:
    """Each entity that begins inside another, with the one of those that reaches furthest."""
    for record in records:
        outer = previous = None
        for entity in sorted(record.spans or (), key=lambda e: (e.start, -e.end)):
            if previous and entity[:2] == previous[:2]:
                cause = f"{_show(record, entity)} is also marked as {previous.label}."
                yield warning_at(record, "overlap", cause, "Keep one label for the span.")
            elif outer and entity.end <= outer.end:
                cause = f"{_show(record, entity)} lies inside {_show(record, outer)}."
                remedy = "If nesting is not meant, keep one. doc.ents holds only the outer one."
                yield warning_at(record, "nested", cause, remedy)
            elif outer and entity.start < outer.end:
                cause = f"{_show(record, entity)} crosses {_show(record, outer)}."
                yield warning_at(record, "overlap", cause, "Move an edge, or keep one of them.")
            if outer is None or entity.end > outer.end:
                outer = entity
            previous = entity


def label_conflicts(records: Sequence[Record]) -> Iterator[Finding]:
    """Each mention's rarer labels, at the first place where each is used."""
    counts: dict[str, Counter[str]] = {}
    first: dict[tuple[str, str], Record] = {}
    for record in records:
        for start, end, label in record.spans or ():
            mention = record.text[start:end]
            counts.setdefault(mention, Counter())[label] += 1
            first.setdefault((mention, label), record)
    for mention, labels in counts.items():
        (usual, times), *others = labels.most_common()
        for label, count in others:
            record = first[mention, label]
            cause = (
                f"{quote(mention)} is {label} here ({count:,} in all), but {usual} at "
                f"{place(first[mention, usual], record)} ({times:,} in all)."
            )
            remedy = "Use one label, unless the context makes the difference."
            yield warning_at(record, "label-conflict", cause, remedy)


def label_spellings(records: Sequence[Record]) -> Iterator[Finding]:
    """Labels that differ from a more frequent one only in case or in separators."""
    counts: Counter[str] = Counter()
    first: dict[str, Record] = {}
    for record in records:
        for entity in record.spans or ():
            counts[entity.label] += 1
            first.setdefault(entity.label, record)
    usual: dict[str, str] = {}
    for label, _ in counts.most_common():
        other = usual.setdefault("".join(c for c in label.casefold() if c not in "-_. "), label)
        if other != label:
            cause = f"the label {quote(label)} looks like {quote(other)}, but counts as another."
            yield warning_at(first[label], "label-spelling", cause, "Spell them alike.")


def _has_blank_edge(record: Record, entity: Entity) -> bool:
    return any(reach.is_blank(record.text[at]) for at in (entity.start, entity.end - 1))


def _show(record: Record, entity: Entity) -> str:
    return f"{quote(record.text[entity.start : entity.end])} ({entity.label})"
