"""Praat's TextGrid, in its long or short form. Each interval tier is a speaker."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from ....core.errors import quote
from ....files.column_names import fold_name, list_names
from ..pieces import Piece, one_recording
from ..transcript import Transcript
from ..transcript_file import TranscriptFile

_NOT_SPEECH = re.compile(
    r"(?i)(?:.*[\s_-])?(?:phones?|phonemes?|syllables?|pinyin|notes?|comments?|translation|noise"
    r"|gender|emotion)|音素|音节|拼音|备注|性别|角色|噪[音声]"
)
_WORDS = re.compile(r"(?i)(?:(.*) - )?words?")
_SILENCE = ("sil", "sp", "spn", "<sil>")
_SIZE = re.compile(r'intervals: ?size ?= ?(\d+)|^"IntervalTier"\n.*\n.*\n.*\n(\d+)$', re.MULTILINE)

_Tier = dict[str, Any]


def is_textgrid(file: TranscriptFile) -> bool:
    return "ooTextFile" in next(file.rows(), (0, ""))[1][:100]


def read_textgrid(file: TranscriptFile) -> list[Transcript]:
    pieces = []
    for tier in _spoken(_tiers(file), file):
        aligned = _WORDS.fullmatch(tier["name"])  # Montreal Forced Aligner's `Ada - words`
        speaker = aligned[1] if aligned else tier["name"]
        pieces += [
            Piece(text, file.seconds(start), file.seconds(end), speaker)
            for start, end, text in tier["entries"]
            if text not in _SILENCE
        ]
    return one_recording(file, pieces)


def _tiers(file: TranscriptFile) -> list[_Tier]:
    from praatio.utilities.errors import PraatioException
    from praatio.utilities.textgrid_io import parseTextgridStr

    lines = [line.replace("\t", " ") for _, line in file.rows()]
    text = "\n".join([*lines[:2], "", *lines[2:], ""])
    try:
        tiers = parseTextgridStr(text, includeEmptyIntervals=True)["tiers"]
    except (PraatioException, ValueError, LookupError, AttributeError, TypeError):
        tiers = None
    intervals = [tier for tier in tiers or () if tier["class"] == "IntervalTier"]
    stated = [int(long or short) for long, short in _SIZE.findall(text)]
    if tiers is None or sum(stated) > sum(len(tier["entries"]) for tier in intervals):
        raise file.error("this TextGrid is damaged or cut short.", remedy="Save it again in Praat.")
    return intervals


def _spoken(tiers: Sequence[_Tier], file: TranscriptFile) -> list[_Tier]:
    """The tiers that hold the speech, each word once."""
    remedy = f"The tiers are {list_names(tier['name'] for tier in tiers)}. "
    remedy += f"Name those to score, with commas between, in --{file.side or 'reference'}-field."
    if file.text_field:
        wanted = set(map(fold_name, file.text_field.split(",")))
        if missing := wanted - {fold_name(tier["name"]) for tier in tiers}:
            raise file.error(f"there is no tier {quote(min(missing))}.", remedy=remedy)
        return [tier for tier in tiers if fold_name(tier["name"]) in wanted]
    filled = [tier for tier in tiers if _stretches(tier)]
    spoken = [tier for tier in filled if not _NOT_SPEECH.fullmatch(tier["name"])]
    spoken = [tier for tier in spoken if not _WORDS.fullmatch(tier["name"])] or spoken
    for one, other in combinations(spoken, 2):
        if _stretches(one) == _stretches(other) and len(_stretches(one)) > 1:
            cause = (
                f"the tiers {quote(one['name'])} and {quote(other['name'])} have the same times."
            )
            raise file.error(f"{cause} They cannot both be speech.", remedy=remedy)
    if left := [tier["name"] for tier in filled if not any(tier is kept for kept in spoken)]:
        file.warn(f"these tiers are not scored: {list_names(left)}. {remedy}")
    return spoken


def _stretches(tier: _Tier) -> list[tuple[str, str]]:
    return [(start, end) for start, end, text in tier["entries"] if text]
