"""Tagged texts as an import file for an annotation tool, the least confident first."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..core.records import Entity, Record
from ..corpus import to_doccano, to_label_studio
from ..corpus.formats.drafts import other_keys, parse_id
from ..corpus.formats.jsonl import OWN_KEYS
from ..corpus.lost_keys import report_losses
from ..corpus.writing import json_lines
from .tag_lines import TaggedLine


def review_file(lines: Iterable[TaggedLine], tool: str, model: str) -> Iterator[str]:
    """The text of the file for `doccano` or `label-studio`, in pieces."""
    # Both tools refuse an empty text.
    kept = (line for line in lines if line.record["text"].strip())
    ordered = sorted(kept, key=lambda line: line.confidence)
    records = [_record(line.record) for line in ordered]
    report_losses(records, tool)
    if tool == "doccano":
        return json_lines(map(to_doccano, records), tool)
    return json_lines((_task(*pair, model) for pair in zip(ordered, records, strict=True)), tool)


def _record(value: dict[str, Any]) -> Record:
    spans = tuple(Entity(span["start"], span["end"], span["label"]) for span in value["spans"])
    return Record(value["text"], spans, parse_id(value["id"]), extra=other_keys(value, OWN_KEYS))


def _task(line: TaggedLine, record: Record, model: str) -> dict[str, Any]:
    scores = [span["score"] for span in line.record["spans"]]
    task = to_label_studio(record, None if None in scores else scores, model=model)
    task["predictions"][0]["score"] = line.confidence
    return task
