"""Several people's answers for one text, and texts that no one may have looked at."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from ...core.errors import quote
from ...core.records import Record
from ...files.findings import Source, place

UNMARKED = ("negative", "skip")


def merge_answers(
    records: Sequence[Record], tasks: Sequence[Hashable | None], source: Source
) -> list[Record]:
    """Keep one record of each task, in the place of its first. Answers that differ are a fault.

    tasks: What each record answers, or None for one that stands alone.
    """
    groups: dict[Hashable, list[Record]] = {}
    for index, (record, task) in enumerate(zip(records, tasks, strict=True)):
        groups.setdefault(index if task is None else (task, record.text), []).append(record)
    if repeated := [group for group in groups.values() if len(group) > 1]:
        cause = f"{len(repeated):,} texts come once for each annotator, and each counts once."
        remedy = "Export one annotation of each text to be rid of this warning."
        if source.hides_untouched and source.unmarked != "negative":
            remedy = f"A copy with no entities is taken as untouched. {remedy}"
        first = repeated[0][1]
        replace(source, path=first.path, record=None).warn("annotators", cause, remedy, first.line)
    return [_agreed(group, source) for group in groups.values()]


def _agreed(answers: list[Record], source: Source) -> Record:
    given = [answer for answer in answers if answer.spans is not None] or answers
    if source.hides_untouched and source.unmarked != "negative":
        given = [answer for answer in given if answer.spans] or given
    last = given[-1]
    if other := next((answer for answer in given if answer.spans != last.spans), None):
        where = (
            ""
            if (other.path, other.line) == (last.path, last.line)
            else f" at {place(other, last)}"
        )
        cause = f"the annotations of {quote(last.text)} differ: another{where} has other entities."
        at = replace(source, path=last.path, record=last.id)
        at.fault("annotations-differ", cause, "Keep the right one", "take the last", last.line)
    return last


def settle_unmarked(
    records: list[Record], doubtful: set[str | None], source: Source
) -> list[Record]:
    """Apply `--unmarked`. Without it, count the texts with no entities in `doubtful` files."""
    if source.unmarked == "skip":
        return [replace(record, spans=None) if record.spans == () else record for record in records]
    bare = [r for r in records if r.spans == () and r.path in doubtful and r.text.strip()]
    if bare and source.unmarked is None:
        cause = (
            f"{len(bare):,} of {len(records):,} texts have no entities, and the file does not say "
            "whether anyone looked at them. They are read as texts that hold no names."
        )
        remedy = (
            "Pass --unmarked skip to treat them as not annotated, "
            "or --unmarked negative to confirm."
        )
        replace(source, path=bare[0].path).warn("untouched", cause, remedy, bare[0].line)
    return records
