"""Read a corpus in any format, from a file or from a folder of files."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..core.errors import InputError
from ..core.records import Record
from ..files.findings import Finding, Source, announce
from ..files.folders import files_under, sibling
from ..files.lines import split_lines
from ..files.text import decode, read_bytes
from .formats.aishell import read_aishell
from .formats.answers import UNMARKED, merge_answers, settle_unmarked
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
    unmarked: str | None = None,
) -> list[Record]:
    """Return the records of a file, or of the files in a folder.

    format, encoding: Overrule what is detected. `FORMATS` has the formats' names.
    lenient: Repair faults, each with an InputWarning. Otherwise the first raises InputError.
    offsets: What the file's offsets count, `code-points` or `utf-16`.
    unmarked: Whether a text with no entities is a `negative` example, or one to `skip` as not
        annotated. By default it is negative, with a warning where no one may have looked at it.
    """
    corpus = load_corpus(
        path, format=format, encoding=encoding, lenient=lenient, offsets=offsets, unmarked=unmarked
    )
    announce(corpus.findings)
    return corpus.records


def load_corpus(
    path: str | Path,
    *,
    format: str | None = None,
    encoding: str | None = None,
    lenient: bool = False,
    offsets: str | None = None,
    unmarked: str | None = None,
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
    if unmarked is not None and unmarked not in UNMARKED:
        raise InputError(f"--unmarked cannot be {unmarked!r}.", remedy="Use negative or skip.")
    whole = Source(str(path), encoding, lenient, offsets, unmarked=unmarked)
    records: list[Record] = []
    findings = whole.findings
    formats: list[str] = []
    doubtful: set[str | None] = set()
    exports: list[str | int | None] = []
    for file in _corpus_files(Path(path), name, findings):
        source = replace(whole, path=str(file), findings=[])
        found, read = _read_file(file, name, source)
        formats.append(found)
        records += read
        findings += sorted(source.findings, key=lambda finding: finding.line or 0)
        if source.hides_untouched:
            doubtful.add(source.path)
        # doccano exports a file for each member of a project, each with every text.
        is_export = found == "doccano" and source.hides_untouched
        exports += [
            (record.id or index) if is_export else None for index, record in enumerate(read)
        ]
    if formats.count("doccano") > 1:
        records = merge_answers(records, exports, replace(whole, hides_untouched=True))
    records = settle_unmarked(records, doubtful, whole)
    if not records and not any(finding.severity == "error" for finding in findings):
        why = f" The first finding: {findings[0]}" if findings else ""
        remedy = "" if findings else "Name a file with texts."
        raise InputError(f"there are no records to read.{why}", path, remedy=remedy)
    return Corpus(records, findings, list(dict.fromkeys(formats)))


def format_name(format: str) -> str:
    name = format.strip().lower().replace("_", "-")
    return _ALIASES.get(name, name)


def _corpus_files(path: Path, format: str | None, findings: list[Finding]) -> Iterator[Path]:
    """The files that hold the annotation: brat's .ann stands for its pair."""

    def skipped(where: Path, cause: str, remedy: str) -> None:
        findings.append(Finding("warning", "unread-file", cause, remedy, str(where)))

    if path.is_dir():
        files = list(filter(_is_data, files_under(path, skipped)))
        annotations = [file for file in files if file.suffix.lower() == ".ann"]
        for file in files:
            paired = file.suffix.lower() == ".txt" and sibling(file, ".ann")
            if not paired and not (annotations and file.suffix == ".conf"):
                yield file
    elif path.suffix.lower() == ".txt" and format in (None, "brat"):
        yield sibling(path, ".ann") or path
    else:
        yield path


def _is_data(file: Path) -> bool:
    return file.stem.upper() not in ("README", "LICENSE", "LICENCE") and file.name != "Thumbs.db"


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
