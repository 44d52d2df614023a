"""NIST's timed formats: CTM has a word a line, and STM a segment a line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ....core.errors import InputError
from ..matching import match
from ..pieces import Piece, join, join_words, pieces_of, recordings
from ..transcript import Transcript
from ..transcript_file import TranscriptFile
from .alternatives import choose, parse_alternatives

_TIME = r"-?\d+(?:[.,]\d*)?(?:e-?\d+)?"
_CTM_LINE = re.compile(rf"\S+\s+\S{{1,8}}\s+(?:(?:{_TIME}|\*)\s+){{2}}\S+(?:\s+\S+){{0,3}}")
_STM_LINE = re.compile(rf"\S+\s+\S{{1,8}}\s+\S+\s+{_TIME}\s+{_TIME}(?:\s.*)?")
_LONE_LINE = re.compile(r"\S+\s+[AB\d]\s+(?:\S+\s+)?\d+\.\d+\s+\d+\.\d+\s")

_IGNORE = "IGNORE_TIME_SEGMENT_IN_SCORING"
_SUBSET_LABEL = re.compile(r"^<[^<>\s]*>\s*")
_MARKED = re.compile(r"[({]")


def is_ctm(file: TranscriptFile) -> bool:
    return _mostly(_CTM_LINE, file)


def is_stm(file: TranscriptFile) -> bool:
    return _mostly(_STM_LINE, file)


def read_ctm(file: TranscriptFile) -> list[Transcript]:
    transcripts = recordings(file, _in_one_case(_ctm_words(file)), words=True)
    if not any(getattr(reference, "ignored", ()) for reference in file.references):
        return transcripts
    for reference, at in zip(
        file.references, match(file.references, transcripts).partners, strict=True
    ):
        if at is not None and (ignored := getattr(reference, "ignored", ())):
            kept = join([w for w in pieces_of(transcripts[at]) if not _inside(w, ignored)], True)
            transcripts[at] = replace(
                transcripts[at], text=kept.text, segments=kept.segments, choices=kept.choices
            )
    return transcripts


def _ctm_words(file: TranscriptFile) -> Iterator[tuple[str, Piece]]:
    wordings: list[list[Piece]] = []  # of the <ALT_BEGIN> that is open
    opened = 0
    for number, line in file.rows(comment=";;"):
        fields = line.split()
        if not 5 <= len(fields) <= 8:
            raise _not_a(file, "CTM", "recording channel start duration word", number)
        tag = fields[4].upper()
        if tag in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            if (tag == "<ALT_BEGIN>") == bool(wordings):
                raise _unbalanced(file, number)
            if tag != "<ALT_END>":
                wordings.append([])
                opened = number
                continue
            if timed := [word for words in wordings for word in words if word.start is not None]:
                chosen = choose(join_words(word.text for word in words) for words in wordings)
                start, end = min(w.start or 0 for w in timed), max(w.end or 0 for w in timed)
                first = timed[0]._replace(text=chosen.text, choices=chosen.choices)
                yield fields[0], first._replace(start=start, end=end)
            wordings = []
        elif wordings:
            wordings[-1].append(_word(fields, file, number))
        else:
            word = _word(fields, file, number)
            if _MARKED.search(word.text):
                said = parse_alternatives(word.text, file, number)
                word = word._replace(text=said.text, choices=said.choices)
            yield fields[0], word
    if wordings:
        raise _unbalanced(file, opened)


def _word(fields: Sequence[str], file: TranscriptFile, line: int) -> Piece:
    if fields[2:5] == ["*", "*", "@"]:
        return Piece("")
    start, duration = (file.seconds(field, line) or 0 for field in fields[2:4])
    speaker = fields[7] if len(fields) == 8 and fields[7].strip("<>").upper() != "NA" else None
    return Piece(fields[4], start, start + duration, speaker, line, fields[1])


def read_stm(file: TranscriptFile) -> list[Transcript]:
    segments = []
    for number, line in file.rows(comment=";;"):
        fields = line.split(maxsplit=5)
        if len(fields) < 5:
            raise _not_a(file, "STM", "recording channel speaker start end words", number)
        start, end = (file.seconds(field, number) for field in fields[3:5])
        said = parse_alternatives(_SUBSET_LABEL.sub("", "".join(fields[5:])), file, number)
        timed = said._replace(start=start, end=end, speaker=fields[2], channel=fields[1])
        segments.append((fields[0], timed))
    spoken, ignored = [], defaultdict(list)
    for name, segment in _in_one_case(segments):
        if segment.text.upper() == _IGNORE:
            ignored[name, segment.channel].append((segment.start or 0, segment.end or 0))
            segment = segment._replace(text="")
        spoken.append((name, segment))
    return [
        replace(transcript, ignored=tuple(ignored[str(transcript.id), transcript.channel]))
        for transcript in recordings(file, spoken, words=False)
    ]


def _in_one_case(pieces: Iterable[tuple[str, Piece]]) -> Iterator[tuple[str, Piece]]:
    """Each recording and channel as it is first spelt, since sclite is blind to their case."""
    names: dict[str, str] = {}
    channels: dict[str, str | None] = {}
    for name, piece in pieces:
        channel = channels.setdefault(str(piece.channel).casefold(), piece.channel)
        yield names.setdefault(name.casefold(), name), piece._replace(channel=channel)


def _mostly(pattern: re.Pattern[str], file: TranscriptFile) -> bool:
    """A sentence can hold two numbers in a row, so the times must have decimals somewhere."""
    head = [line for _, line in islice(file.rows(comment=";;"), 50)]
    timed = [line for line in head if pattern.fullmatch(line)]
    if len(head) == 1:
        return bool(timed and _LONE_LINE.match(head[0]))
    return 2 * len(timed) > max(len(head), 2) and any(re.search(r"\d\.\d", t) for t in timed)


def _inside(word: Piece, stretches: Sequence[tuple[float, float]]) -> bool:
    middle = ((word.start or 0) + (word.end or 0)) / 2
    return any(start <= middle < end for start, end in stretches)


def _unbalanced(file: TranscriptFile, line: int) -> InputError:
    cause = "alternatives start with <ALT_BEGIN>, have <ALT> between them and end with <ALT_END>."
    return file.error(cause, line, remedy="Add the missing line, and do not nest them.")


def _not_a(file: TranscriptFile, name: str, fields: str, line: int) -> InputError:
    cause = f"a line of {name} is `{fields}`."
    return file.error(cause, line, remedy="Fix it, or check --format.")
