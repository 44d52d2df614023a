"""Subtitles, as SRT or WebVTT. A file is one recording."""

import html
import re

from .transcript import Transcript, TranscriptFile, join_words

_TIME = r"(?:\d+:)?\d{1,2}:\d{1,2}(?:[.,]\d+)?"
TIMING = re.compile(rf"{_TIME}\s*-->\s*{_TIME}(?:\s.*)?")

_LIKE_TIMING = re.compile(r"\d+[:：][\w:：.,\s]*[-–—]+>")
_READING_AID = re.compile(r"<rt>.*?</rt>")
_STYLE = re.compile(
    rf"(?i)</?(?:[biucv]|font|lang|ruby)(?:[.\s][^<>]*)?>|<{_TIME}>|\{{\\[^{{}}]*\}}"
)
_VTT_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


def read_subtitles(file: TranscriptFile) -> list[Transcript]:
    rows = list(file.rows())
    is_vtt = bool(rows) and rows[0][1].startswith("WEBVTT")
    cues: list[list[str]] = []
    in_comment = False
    for (number, line), (_, following) in zip(rows, [*rows[1:], (0, "")], strict=False):
        starts_block = number == 1 or not file.lines[number - 2]
        if TIMING.fullmatch(line):
            cues.append([])
            in_comment = False
        elif _LIKE_TIMING.match(line):
            example = "00:00:01,500 --> 00:00:03,000"
            raise file.error(
                f"{line[:40]!r} is not a cue's times.", number, remedy=f"Write {example}."
            )
        elif is_vtt and starts_block and _VTT_BLOCK.match(line):
            in_comment = True
        elif _LIKE_TIMING.match(following) and _is_cue_id(line, cues, is_vtt and starts_block):
            continue
        elif cues and not in_comment:
            cues[-1].append(html.unescape(_STYLE.sub("", _READING_AID.sub("", line))))
        elif not is_vtt:
            raise file.error(
                "this text is in no cue.", number, remedy="Give it times, or check --format."
            )
    return file.whole("\n".join(join_words(cue) for cue in cues if cue))


def _is_cue_id(line: str, cues: list[list[str]], may_be_a_name: bool) -> bool:
    """For the line before a cue's times: SRT numbers its cues, and WebVTT may name them."""
    return line.isdigit() or (may_be_a_name and (not cues or bool(cues[-1])))
