"""Write repairs into the file that was read, and leave its times and its markup as they are."""

import html
import re
import warnings
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...files.lines import LINE_END
from ..transcripts.transcript import Segment, Transcript
from ..transcripts.transcript_file import TranscriptFile
from ..transcripts.transcript_reading import read_file
from .results import Corrected, Correction, replace_spans

_SUBTITLES = ("srt", "vtt")
REWRITABLE = ("dialogue", "kaldi", "lines", "srt", "stm", "text", "trn", "vtt")
_MARKUP = r"<rt>.*?</rt>|<[^<>\n]*>|\{\\[^{}\n]*\}"
#: Rolling captions show a line again within this many lines of the file.
_REPEATED_WITHIN = 12
_JSONL = "Give --output a name that ends in .jsonl, or leave it out."

#: Offsets in the file's text, and what goes there.
_Edit = tuple[int, int, str]


def check_rewritable(file: TranscriptFile, transcripts: Sequence[Transcript]) -> None:
    if transcripts and transcripts[0].format not in REWRITABLE:
        cause = f"--output writes {', '.join(REWRITABLE)}, and this is {transcripts[0].format}."
        raise file.error(cause, remedy=_JSONL)


def rewrite(
    file: TranscriptFile, transcripts: Sequence[Transcript], results: Sequence[Corrected]
) -> str:
    """The file's text with the repairs of its transcripts. It is read again to check them."""
    if not any(result.corrections for result in results):
        return file.text
    format = transcripts[0].format
    source = _Source(file.text, format)
    edits: dict[int, _Edit] = {}
    for transcript, result in zip(transcripts, results, strict=True):
        for line, later, correction in _by_line(transcript, result.corrections):
            edits |= {edit[0]: edit for edit in source.edits(line, later, correction)}
    text = replace_spans(file.text, sorted(edits.values()))
    written = replace(file, encoding="utf-8")
    written.data = text.encode("utf-8", "replace")
    with warnings.catch_warnings(action="ignore"):
        again = read_file(written, format)
    if ["".join(t.text.split()) for t in again] != ["".join(r.text.split()) for r in results]:
        raise file.error("the repairs cannot be placed in this file's own text.", remedy=_JSONL)
    return text


def _by_line(
    transcript: Transcript, corrections: Sequence[Correction]
) -> Iterator[tuple[int, str, Correction]]:
    """Each repair with the line or cue that it is in, and the text from the repair to its end."""
    segments = transcript.segments or (Segment(0, len(transcript.text), line=transcript.line),)
    starts = [segment.start for segment in segments]
    ends: defaultdict[int | None, int] = defaultdict(int)
    for segment in segments:
        ends[segment.line] = max(ends[segment.line], segment.end)
    for correction in corrections:
        line = segments[bisect_right(starts, correction.start) - 1].line
        yield line or 1, transcript.text[correction.start : ends[line]], correction


class _Source:
    def __init__(self, text: str, format: str | None) -> None:
        self._text, self._format = text, format
        self._starts = [0, *(end.end() for end in LINE_END.finditer(text)), len(text)]
        #: The text with each character of a tag as NUL, so that offsets hold.
        self._plain = text
        if format in _SUBTITLES:
            self._plain = re.sub(_MARKUP, lambda tag: "\0" * len(tag[0]), text)

    def edits(self, line: int, later: str, correction: Correction) -> Iterator[_Edit]:
        """Occurrences are counted from the end, since an id or a speaker may stand in front."""
        letters = "".join(correction.heard.split())
        heard = re.compile(r"[\0\s]*".join(map(re.escape, letters)).replace(r"\&", "&(?:amp;)?"))
        found = list(heard.finditer(self._plain, self._starts[line - 1], self._end(line)))
        if not 0 < (from_end := len(heard.findall(later))) <= len(found):
            return
        yield self._edit(found[-from_end], correction.name)
        if self._format in _SUBTITLES:
            for repeat in self._repeats(found[-from_end], heard):
                yield self._edit(repeat, correction.name)

    def _end(self, line: int) -> int:
        """Of the line, or of the cue whose times are on it."""
        while self._format in _SUBTITLES and line + 1 < len(self._starts):
            if "-->" in self._text[self._starts[line] : self._starts[line + 1]]:
                break
            line += 1
        return self._starts[line]

    def _repeats(self, match: re.Match[str], heard: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The same words where later cues show their line again."""
        own = bisect_right(self._starts, match.start()) - 1
        shown = self._shown(own)
        earlier = len(heard.findall(self._plain, self._starts[own], match.start()))
        last = min(own + _REPEATED_WITHIN, len(self._starts) - 1)
        while (own := own + 1) < last:
            if self._shown(own) == shown:
                again = heard.finditer(self._plain, self._starts[own], self._starts[own + 1])
                yield from list(again)[earlier : earlier + 1]
                last = min(own + _REPEATED_WITHIN, len(self._starts) - 1)

    def _shown(self, row: int) -> str:
        return re.sub(r"[\0\s]", "", self._plain[self._starts[row] : self._starts[row + 1]])

    def _edit(self, match: re.Match[str], name: str) -> _Edit:
        """Tags and a line break inside the heard words go after the name."""
        start, end = match.span()
        ends_line = re.compile(r"[\0 \t]*(?:[\r\n]|$)").match(self._plain, end)
        kept = re.finditer(r"\0+" if ends_line else r"[\0\r\n]+", match[0])
        rest = "".join(self._text[start + part.start() : start + part.end()] for part in kept)
        return (
            start,
            end,
            (html.escape(name, quote=False) if self._format == "vtt" else name) + rest,
        )
