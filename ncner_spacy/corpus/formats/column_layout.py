"""The layout of a column file: its separator, its header, and the columns of token and tag."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import multimode

from .tag_schemes import OUTSIDE, parse_tag

#: The line that names the next sentence: `# sent_id = 7`, or `WID:7` as in CMNER.
HEADING = re.compile(r"(?:# ?sent_id = |[a-z_]*id[:=] ?)([\w./:-]+)[ \t,;|]*", re.IGNORECASE)
#: Lines such as `# sent_id = 0` and `-DOCSTART- -X- O O`, which can look like rows.
METADATA = re.compile(r"# ?[\w.]+( id)? = |-DOCSTART-", re.IGNORECASE)

_SEPARATORS = ("\t", ",", ";", "|", " ", "\u3000", "，")
_SPACES = re.compile("[ \t]+")
_SAMPLE_LINES = 1000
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
    #: How many fields most rows have.
    width: int = 2

    def split(self, line: str) -> list[str]:
        """The line's fields. A token that is a space, or the separator itself, is kept."""
        separator = self.separator
        if self.quoted and '"' in line:
            try:
                trimmed = line.rstrip(f" \t{separator}")
                return next(csv.reader([trimmed], delimiter=separator, strict=True))
            except csv.Error:
                pass  # A bare quote is a token.
        if separator == " ":
            fields = _SPACES.split(line.strip(" \t"))
            short = len(fields) < self.width and line.startswith((" ", "\t"))
            return [line[0], *fields] if short else fields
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
    sample = [line for line in sample if not METADATA.match(line) and not HEADING.fullmatch(line)]
    layouts = [Layout(s, quoted=_uses_quotes(sample, s)) for s in _SEPARATORS]
    # Numbered rows, as in Universal NER, have the tag third whatever follows it.
    places = (
        (-2, 1, 2) if 2 * sum(line[0].isdecimal() for line in sample) > len(sample) else (-2, 1)
    )
    layouts += [replace(layout, tag=tag) for tag in places for layout in layouts]
    layouts += [replace(layout, token=1, tag=0) for layout in layouts[: len(_SEPARATORS)]]
    layouts = [_with_header(layout, sample) for layout in layouts]
    best = max(layouts, key=lambda layout: _evidence(layout, sample))
    rows = [fields for fields in map(best.split, sample) if best.is_row(fields)]
    if not rows:
        return best, 0.0
    if _is_numbered(rows) and best.tag != 1:
        best = _with_header(replace(best, token=1), sample)
    return replace(best, width=min(multimode(map(len, rows)))), len(rows) / len(sample)


def other_tag_column(layout: Layout, lines: Sequence[str]) -> int | None:
    """A second column of entity tags, counted from 1. CoNLL's phrase chunks are not entities."""
    rows = [f for f in map(layout.split, lines[:_SAMPLE_LINES]) if len(f) == layout.width]
    rows = [fields for fields in rows if layout.is_row(fields)]
    for column in set(range(layout.width)) - {layout.token, layout.tag % layout.width}:
        tags = {parse_tag(fields[column].strip()) for fields in rows}
        labels = {tag.label for tag in tags if tag and tag.label}
        if None not in tags and labels and labels.isdisjoint(("NP", "VP", "PP")):
            return column + 1
    return None


def is_header(layout: Layout, line: str) -> bool:
    return _from_header(layout, line) is not None


def _evidence(layout: Layout, sample: Sequence[str]) -> float:
    """The rows that it reads. A 0 for O, which may be a number, and an empty token count less."""
    rows = [fields for fields in map(layout.split, sample) if layout.is_row(fields)]
    tags = [fields[layout.tag].strip() for fields in rows]
    empty = sum(not fields[layout.token] for fields in rows)
    entities = any(parse_tag(tag) != OUTSIDE for tag in tags)
    return len(tags) - 0.5 * tags.count("0") - 0.1 * empty + 0.01 * entities


def _uses_quotes(sample: Sequence[str], separator: str) -> bool:
    if separator in ",;":
        return True
    quoted = [line for line in sample if line.startswith('"')]
    pattern = re.compile(f'"(?:[^"]|"")+"{re.escape(separator)}')
    return separator != " " and bool(quoted) and all(map(pattern.match, quoted))


def _is_numbered(rows: Sequence[Sequence[str]]) -> bool:
    return len(rows) > 1 and all(len(fields) > 2 and fields[0].isdecimal() for fields in rows)


def _with_header(layout: Layout, sample: Sequence[str]) -> Layout:
    return next(filter(None, (_from_header(layout, line) for line in sample[:5])), layout)


def _from_header(layout: Layout, line: str) -> Layout | None:
    names = [name.strip().lower() for name in layout.split(line)]
    token = next((i for i, name in enumerate(names) if name in _TOKEN_NAMES), None)
    tag = next((i for i, name in enumerate(names) if name in _TAG_NAMES), None)
    if token is None or tag is None:
        return None
    sentence = next((i for i, name in enumerate(names) if _SENTENCE_NAME.fullmatch(name)), None)
    return replace(layout, token=token, tag=tag, sentence=sentence)
