"""JSON records: the project's own, NeMo's manifests, Lhotse's supervisions, and their like."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ....core.errors import quote
from ....corpus.formats import docbin
from ....corpus.formats.json_records import read_json
from ....files.findings import Source, announce
from ..field_choice import FieldRow, Fields
from ..field_rows import read_rows
from ..json_paths import fold_key
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

#: The keys under which annotation tools keep entities, or whole tasks.
_ANNOTATION = {"spans", "span", "entities", "entity", "ents", "ner", "label", "labels"}
_ANNOTATION |= {"annotations", "namedentities", "entitylist", "nertags", "mentions"}
_TASK = {"data", "annotationid", "inputhash"}


def read_docbin(file: TranscriptFile) -> list[Transcript]:
    source = Source(str(file.path), has_options=False)
    records = list(docbin.read_docbin(file.data, source))
    announce(source.findings)
    return [Transcript(**vars(record)) for record in records]


def read_manifest(file: TranscriptFile) -> list[Transcript]:
    if not file.values:
        return []
    if file.is_printed or not any(_is_annotated(value) for _, value in file.values):
        return read_rows(*json_rows(file))
    source = Source(str(file.path), has_options=False)
    _, records = read_json(file.text, source, None)
    findings = (finding for finding in source.findings if finding.kind != "title")
    announce(sorted(findings, key=lambda finding: finding.line or 0))
    texts = [value.get("text") if isinstance(value, dict) else None for _, value in file.values]
    if texts != [record.text for record in records]:  # an annotation tool's own layout
        if file.both_sides or file.text_field:
            remedy = "Run `ncner convert` on it, and give the hypotheses in another file."
            raise file.error("an annotation tool's export holds one side only.", remedy=remedy)
        return [Transcript(**vars(record)) for record in records]
    rows, fields = json_rows(file)
    transcripts = read_rows(rows, fields, join=False)
    if fields.text() != "text":  # The offsets count in that text alone.
        return transcripts
    return [
        replace(t, spans=r.spans, tokens=r.tokens)
        for t, r in zip(transcripts, records, strict=True)
    ]


def json_rows(file: TranscriptFile) -> tuple[list[FieldRow], Fields]:
    """The file's objects, in which an inner object's key is written `audio.path`."""
    rows: list[FieldRow] = []
    for line, value in file.values:
        if not isinstance(value, dict):
            remedy = 'Write each as {"id": ..., "text": ...}.'
            raise file.error(f"{quote(value)} is not a record.", line, remedy=remedy)
        rows.append((line, _flat(value)))
    return rows, Fields(file, rows, "key", rows[0][0] if rows else 1)


def _flat(value: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat = {}
    for key, item in value.items():
        flat[f"{prefix}{key}"] = item
        if isinstance(item, dict):
            flat |= _flat(item, f"{prefix}{key}.")
    return flat


def _is_annotated(value: Any) -> bool:
    if not isinstance(value, dict):
        return isinstance(value, list)  # spaCy's (text, {"entities": ...})
    return any(
        name in _TASK or (name in _ANNOTATION and isinstance(item, list | dict))
        for name, item in zip(map(fold_key, value), value.values(), strict=True)
    ) or isinstance(value.get("spans"), str)
