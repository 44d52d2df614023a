"""Refuse text that no reader claims but that is not bare speech. A wrong score is worse."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...core.errors import quote
from ...core.han import HAN
from .audio_names import MEDIA
from .field_names import KNOWN_NAMES
from .json_paths import fold_key
from .times import CLOCK
from .transcript import Transcript
from .transcript_file import TranscriptFile


class _Sign(NamedTuple):
    """Something that speech does not hold."""

    pattern: str
    what: str
    likely: str
    #: Speech can look like this by chance, so it counts only on two lines and a third of all.
    weak: bool = False


_DECIMAL = r"\d+\.\d+"
_TIME = rf"(?<!\d)(?:{CLOCK}|{_DECIMAL}s?|\d+s)"
_SUBTITLES = "Convert it to SRT."
_SHEET = "Give it a header such as `id,text`, or `id,reference,hypothesis`."
_TIMED = "Write it as a sheet with the columns `start`, `end` and `text`."
_SIGNS = (
    _Sign(r"(?i:^<(?:\?xml|!doctype|html|tt\b)|<\w+ [\w:]+=\")", "markup", f"XML. {_SUBTITLES}"),
    _Sign(r"^\[Script Info\]|^Dialogue: ?\d", "a header", f"ASS subtitles. {_SUBTITLES}"),
    _Sign(r"\{[^{}]*/[^{}]*\}", "alternatives", "trn or STM. Pass --format trn or --format stm."),
    _Sign(r"""[{}]|\[["'][^"']*["'][,\]]""", "braces or a list", "JSON. Keep only the JSON."),
    _Sign(rf"^{CLOCK},{CLOCK}$", "timestamps", f"SBV subtitles. {_SUBTITLES}"),
    _Sign(r"^\[\d+:\d\d\.\d+\]", "a timestamp", f"LRC. {_SUBTITLES}"),
    _Sign(
        rf"{_TIME}\s*[-–—=]+>\s*\d", "timestamps", "SRT, or what Whisper prints. Check --format."
    ),
    _Sign(r"^SPEAKER \S+ \d+ \d", "speakers' times", "RTTM, which has no words. Use STM."),
    _Sign(rf"^{_DECIMAL}\t{_DECIMAL}(?:\t|$)", "timestamps", f"Audacity's labels. {_TIMED}"),
    _Sign(
        rf"[\[(（【]{CLOCK}[\])）】]|[\[(]{_TIME}\s*[-–~,]\s*{_TIME}[\])]|\[\[\d+, ?\d+\]"
        r"|\d:\d\d:\d\d[.,]\d{2,3}\b|^\d\d?:\d\d:\d\d$|^\[\d+\.\d+s?\]",
        "a timestamp",
        f"a timed transcript. {_TIMED}",
    ),
    _Sign(r"^(?:REF|HYP|lab|rec): |^Scores: \(#C", "a label", "a scorer's report. Use its inputs."),
    _Sign(rf"^\S+{MEDIA}(?:$|[\s,|:])", "an audio file", f"wav.scp, or a manifest. {_SHEET}"),
    _Sign(rf"^\[?{CLOCK}\]?(?:\s|$)", "a timestamp", f"a timed transcript. {_TIMED}", True),
    _Sign(rf"^(?:\S+ +){{1,2}}{CLOCK}$", "a speaker and a time", f"meeting notes. {_TIMED}", True),
    _Sign(
        rf"^(?:\S+\s+){{0,3}}{_DECIMAL}[\s,-]+{_DECIMAL}(?:\s|$)|^\d+[\s,]+\d+[\s,]+\D",
        "times",
        f"CTM, STM or a list of segments. Check --format. {_TIMED}",
        True,
    ),
    _Sign(r'^"?[A-Za-z_./-]*\d[\w./-]*"?[,;|](?![ \d])', "an id", f"a sheet. {_SHEET}", True),
    _Sign(
        r"^\[\w*\d\w*\]|^\d+(?:[.)]\s|、)", "a number or an id", "a list. Write `id text`.", True
    ),
    _Sign(r"^[a-z]+_?\d+[,|](?![ \d])", "an id", f"a sheet. {_SHEET}"),
    _Sign(r"^\d+\t\S", "times", f"a list of segments. {_TIMED}", True),
    _Sign(r"\s\([A-Za-z][\w.-]{0,80}[\d_-][\w.-]{0,80}\d\)$", "an id", "trn. Pass --format trn."),
)
_ANY = re.compile("|".join(f"(?:{sign.pattern})" for sign in _SIGNS))
#: Every sign holds one of these, and most speech holds none.
_IN_EVERY_SIGN = re.compile(r"[\d<\[{}:.]")
_LONG_ID = re.compile(r"(?:[A-Za-z]+[_-]?\d{3,}[A-Za-z_-]\w*\d|[A-Za-z]+_\d+|\d+-\d+-\d{3,})\s")
_TIME_AS_ID = re.compile(rf"{CLOCK}|{_DECIMAL}")
_LONE_HEADERS = ("text", "transcript", "transcription", "reference", "hypothesis", "predtext")
_WIDE_CELL = re.compile(rf"\S \S|[{HAN}]{{5}}|^{_DECIMAL}$")


def refuse_structure(file: TranscriptFile, transcripts: Sequence[Transcript], format: str) -> None:
    """Raise InputError where what was read as `kaldi` or `text` holds more than speech."""
    if len(transcripts) == 1 and transcripts[0].segments:
        [whole] = transcripts
        rows = [(s.line, whole.text[s.start : s.end]) for s in whole.segments]
    else:
        # What was taken for an id may be a time.
        rows = [
            (t.line, file.lines[(t.line or 1) - 1] if _TIME_AS_ID.fullmatch(t.id or "") else t.text)
            for t in transcripts
        ]
    suspects = [row for row in rows if _IN_EVERY_SIGN.search(row[1]) and _ANY.search(row[1])]
    faults = []
    for sign in _SIGNS if suspects else ():
        found = [row for row in suspects if re.search(sign.pattern, row[1])]
        if found and (not sign.weak or len(found) >= max(2, len(rows) / 3)):
            faults.append((found[0][0], f"has {sign.what}", sign.likely))
    first = next(file.rows(), (0, ""))
    if _is_header(first[1], rows):
        faults.insert(
            0,
            (
                first[0],
                "is a header",
                "a sheet. Put tabs between its cells, or pass --format sheet.",
            ),
        )
    tabbed = [(line, text.split("\t")) for line, text in rows if "\t" in text]
    wide = [line for line, cells in tabbed if any(map(_WIDE_CELL.search, cells))]
    even = len(tabbed) == len(rows) > 2 and len({len(cells) for _, cells in tabbed}) == 1
    if 2 * len(wide) >= len(rows) > 0 or even:
        faults.append((tabbed[0][0], "has several cells", f"a sheet. {_SHEET}"))
    if format == "text" and (keyed := [line for line, text in rows if _LONG_ID.match(text)]):
        faults.append((keyed[0], "starts with an id", "`kaldi`. Give every line an id."))
    if format == "kaldi" and not file.references and _has_a_title(transcripts):
        faults.append((first[0], "is a title or a header", "`kaldi`. Remove the line."))
    if faults:
        line, what, likely = faults[0]
        raise file.error(
            f"{quote(file.lines[(line or 1) - 1])} {what}, which is not speech.",
            line,
            remedy=f"The likely format is {likely} If it is all speech, pass --format {format}.",
        )


def _is_header(line: str, rows: Sequence[object]) -> bool:
    cells = line.split(maxsplit=12)
    known = KNOWN_NAMES if len(cells) > 1 else _LONE_HEADERS
    return len(rows) > 1 and all(fold_key(cell) in known for cell in cells)


def _has_a_title(transcripts: Sequence[Transcript]) -> bool:
    """A word where every later line has a numbered id. Its words would count as deleted."""
    first, *rest = [str(transcript.id) for transcript in transcripts] or [""]
    return first.isalpha() and len(rest) > 1 and all(re.search(r"\d", name) for name in rest)
