"""Checks on the texts of a corpus, and on what two corpora share."""

from collections.abc import Iterator, Sequence

from ...core.errors import quote
from ...core.records import Record
from ...files.findings import Finding, place, warning_at
from ..splitting import text_key


def unusable_texts(records: Sequence[Record]) -> Iterator[Finding]:
    for record in records:
        if not record.text.strip():
            yield warning_at(record, "empty-text", "the text is empty.", "Remove the record.")
        elif record.spans is None:
            cause = f"{quote(record.text)} is not annotated."
            remedy = 'Annotate it, or give it "spans": [] if it has no entities.'
            yield warning_at(record, "not-annotated", cause, remedy)
        if "\ufffd" in record.text:
            cause = "the text holds U+FFFD, which stands for a character lost in a wrong decoding."
            yield warning_at(record, "lost-character", cause, "Restore it from the original.")


def duplicates(records: Sequence[Record]) -> Iterator[Finding]:
    texts: dict[str, Record] = {}
    ids: dict[str, Record] = {}
    for record in records:
        if record.id is not None and (first := ids.get(record.id)):
            cause = f"the id {quote(record.id)} is also at {place(first, record)}."
            yield warning_at(record, "duplicate-id", cause, "Give each record its own id.")
        elif record.id is not None:
            ids[record.id] = record
        if (first := texts.get(record.text)) is None:
            texts[record.text] = record
        elif record.text.strip():
            cause = f"{quote(record.text)} is also at {place(first, record)}"
            if None in (first.spans, record.spans) or set(first.spans or ()) == set(
                record.spans or ()
            ):
                remedy = "Keep one, unless the text should weigh more."
                yield warning_at(record, "duplicate-text", f"{cause}.", remedy)
            else:
                cause = f"{cause}, with other entities."
                yield warning_at(record, "annotations-differ", cause, "Keep the right one.")


def shared_texts(corpora: Sequence[Sequence[Record]]) -> Iterator[Finding]:
    """Texts that an earlier corpus has too, but for width, case and white space."""
    earlier: dict[str, Record] = {}
    for records in corpora:
        keys = [text_key(record.text) for record in records]
        for key, record in zip(keys, records, strict=True):
            if key and key in earlier:
                cause = f"{quote(record.text)} is also at {place(earlier[key])}."
                remedy = "Remove it from one of them, or the score will be too high."
                yield warning_at(record, "shared-text", cause, remedy)
        for key, record in zip(keys, records, strict=True):
            earlier.setdefault(key, record)


def unseen_labels(train: Sequence[Record], other: Sequence[Record]) -> Iterator[Finding]:
    known = {entity.label for record in train for entity in record.spans or ()}
    for record in other if train else ():
        for label in sorted({entity.label for entity in record.spans or ()} - known):
            known.add(label)
            cause = f"the label {quote(label)} is not in the first corpus."
            remedy = "Rename it, or add examples of it, since a model cannot learn it otherwise."
            yield warning_at(record, "unseen-label", cause, remedy)
