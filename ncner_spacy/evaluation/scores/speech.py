"""Written text as a recogniser would give it: lower case, and no punctuation."""

import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from ...core.errors import InputWarning, locate
from ...core.records import Entity, Record

#: Unicode calls these punctuation, but a speaker says them.
_SPOKEN = "%％‰&＆@"

#: Marks that are part of a word or a number: don't, a split-off 's, 3.5, 1,500 and 10:30.
_INSIDE_WORD = re.compile(
    r"(?<=[a-z])['’](?=[a-z])|['’](?=(?:s|m|d|ll|re|ve)\b(?!['’]))|(?<=\d)[.．,:](?=\d)",
    re.IGNORECASE,
)

#: The dot of U.S. joins its letters, where any other mark between two words parts them.
_INITIAL_DOT = re.compile(r"(?<=\b[a-z])\.(?=[a-z]\b)", re.IGNORECASE)


def strip_writing(records: Sequence[Record]) -> list[Record]:
    """Strip case and punctuation, and move entities and tokens to their new offsets."""
    spoken = [_strip_record(record) for record in records]
    losses = [
        (old, len(old.spans or ()) - len(new.spans or ()))
        for old, new in zip(records, spoken, strict=True)
    ]
    if lost := sum(count for _, count in losses):
        first = next(record for record, count in losses if count)
        cause = f"without punctuation, {lost:,} entities are empty or repeat another. Not counted."
        warnings.warn(locate(cause, first.path, first.line), InputWarning, stacklevel=2)
    return spoken


def _strip_record(record: Record) -> Record:
    pieces = _squeeze_spaces(list(_spoken_pieces(record.text)))
    text = "".join(pieces)
    offsets = [0, *accumulate(map(len, pieces))]

    def words(start: int, end: int) -> list[tuple[int, int]]:
        found = re.compile(r"\S+").finditer(text, offsets[start], offsets[end])
        return [word.span() for word in found]

    spans = dict.fromkeys(
        Entity(inside[0][0], inside[-1][1], label)
        for start, end, label in record.spans or ()
        if (inside := words(start, end))
    )
    tokens = record.tokens and tuple(word for token in record.tokens for word in words(*token))
    unknown = tuple((offsets[start], offsets[end]) for start, end in record.unknown)
    return replace(record, text=text, spans=tuple(spans), tokens=tokens, unknown=unknown)


def _spoken_pieces(text: str) -> Iterator[str]:
    """What each character becomes."""
    kept = {match.start() for match in _INSIDE_WORD.finditer(text)}
    joining = {match.start() for match in _INITIAL_DOT.finditer(text)}
    previous = ""
    for index, char in enumerate(text):
        if index in kept or char in _SPOKEN or not unicodedata.category(char).startswith("P"):
            previous = char
            yield " " if char.isspace() else char.lower()
        elif index in joining:
            yield ""
        else:
            parts_words = _is_spaced(previous) and _is_spaced(text[index + 1 : index + 2])
            yield " " if parts_words else ""


def _is_spaced(char: str) -> bool:
    """Whether this is a letter or digit of a script that puts spaces between words."""
    return char.isalnum() and unicodedata.east_asian_width(char) != "W"


def _squeeze_spaces(pieces: list[str]) -> list[str]:
    """Blank the spaces at either end, and all but the first of each run."""
    last = None
    for index, piece in enumerate(pieces):
        if piece == " " and (last is None or pieces[last] == " "):
            pieces[index] = ""
        elif piece:
            last = index
    if last is not None and pieces[last] == " ":
        pieces[last] = ""
    return pieces
