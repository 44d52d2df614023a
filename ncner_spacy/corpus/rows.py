"""The layout of a column file: its separator, its header, and the columns of token and tag."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .tags import OUTSIDE, parse_tag

_SEPARATORS = ("\t", " ", ",", ";", "|", "\u3000", "，")
_SPACES = re.compile("[ \t]+")
_SAMPLE_LINES = 2000
_TOKEN_NAMES = {"token", "tokens", "word", "words", "char", "character", "form", "text", "字", "词"}
_TAG_NAMES = {"tag", "tags", "label", "labels", "ner", "ner_tag", "ner_tags", "标签"}
_SENTENCE_NAME = re.compile(r"sent(ence)?[ _]?(#|id|idx|no)?")


@dataclass(frozen=True)
class Layout:
    separator: str
    token: int = 0
    tag: int = -1
    #: The column that numbers sentences, in a table that has no blank lines between them.
    sentence: int | None = None
    #: Whether the fields follow CSV's rules for quotes.
    quoted: bool = False

    def split(self, line: str) -> list[str]:
        """The line's fields. A token that is a space, or the separator itself, is kept."""
        separator = self.separator
        if self.quoted and '"' in line:
            try:
                return next(csv.reader([line], delimiter=separator, strict=True))
            except csv.Error:
                pass  # A bare quote is a token.
        if separator == " ":
            fields = _SPACES.split(line.strip(" \t"))
            return [line[0], *fields] if len(fields) == 1 and line[0] in " \t" else fields
        fields = line.rstrip(f" \t{separator}").split(separator)
        if len(fields) > 2 and not fields[0] and not fields[1]:
            return [separator, *fields[2:]]
        return fields

    def is_blank(self, line: str) -> bool:
        return not line.replace(self.separator, "").strip() or (self.quoted and line == '""')

    def is_row(self, fields: Sequence[str]) -> bool:
        enough = len(fields) > max(1, self.token, self.tag, -self.tag, self.sentence or 0)
        return enough and parse_tag(fields[self.tag].strip()) is not None


def infer_layout(lines: Sequence[str]) -> tuple[Layout, float]:
    """The layout that reads the most of the first lines, and the share of them that it reads."""
    sample = [line for line in lines[:_SAMPLE_LINES] if line.strip(" \t,;|")]
    layouts = [Layout(s, quoted=_uses_quotes(sample, s)) for s in _SEPARATORS]
    layouts += [replace(layout, tag=tag) for tag in (-2, 1) for layout in layouts]
    best = max(layouts, key=lambda layout: _evidence(layout, sample))
    rows = [fields for fields in map(best.split, sample) if best.is_row(fields)]
    if _is_numbered(rows):
        best = replace(best, token=1)
    for line in sample[:5]:
        best = _from_header(best, line) or best
    return best, len(rows) / len(sample) if sample else 0.0


def is_header(layout: Layout, line: str) -> bool:
    return _from_header(layout, line) is not None


def _evidence(layout: Layout, sample: Sequence[str]) -> float:
    """A 0 for O counts for less than a real tag, since it may be a column of numbers."""
    tags = [f[layout.tag].strip() for f in map(layout.split, sample) if layout.is_row(f)]
    return len(tags) - 0.5 * tags.count("0") + 1e-6 * any(parse_tag(t) != OUTSIDE for t in tags)


def _uses_quotes(sample: Sequence[str], separator: str) -> bool:
    if separator in ",;":
        return True
    quoted = [line for line in sample if line.startswith('"')]
    pattern = re.compile(f'"(?:[^"]|"")+"{re.escape(separator)}')
    return separator != " " and bool(quoted) and all(map(pattern.match, quoted))


def _is_numbered(rows: Sequence[Sequence[str]]) -> bool:
    return len(rows) > 1 and all(len(fields) > 2 and fields[0].isdecimal() for fields in rows)


def _from_header(layout: Layout, line: str) -> Layout | None:
    names = [name.strip().lower() for name in layout.split(line)]
    token = next((i for i, name in enumerate(names) if name in _TOKEN_NAMES), None)
    tag = next((i for i, name in enumerate(names) if name in _TAG_NAMES), None)
    if token is None or tag is None:
        return None
    sentence = next((i for i, name in enumerate(names) if _SENTENCE_NAME.fullmatch(name)), None)
    return replace(layout, token=token, tag=tag, sentence=sentence)
