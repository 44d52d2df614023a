"""Column files: a token and its tag on each line, and a blank line after each sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ...core.errors import InputError, quote
from ...core.han import HAN_CHAR
from ...core.records import Entity, Record
from ...files.findings import Source
from ..tokens import choose_spacing, find_tokens, join_tokens
from .column_layout import HEADING, METADATA, Layout, infer_layout, is_header, other_tag_column
from .tag_schemes import OUTSIDE, Tag, decode_tags, infer_scheme, parse_tag

_POSITIONED = re.compile(r"(\ufffd+|.)\d+", re.DOTALL)
_TITLE_LINES = 5
_TEXT_COMMENT = re.compile(r"# ?text = (.*)")
_CLAUSE_MARK = re.compile(r"\w[，。！？；,!?;]\w")
#: A token with this many Chinese characters is no word.
_CLAUSE_LENGTH = 6


@dataclass
class _Sentence:
    words: list[str] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    #: What the lines above the sentence give as its id and its text.
    id: str | None = None
    text: str | None = None


def read_columns(lines: Sequence[str], source: Source) -> Iterator[Record]:
    layout, share = infer_layout(lines)
    if not share:
        raise InputError(
            "no line is a token and a tag such as O or B-PER.",
            source.path,
            remedy="Check --format.",
        )
    if other := other_tag_column(layout, lines):
        cause = f"column {other} holds entity tags too, and is not read."
        remedy = f"If it is the right one, remove column {layout.tag % layout.width + 1}."
        source.warn("unread-column", cause, remedy, 1)
    sentences = [s for s in _sentences(lines, layout, source) if s.words]
    _strip_positions(sentences)
    _check_sentence_breaks(sentences, source)
    _check_token_lengths(sentences, source)
    scheme = infer_scheme(s.tags for s in sentences)
    spacing = choose_spacing([s.words for s in sentences])
    for sentence in sentences:
        runs = decode_tags(sentence.tags, sentence.lines, scheme, source)
        tokens = find_tokens(sentence.words, sentence.text) if sentence.text else None
        if sentence.text and tokens:
            text = sentence.text
            spans = [Entity(tokens[i][0], tokens[j - 1][1], label) for i, j, label in runs]
        elif spacing == "none":
            text, tokens, spans = "".join(sentence.words), None, [Entity(*run) for run in runs]
        else:
            text, tokens = join_tokens(sentence.words, spacing)
            spans = [Entity(tokens[i][0], tokens[j - 1][1], label) for i, j, label in runs]
        yield Record(text, tuple(spans), sentence.id, tokens, source.path, sentence.lines[0])


def _sentences(lines: Sequence[str], layout: Layout, source: Source) -> Iterator[_Sentence]:
    sentence, key, titles = _Sentence(), "", _TITLE_LINES
    rows = [row for line in lines[:200] if (row := _parse_row(line, layout))]
    by_character = all(len(word) == 1 for word, _, _ in rows)
    # A corpus by character repeats a few thousand distinct lines.
    known: dict[str, tuple[str, Tag, str] | None] = {}
    for number, line in enumerate(lines, 1):
        if line not in known:
            known[line] = _parse_row(line, layout)
        row = known[line]
        if row is None:
            if layout.is_blank(line) or line.upper().startswith("-DOCSTART-"):
                yield sentence
                sentence = _Sentence()
                continue
            if not sentence.words and (heading := HEADING.fullmatch(line)):
                sentence.id = heading[1]
                continue
            if not sentence.words and (comment := _TEXT_COMMENT.fullmatch(line)):
                sentence.text = comment[1].strip(" \t")
                continue
            if is_header(layout, line) or _is_comment(line, layout, sentence):
                continue
            if titles and not _is_damaged_row(line, layout):
                titles -= 1
                remedy = "It is left out as a title. If it is data, give it a tag."
                source.warn("title", f"{quote(line)} has no tag.", remedy, number)
                continue
            if by_character and not sentence.words and not _is_damaged_row(line, layout):
                cause = f"{quote(line)} stands above a sentence, and is not a token and a tag."
                source.fault("malformed", cause, "Start it with #", "leave it out", number)
                continue
            row = _repair_row(line, layout, number, source)
        word, tag, new_key = row
        if new_key and new_key != key:
            yield sentence
            sentence, key = _Sentence(), new_key
        titles = 0
        sentence.words.append(word)
        sentence.tags.append(tag)
        sentence.lines.append(number)
    yield sentence


def _parse_row(line: str, layout: Layout) -> tuple[str, Tag, str] | None:
    """The token, the tag and the sentence's number."""
    line = line.removeprefix("\ufeff") if line[1:2] not in (layout.separator, "") else line
    if not line or METADATA.match(line):
        return None
    fields = layout.split(line)
    if not layout.is_row(fields):
        # Editors turn a tab into spaces, and the other way round, on the lines that they touch.
        loose = layout.separator == "\t" and "\t" not in line.rstrip()
        return _parse_row(line, replace(layout, separator=" ")) if loose else None
    if layout.width == 2 < len(fields) and layout.tag != 0 and any(map(str.strip, fields[1:-1])):
        return None
    word = fields[layout.token]
    key = "" if layout.sentence is None else fields[layout.sentence].strip()
    # A token that is missing was a space until an editor trimmed it.
    return word.strip(" ") or " ", parse_tag(fields[layout.tag].strip()) or OUTSIDE, key


def _is_comment(line: str, layout: Layout, sentence: _Sentence) -> bool:
    if not line.startswith("#") or (layout.separator != " " and line[1:2] == layout.separator):
        return False
    return not sentence.words or len(line.split()) > 2


def _is_damaged_row(line: str, layout: Layout) -> bool:
    fields = layout.split(line)
    return layout.is_row(fields) or (len(fields[0]) == 1 and len(fields) <= 2)


def _repair_row(line: str, layout: Layout, number: int, source: Source) -> tuple[str, Tag, str]:
    fields = layout.split(line)
    if len(fields) == 1 and fields[0] != "0" and (tag := parse_tag(fields[0])):
        cause = f"the tag {tag} has no token."
        source.fault("malformed", cause, "Put the token back", "read it as a space", number)
        return " ", tag, ""
    if layout.is_row(fields) and (tag := parse_tag(fields[-1].strip())):
        cause = f"{quote(line)} has {len(fields)} fields, and the other rows have 2."
        repair = "read all but the tag as its token"
        source.fault("malformed", cause, "Give each token a line", repair, number)
        return layout.separator.join(fields[:-1]), tag, ""
    cause = f"{quote(line)} is not a token and a tag such as O, B-PER or I-PER."
    source.fault("malformed", cause, "Fix the line", "read its token as O", number)
    return fields[min(layout.token, len(fields) - 1)] or " ", OUTSIDE, ""


def _strip_positions(sentences: Sequence[_Sentence]) -> None:
    """Weibo writes each character's place in its word after it: 口0 腔1."""
    words = {word for sentence in sentences for word in sentence.words}
    matches = {word: match[1] for word in words if (match := _POSITIONED.fullmatch(word))}
    if len(matches) == len(words) and not all(word.isascii() for word in words):
        for sentence in sentences:
            sentence.words = [matches[word] for word in sentence.words]


def _check_token_lengths(sentences: Sequence[_Sentence], source: Source) -> None:
    """A tool that cuts at spaces makes one token of a Chinese sentence, and tags all of it."""
    mostly_single = 2 * sum(len(sentence.words) == 1 for sentence in sentences) > len(sentences)
    long = [
        (word, line)
        for sentence in sentences
        for word, line in zip(sentence.words, sentence.lines, strict=True)
        if len(word) >= _CLAUSE_LENGTH and len(HAN_CHAR.findall(word)) >= _CLAUSE_LENGTH
        if mostly_single or _CLAUSE_MARK.search(word)
    ]
    if long:
        word, line = long[0]
        cause = (
            f"{len(long):,} whole sentences are single tokens, such as {quote(word)}, "
            "so their tags cannot say where a name starts and ends."
        )
        remedy = "Export offsets instead, such as Label Studio's JSON, or a character on each line."
        source.warn("sentence-as-token", cause, remedy, line)


def _check_sentence_breaks(sentences: Sequence[_Sentence], source: Source) -> None:
    if len(sentences) > 3 and all(len(sentence.words) == 1 for sentence in sentences):
        cause = "every sentence is one token long, since an empty line follows each row."
        remedy = "Keep empty lines between sentences only."
        source.warn("sentence-breaks", cause, remedy, sentences[0].lines[0] + 1)
