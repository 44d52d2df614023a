"""Annotated files in and out. spaCy is imported only where Docs are made or read."""

from ..core.doc_records import to_record
from ..files.findings import Finding
from ..files.streaming import Line, read_lines
from ..files.text import read_text
from .checks.checking import CheckResult, check_corpus
from .docs import guess_language, to_docs
from .formats.aishell import parse_brackets
from .formats.doccano import to_doccano
from .formats.json_records import parse_record
from .formats.label_studio import to_label_studio
from .reading import FORMATS, read_corpus
from .splitting import split_corpus
from .writing import OUTPUT_FORMATS, write_corpus

__all__ = [
    "FORMATS",
    "OUTPUT_FORMATS",
    "CheckResult",
    "Finding",
    "Line",
    "check_corpus",
    "guess_language",
    "parse_brackets",
    "parse_record",
    "read_corpus",
    "read_lines",
    "read_text",
    "split_corpus",
    "to_doccano",
    "to_docs",
    "to_label_studio",
    "to_record",
    "write_corpus",
]
