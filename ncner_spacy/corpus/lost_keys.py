"""Say which of the records' other keys a format cannot hold."""

from collections.abc import Iterable, Sequence

from ..core.errors import first_few, quote
from ..core.records import Record
from ..files.findings import warn
from .formats.doccano import UNIT_KEY, doccano_extra
from .formats.drafts import other_keys
from .formats.jsonl import OWN_KEYS

_KEYS_SHOWN = 8


def report_losses(records: Sequence[Record], format: str) -> None:
    if format == "spacy":
        return
    keys = [record.extra.keys() - _kept_keys(record, format) - {UNIT_KEY} for record in records]
    span_keys = [
        extra.keys() - {"text"}  # The offsets say as much.
        for record in (() if format == "jsonl" else records)
        for extra in record.span_extra.values()
    ]
    lost = [
        f"the keys {_listed(found)} of {count:,} {kind}"
        for kind, found in (("records", keys), ("spans", span_keys))
        if (count := sum(map(bool, found)))
    ]
    if partial := sum(bool(record.unknown) for record in records):
        lost.append(f"the missing tags of {partial:,} texts, which become O")
    if lost:
        better = ".spacy" if partial or format == "jsonl" else ".jsonl"
        warn(f"A {format} file cannot hold {', or '.join(lost)}. Write {better} to keep them.")


def _kept_keys(record: Record, format: str) -> Iterable[str]:
    if format == "doccano":
        return doccano_extra(record)
    taken = {"jsonl": OWN_KEYS, "label-studio": ("id", "text")}
    return other_keys(dict(record.extra), taken[format]) if format in taken else ()


def _listed(found: Iterable[Iterable[str]]) -> str:
    keys = sorted({key for keys in found for key in keys})
    return first_few(list(map(quote, keys)), _KEYS_SHOWN)
