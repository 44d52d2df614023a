"""What is in a corpus, and what is wrong with it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...core.doc_records import as_record
from ...core.errors import InputError
from ...core.records import Record
from ...files.findings import Finding
from ..docs import check_spans
from ..reading import Corpus, load_corpus
from . import span_checks, text_checks
from .contents import CorpusCounts, count_corpus

if TYPE_CHECKING:
    from spacy.tokens import Doc

_CHECKS = (
    span_checks.edge_spaces,
    span_checks.overlaps,
    span_checks.label_conflicts,
    span_checks.label_spellings,
    text_checks.unusable_texts,
    text_checks.duplicates,
)


@dataclass(frozen=True)
class CheckResult:
    """What `check_corpus` returns: each corpus's counts, and the findings about all of them."""

    corpora: list[CorpusCounts]
    #: Errors first.
    findings: list[Finding]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "warning"]

    def to_dict(self) -> dict[str, Any]:
        """What `ncner check --json` prints."""
        kinds = dict(Counter(finding.kind for finding in self.findings))
        counts = {"errors": len(self.errors), "warnings": len(self.warnings), "kinds": kinds}
        return counts | asdict(self)


def check_corpus(
    *corpora: "str | Path | Iterable[Doc | Record]",
    max_width: int | None = None,
    delimiters: str = "",
    format: str | None = None,
    encoding: str | None = None,
    lenient: bool = False,
    offsets: str | None = None,
    unmarked: str | None = None,
) -> CheckResult:
    """Count what corpora hold, and find what is wrong with them.

    corpora: Paths, Docs or records. Give the training split first, and the others after it.
    max_width, delimiters: Narrow the finder's reach, so that more entities are out of it.
    The other options are `read_corpus`'s.
    Returns a CheckResult. A file that cannot be read is a finding in it, and raises nothing.
    """
    options = {
        "format": format,
        "encoding": encoding,
        "lenient": lenient,
        "offsets": offsets,
        "unmarked": unmarked,
    }
    counts, findings, splits = [], [], []
    for number, given in enumerate(corpora, 1):
        if isinstance(given, str | Path):
            name, corpus = str(given), _load(given, options)
        else:
            name = f"corpus {number}"
            corpus = Corpus(list(_records(given, name)), [], [])
        counts.append(count_corpus(corpus.records, name, corpus.formats))
        findings += [*corpus.findings, *_no_entities(counts[-1])]
        findings += span_checks.out_of_reach(corpus.records, max_width, delimiters)
        findings += [finding for check in _CHECKS for finding in check(corpus.records)]
        splits.append(corpus.records)
    findings += _compare(splits)
    return CheckResult(counts, sorted(findings, key=lambda finding: finding.severity != "error"))


def _load(path: str | Path, options: dict[str, Any]) -> Corpus:
    try:
        return load_corpus(path, **options)
    except InputError as error:
        if error.path is None:  # a bad option, not a bad file
            raise
        remedy = error.remedy or "Check the file."
        finding = Finding("error", "unreadable", error.cause, remedy, str(error.path), error.line)
        return Corpus([], [finding], [])


def _records(items: "Iterable[Doc | Record]", name: str) -> Iterator[Record]:
    for number, item in enumerate(items, 1):
        record = as_record(item)
        record = record if record.path else replace(record, path=name, line=number)
        check_spans(record)
        yield record


def _no_entities(counts: CorpusCounts) -> Iterator[Finding]:
    if counts.annotated and not counts.entities:
        cause, remedy = "no text has an entity.", "Check that the export includes the labels."
        yield Finding("warning", "no-entities", cause, remedy, counts.name)


def _compare(splits: Sequence[Sequence[Record]]) -> Iterator[Finding]:
    if len(splits) > 1:
        yield from text_checks.shared_texts(splits)
    for other in splits[1:]:
        yield from text_checks.unseen_labels(splits[0], other)
