"""Read a corpus in any format, from a file or from a folder of files."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..core.errors import InputError
from ..core.records import Record
from ..files.findings import Finding, Source, announce
from ..files.folders import sibling
from ..files.lines import split_lines
from ..files.text import decode, read_bytes
from .formats.aishell import read_aishell
from .formats.brat import read_brat
from .formats.columns import read_columns
from .formats.detection import detect_format
from .formats.docbin import read_docbin
from .formats.json_records import JSON_READERS, read_json
from .formats.msra import read_msra
from .formats.offsets import OFFSET_UNITS

_LINE_READERS = {"columns": read_columns, "msra": read_msra, "aishell-ner": read_aishell}
FORMATS = tuple(sorted([*JSON_READERS, *_LINE_READERS, "brat", "spacy"]))
_ALIASES = {"docbin": "spacy", "aishell": "aishell-ner", "labelstudio": "label-studio"}
_ALIASES |= dict.fromkeys(("conll", "bio", "iob", "iob1", "bmes", "bioes", "biluo"), "columns")
_ZLIB_HEADS = (b"\x78\x9c", b"\x78\xda", b"\x78\x01")


@dataclass(frozen=True)
class Corpus:
    """Everything that could be read, and all that was wrong with the rest."""

    records: list[Record]
    findings: list[Finding]
    formats: list[str]


def read_corpus(
    path: str | Path,
    *,
    format: str | None = None,
    encoding: str | None = None,
    lenient: bool = False,
    offsets: str | None = None,
) -> list[Record]:
    """The records of a file, or of the files in a folder.

    `format` and `encoding` overrule what is detected. `offsets` is `code-points` or `utf-16`.
    A fault raises InputError, unless `lenient` lets it be repaired. Each repair is an InputWarning.
    """
    corpus = load_corpus(path, format=format, encoding=encoding, lenient=lenient, offsets=offsets)
    announce(corpus.findings)
    return corpus.records


def load_corpus(
    path: str | Path,
    *,
    format: str | None = None,
    encoding: str | None = None,
    lenient: bool = False,
    offsets: str | None = None,
) -> Corpus:
    """Like `read_corpus`, but it returns the findings, and raises only where it cannot go on."""
    name = format and format_name(format)
    if name and name not in FORMATS:
        raise InputError(
            f"{format!r} is not a corpus format.", remedy=f"Use one of {', '.join(FORMATS)}."
        )
    if offsets is not None and offsets not in OFFSET_UNITS:
        raise InputError(
            f"{offsets!r} is not a unit of offsets.", remedy="Use code-points or utf-16."
        )
    options = Source(str(path), encoding, lenient, offsets)
    records: list[Record] = []
    findings: list[Finding] = []
    formats = []
    for file in corpus_files(Path(path), name):
        source = replace(options, path=str(file), findings=[])
        found, read = _read_file(file, name, source)
        formats.append(found)
        records += read
        findings += sorted(source.findings, key=lambda finding: finding.line or 0)
    if not records and not any(finding.severity == "error" for finding in findings):
        why = f" The first finding: {findings[0]}" if findings else ""
        remedy = "" if findings else "Name a file with texts."
        raise InputError(f"there are no records to read.{why}", path, remedy=remedy)
    return Corpus(records, findings, list(dict.fromkeys(formats)))


def format_name(format: str) -> str:
    name = format.strip().lower().replace("_", "-")
    return _ALIASES.get(name, name)


def corpus_files(path: Path, format: str | None = None) -> Iterator[Path]:
    """The files that hold the annotation: brat's .ann stands for its pair."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if _is_data(file, path))
        annotations = [file for file in files if file.suffix.lower() == ".ann"]
        for file in files:
            paired = file.suffix.lower() == ".txt" and sibling(file, ".ann")
            if not paired and not (annotations and file.suffix == ".conf"):
                yield file
    elif path.suffix.lower() == ".txt" and format in (None, "brat"):
        yield sibling(path, ".ann") or path
    else:
        yield path


def _is_data(file: Path, folder: Path) -> bool:
    hidden = any(part.startswith((".", "__")) for part in file.relative_to(folder).parts)
    about = file.stem.upper() in ("README", "LICENSE", "LICENCE") or file.name == "Thumbs.db"
    return file.is_file() and not hidden and not about


def _read_file(path: Path, format: str | None, source: Source) -> tuple[str, list[Record]]:
    data = read_bytes(path)
    suffix = path.suffix.lower()
    if format == "spacy" or (not format and (suffix == ".spacy" or data.startswith(_ZLIB_HEADS))):
        return "spacy", list(read_docbin(data, source))
    text = decode(data, source.encoding, path)
    name = format or ("brat" if suffix == ".ann" else detect_format(text, source.path))
    if name == "brat":
        return name, list(read_brat(path, text, source))
    if name in _LINE_READERS:
        return name, list(_LINE_READERS[name](split_lines(text, source.path), source))
    return read_json(text, source, format)
