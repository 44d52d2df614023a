"""Annotated files in and out. spaCy is imported only where Docs are made or read."""

from .aishell import parse_brackets
from .checking import CheckResult, check_corpus
from .decoding import read_text
from .doccano import to_doccano
from .docs import guess_language, to_docs, to_record
from .findings import Finding
from .json_records import parse_record
from .label_studio import to_label_studio
from .reading import FORMATS, read_corpus
from .splitting import split_corpus
from .streaming import Line, read_lines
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
