"""Write a corpus whole, or not at all."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.records import Record
from ..files.atomic import write_together
from ..files.json_text import json_line
from .docs import check_spans
from .formats.column_writing import SCHEMES, column_lines
from .formats.docbin import docbin_bytes
from .formats.doccano import to_doccano
from .formats.jsonl import to_jsonl
from .formats.label_studio import to_label_studio
from .lost_keys import report_losses

OUTPUT_FORMATS = ("spacy", "jsonl", "doccano", "label-studio", *SCHEMES)
_ALIASES = {"docbin": "spacy", "labelstudio": "label-studio", "columns": "bio", "conll": "bio"}
_SUFFIXES = {f".{name}": name for name in ("spacy", "jsonl", *SCHEMES)}
_SUFFIXES |= {".conll": "bio", ".iob": "bio"}
_TO_JSON: dict[str, Callable[[Record], Any]] = {
    "jsonl": to_jsonl,
    "doccano": to_doccano,
    "label-studio": to_label_studio,
}


def write_corpus(
    records: Iterable[Record],
    path: str | Path,
    format: str | None = None,
    *,
    lang: str | None = None,
) -> None:
    """Write records to a file, whole or not at all. A warning says what the format cannot hold.

    format: One of `OUTPUT_FORMATS`. By default the path's suffix says which.
    lang: Chooses the tokens of a DocBin, and is guessed where it is not given.
    """
    write_files({Path(path): list(records)}, output_format(path, format), lang)


def output_format(path: str | Path, format: str | None) -> str:
    names = ", ".join(OUTPUT_FORMATS)
    if format is None:
        if Path(path).suffix.lower() not in _SUFFIXES:
            fix = f"End it in .spacy or .jsonl, or pass --to with one of {names}."
            raise InputError("the name does not say what format to write.", path, remedy=fix)
        return _SUFFIXES[Path(path).suffix.lower()]
    name = format.strip().lower().replace("_", "-")
    if _ALIASES.get(name, name) not in OUTPUT_FORMATS:
        raise InputError(
            f"{format!r} is not a format that can be written.", remedy=f"Use one of {names}."
        )
    return _ALIASES.get(name, name)


def write_files(files: Mapping[Path, Sequence[Record]], format: str, lang: str | None) -> None:
    """No file takes its place until all are written."""
    write_together({path: _encode(records, format, lang) for path, records in files.items()})
    report_losses([record for records in files.values() for record in records], format)


def _encode(records: Sequence[Record], format: str, lang: str | None) -> Iterator[bytes]:
    for record in records:
        check_spans(record)
    if format == "spacy":
        yield docbin_bytes(records, lang)
    elif format in SCHEMES:
        text = "".join(column_lines(records, format))
        # A reader takes the first U+FEFF for a byte order mark.
        yield text.encode("utf-8-sig" if text.startswith("\ufeff") else "utf-8")
    else:
        yield from (line.encode() for line in json_lines(map(_TO_JSON[format], records), format))


def json_lines(values: Iterable[Any], format: str) -> Iterator[str]:
    """The text of a JSON format, in pieces: an array for Label Studio, and otherwise JSON Lines."""
    lines = map(json_line, values)
    if format == "label-studio":
        yield "[\n" + ",\n".join(lines) + "\n]\n"
    else:
        yield from (f"{line}\n" for line in lines)
