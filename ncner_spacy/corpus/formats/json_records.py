"""Tell the JSON formats apart by their keys, and read each object with its own reader."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...core.errors import InputError, quote
from ...core.records import Record
from ...files.findings import Malformed, Source, announce
from ...files.json_text import expect, json_values, parse_json
from .answers import merge_answers
from .cluener import read_cluener
from .doccano import SPAN_KEYS, is_span_list, read_doccano
from .drafts import Draft, fold_keys
from .jsonl import read_jsonl
from .label_studio import is_label_studio, read_label_studio, text_field
from .offsets import resolve_offsets
from .prodigy import read_prodigy
from .swne import read_swne

JSON_READERS = {
    "jsonl": read_jsonl,
    "cluener": read_cluener,
    "doccano": read_doccano,
    "label-studio": read_label_studio,
    "prodigy": read_prodigy,
    "swne": read_swne,
}
_OTHER_SPAN_KEYS = {"span", "entity", "ents", "entity_list", "ner", "ner_tags", "tags", "mentions"}


def read_json(text: str, source: Source, format: str | None) -> tuple[str, list[Record]]:
    """The file's format and its records."""
    drafts: list[Draft] = []
    formats: Counter[str] = Counter()
    values = list(json_values(text, source))
    source.text_field = text_field(value for _, value in values)
    for line, value in values:
        source.record = str(value["id"]) if isinstance(value, dict) and "id" in value else None
        try:
            name, read = _read_object(value, source, line, format)
            drafts += read
            formats[name] += any(draft.marks is not None for draft in read)
        except Malformed as fault:
            fault.report(source, line)
        source.record = None
    name = formats.most_common(1)[0][0] if formats else format or "jsonl"
    records = list(resolve_offsets(drafts, source))
    return name, merge_answers(records, [d.id if d.is_answer else None for d in drafts], source)


def parse_record(
    text: str, path: str | Path | None = None, line: int | None = None, *, spans: bool = True
) -> Record:
    """Return one line of the project's JSONL as a Record, or raise InputError.

    path, line: Where it is from, for messages.
    spans: With False, its spans are not looked at.
    """
    source = Source(None if path is None else str(path))
    try:
        value = fold_keys(expect(parse_json(text), dict, "a record"))
        drafts = list(read_jsonl(value if spans else value | {"spans": None}, source, line))
    except Malformed as fault:
        raise fault.error(path, line) from None
    [record] = resolve_offsets(drafts, source)
    announce(source.findings)
    return record


def _read_object(
    value: Any, source: Source, line: int, format: str | None
) -> tuple[str, list[Draft]]:
    is_pair = isinstance(value, list) and len(value) == 2 and isinstance(value[1], dict)
    if is_pair:
        value = {"text": value[0], **value[1]}  # spaCy's (text, {"entities": ...}) pairs
    value = fold_keys(expect(value, dict, "a record"))
    found = _formats(value)
    if format is None and len(found) > 1:
        cause = f"the record has spans both as {found[0]} and as {found[1]} writes them."
        remedy = f"To choose one, {source.advise(f'--format {found[0]}')}, say."
        raise InputError(cause, source.path, line, remedy=remedy)
    untouched = source.text_field in value and "text" not in value
    name = format or (found[0] if found else "label-studio" if untouched else "jsonl")
    source.hides_untouched |= name == "doccano" and not is_pair
    drafts = list(JSON_READERS[name](value, source, line))
    if any(draft.marks is None for draft in drafts):
        if found and name not in found:
            cause = f"the record is in the format {found[0]}, not {name}."
            raise InputError(cause, source.path, line, remedy="Check --format.")
        for key in _unread_keys(value) if name == "jsonl" else ():
            cause = f"the key {quote(key)} is not read, so the text counts as not annotated."
            remedy = 'Give entities as "spans": [{"start": 0, "end": 2, "label": "PER"}].'
            source.warn("unread-key", cause, remedy, line)
    return name, drafts


def _formats(value: dict[str, Any]) -> list[str]:
    """The formats whose annotation the object has."""
    if "named_entities" in value and "sentences" in value:
        return ["swne"]
    if is_label_studio(value):
        return ["label-studio"]
    if "_input_hash" in value or value.get("answer") in ("accept", "reject", "ignore"):
        return ["prodigy"]
    lists = [value[key] for key in SPAN_KEYS if is_span_list(value, key)]
    held = {
        "jsonl": value.get("spans"),
        "cluener": value["label"] if isinstance(value.get("label"), dict) else None,
        "doccano": max(lists, key=len) if lists else None,
    }
    present = [name for name, spans in held.items() if spans is not None]
    if not present and isinstance(value.get("data"), str) and "text" not in value:
        return ["doccano"]
    return [name for name in present if held[name]] or present[:1]


def _unread_keys(value: dict[str, Any]) -> Iterator[str]:
    for key, item in value.items():
        nested = isinstance(item, list) and any(isinstance(i, list | dict) for i in item)
        if item and (key in _OTHER_SPAN_KEYS or key in SPAN_KEYS or (nested and key != "tokens")):
            yield key
