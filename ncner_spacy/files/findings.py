"""What a reader has to say about a file."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..core.errors import InputError, InputWarning, locate, quote
from ..core.records import Record

Severity = Literal["error", "warning"]

_WARNINGS_OF_A_KIND = 20


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with a corpus, or looks wrong."""

    severity: Severity
    #: A name that stays the same between releases, such as `illegal-tag`.
    kind: str
    cause: str
    remedy: str
    path: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return locate(f"{self.cause} {self.remedy}", self.path, self.line)


@dataclass
class Source:
    """The file being read, how to read it, and the findings so far."""

    path: str | None = None
    encoding: str | None = None
    lenient: bool = False
    offsets: str | None = None
    findings: list[Finding] = field(default_factory=list)
    #: The id of the record being read, where a line number alone would not find it.
    record: str | None = None
    #: False under a command that has no --lenient, no --offsets and no corpus formats.
    has_options: bool = True
    #: What a text with no entities is: `negative`, `skip`, or None where the user has not said.
    unmarked: str | None = None
    #: Set by a reader whose format writes an untouched text like one that has no entities.
    hides_untouched: bool = False
    #: The key under which this file keeps its texts, where its format leaves that open.
    text_field: str | None = None

    def advise(self, option: str) -> str:
        """How the user can give one of those options, as the start of a clause."""
        return f"pass {option}" if self.has_options else f"run `ncner convert {option}`"

    def warn(self, kind: str, cause: str, remedy: str, line: int | None = None) -> None:
        self._note("warning", kind, cause, remedy, line)

    def fault(self, kind: str, cause: str, fix: str, repair: str, line: int | None) -> None:
        """Note an error that the reader gets past with `repair`, so that all are found at once."""
        if self.lenient:
            self.warn(kind, f"{cause} Repair: {repair}.", f"{fix}.", line)
        else:
            remedy = f"{fix}, or {self.advise('--lenient')} to {repair}."
            self._note("error", kind, cause, remedy, line)

    def _note(self, severity: Severity, kind: str, cause: str, fix: str, line: int | None) -> None:
        cause = _in_record(self.record, cause)
        self.findings.append(Finding(severity, kind, cause, fix, self.path, line))


class Malformed(Exception):
    """A line or a record that cannot be read. Whoever catches it knows the file and the line."""

    def __init__(self, cause: str, fix: str = "Fix the record") -> None:
        super().__init__(f"{cause} {fix}.")
        self.cause = cause
        self.fix = fix

    def error(self, path: str | Path | None, line: int | None) -> InputError:
        """The same fault, for a reader that cannot go on past it."""
        return InputError(self.cause, path, line, remedy=f"{self.fix}.")

    def report(self, source: Source, line: int | None) -> None:
        source.fault("malformed", self.cause, self.fix, "leave it out", line)


def warning_at(record: Record, kind: str, cause: str, remedy: str) -> Finding:
    return Finding("warning", kind, _in_record(record.id, cause), remedy, record.path, record.line)


def _in_record(name: str | None, cause: str) -> str:
    return cause if name is None else f"in record {quote(name)}, {cause}"


def place(record: Record, seen_from: Record | None = None) -> str:
    """Where a record is, without the file's name where that goes without saying."""
    same_file = seen_from is not None and seen_from.path == record.path
    if same_file and seen_from is not None and seen_from.line == record.line and record.id:
        return f"record {quote(record.id)}"
    return f"line {record.line}" if same_file else f"{record.path}, line {record.line}"


def announce(findings: Iterable[Finding]) -> None:
    """Raise the first error. Where there is none, give the warnings."""
    by_kind: dict[str, list[Finding]] = {}
    errors = []
    for finding in findings:
        by_kind.setdefault(finding.kind, []).append(finding)
        if finding.severity == "error":
            errors.append(finding)
    if errors:
        first = errors[0]
        more = f" `ncner check` lists all {len(errors):,} errors." if len(errors) > 1 else ""
        raise InputError(first.cause, first.path, first.line, remedy=f"{first.remedy}{more}")
    for kind, group in by_kind.items():
        for finding in group[:_WARNINGS_OF_A_KIND]:
            warn(str(finding))
        if rest := group[_WARNINGS_OF_A_KIND:]:
            cause = f"{len(rest):,} more warnings of the kind {kind}."
            warn(locate(f"{cause} `ncner check --all` lists them.", rest[0].path))


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)
