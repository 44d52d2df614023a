"""The file that a reader takes transcripts from, and what the user said about it."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any, Literal

from ...core.errors import InputError, locate, quote
from ...core.records import Record
from ...files.findings import Source, announce, warn
from ...files.json_text import json_values
from ...files.lines import split_lines
from ...files.table_rows import Row
from ...files.tables import Table, text_table, workbook_table
from ...files.text import BAD_BYTES, KEEP_BAD_BYTES, choose_encoding, read_bytes
from ...files.workbooks import WORKBOOK_MARKS
from .field_names import KNOWN_NAMES
from .printed_values import printed_values
from .times import parse_seconds

Side = Literal["reference", "hypothesis"]

#: Bytes in a file, once it is unpacked.
MAX_BYTES = 1_000_000_000
#: Stands in the text for each byte that could not be decoded. It is a noncharacter.
BAD_BYTE = "\ufdef"

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*(?:["}]|$)|\s*\[\s*\]\s*$')


@dataclass
class TranscriptFile:
    path: Path
    in_folder: bool = False
    encoding: str | None = None
    lenient: bool = False
    punctuation: bool = True
    #: The references, where this file holds hypotheses.
    references: Sequence[Record] = ()
    #: Their `known_ids`, which are worked out once for a whole folder.
    known_ids: Set[str] = frozenset()
    #: Which side to take from a file that has both. None where the caller did not say.
    side: Side | None = None
    #: True where both sides are to come from this one file.
    both_sides: bool = False
    reference_field: str | None = None
    hypothesis_field: str | None = None
    id_fields: Sequence[str] = ()
    _warned: set[str] = field(default_factory=set)

    @property
    def text_field(self) -> str | None:
        """The key, column or tier that the user named for this side."""
        return self.hypothesis_field if self.side == "hypothesis" else self.reference_field

    @property
    def named_fields(self) -> list[str]:
        return list(filter(None, [self.reference_field, self.hypothesis_field, *self.id_fields]))

    @property
    def unpacked_path(self) -> Path:
        return self.path.with_suffix("") if self.path.suffix.lower() == ".gz" else self.path

    @property
    def suffix(self) -> str:
        """In lower case and without its dot: `jsonl` for `cuts.jsonl.gz`."""
        return self.unpacked_path.suffix.lower().removeprefix(".")

    @cached_property
    def data(self) -> bytes:
        fits = not self.path.is_file() or self.path.stat().st_size <= MAX_BYTES
        data = read_bytes(self.path) if fits else b""
        if data.startswith(b"\x1f\x8b"):
            try:
                data = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
            except (OSError, EOFError, zlib.error) as error:
                raise self.error("the gzip file is damaged.", remedy="Copy it again.") from error
        if not fits or len(data) > MAX_BYTES:
            cause = f"the file holds more than the limit of {MAX_BYTES:,} bytes."
            raise self.error(cause, remedy="Split it.")
        return data

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith(WORKBOOK_MARKS)

    @cached_property
    def _codec(self) -> str:
        return choose_encoding(self.data, self.encoding, self.path)

    @cached_property
    def text(self) -> str:
        """Under `lenient` it has no bad bytes. Otherwise each is a BAD_BYTE."""
        text = self.data.decode(self._codec, KEEP_BAD_BYTES).removeprefix("\ufeff")
        text = BAD_BYTES.sub(lambda bad: BAD_BYTE * len(bad[0]), text)
        if self.lenient and (count := text.count(BAD_BYTE)):
            bad = f"{count:,} bytes that are" if count > 1 else "1 byte that is"
            line = _line_at(text, text.index(BAD_BYTE))
            self.warn(f"left out {bad} not {self._codec}, from here on.", line)
            return text.replace(BAD_BYTE, "")
        return text

    def refuse_bad_bytes(self, text: str) -> None:
        """Raise InputError where `text`, which was taken from this file, has a bad byte."""
        if (at := text.find(BAD_BYTE)) < 0:
            return
        contexts = (text[max(at - width, 0) : at + 1] for width in (8, 2, 0))
        place = next((self.text.find(c) + len(c) for c in contexts if c in self.text), 0)
        raise self.error(
            f"the line has bytes that are not {self._codec}.",
            _line_at(self.text, place),
            remedy="Name the file's encoding with --encoding, or pass --lenient to leave them out.",
        )

    @cached_property
    def lines(self) -> list[str]:
        """Files that were joined with `cat` have a byte order mark at each seam."""
        plain = _COLOUR.sub("", self.text)  # as a terminal's output has
        return [line.strip("\ufeff").strip() for line in split_lines(plain, str(self.path))]

    def rows(self, comment: str | None = None) -> Iterator[tuple[int, str]]:
        """The lines that hold something, with their numbers."""
        for number, line in enumerate(self.lines, 1):
            if line and not (comment and line.startswith(comment)):
                yield number, line

    @cached_property
    def is_printed(self) -> bool:
        """Whether it holds values as Python's `print` shows them."""
        return bool(self._printed)

    @cached_property
    def _printed(self) -> list[tuple[int, Any]]:
        return [] if _JSON.match(self.text) else printed_values(self)

    @cached_property
    def has_values(self) -> bool:
        return self.suffix in ("json", "jsonl") or self.is_printed or bool(_JSON.match(self.text))

    @cached_property
    def values(self) -> list[tuple[int, Any]]:
        """Each JSON or printed value with its line. An outermost list counts as its items."""
        if self.is_printed or not self.text.strip():
            return self._printed
        source = Source(str(self.path), has_options=False)
        values = list(json_values(self.text, source))
        announce(source.findings)
        return values

    @property
    def first(self) -> Any:
        """The first value, by which a format is told, or None."""
        return self.values[0][1] if self.has_values and self.values else None

    def document(self) -> Any:
        """The one value of a format that has a file for each recording."""
        if len(self.values) > 1:
            remedy = "Put each in a file of its own, named after its recording, in one folder."
            raise self.error("a second result starts here.", self.values[1][0], remedy=remedy)
        return self.values[0][1] if self.values else None

    @cached_property
    def table(self) -> tuple[Table, list[Row]]:
        names = [*KNOWN_NAMES, *self.named_fields]
        if self.is_workbook:
            table = workbook_table(self.data, self.path, names)
        else:
            table = text_table(split_lines(self.text, str(self.path)), self.path, names)
        return table, list(table.rows)

    def seconds(self, value: Any, line: int | None = None, per_second: float = 1) -> float | None:
        """A time in seconds, or None for no value. Plain numbers count `per_second` to a second."""
        try:
            return parse_seconds(value, per_second)
        except (ValueError, TypeError, OverflowError):
            remedy = "Fix it, or check --format."
            raise self.error(f"{quote(value)} is not a time.", line, remedy=remedy) from None

    def error(self, cause: str, line: int | None = None, *, remedy: str = "") -> InputError:
        return InputError(cause, self.path, line, remedy=remedy)

    def warn(self, cause: str, line: int | None = None) -> None:
        """Each thing is said once, also where both sides are read from the file."""
        if (message := locate(cause, self.path, line)) not in self._warned:
            self._warned.add(message)
            warn(message)


def _line_at(text: str, place: int) -> int:
    return len(split_lines(text[:place]))
