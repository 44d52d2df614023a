"""AISHELL-NER: Kaldi's `text` with [PER], (LOC) and <ORG> marked inline."""

import re
from collections.abc import Iterator

from ....core.han import HAN
from ....corpus import parse_brackets
from ...normalisation.written_forms import MARKER
from ..transcript import Transcript
from ..transcript_file import TranscriptFile
from .kaldi import has_ids, keyed_rows

#: What transcribers note of sounds and of their own doubts: (笑), [众人大笑], <咳嗽声>.
_ASIDE = re.compile(
    r"[\[(<](?:众人?|观众|背景)?(?:[大苦微干]?笑|咳嗽?|叹[气息]|哭泣?|鼓?掌|[呼吸喘][吸气]|停顿|沉默"
    r"|[噪杂静口]音|音乐|口误|方言|重叠|不清楚?|听不[清懂]楚?)声?[\])>]"
)
_NAME = re.compile(rf"\[[^\[\]{HAN}]*[{HAN}]|<[^<>{HAN}]*[{HAN}][^<>]*>")
_PLACE = re.compile(rf"\([^(){HAN}]*[{HAN}][^()]+\)")
_BRACKET = re.compile(r"[\[(<]")
_LIST = re.compile(r"\[[\"']")
_PUNCTUATION = re.compile("[，。？！、；：,?!]")

#: Brackets to noncharacters, which no text holds, and back.
_HIDE = {ord(bracket): 0xFDD0 + index for index, bracket in enumerate("[]()<>")}
_SHOW = {hidden: bracket for bracket, hidden in _HIDE.items()}


def is_aishell(file: TranscriptFile) -> bool:
    """A stray pair of brackets is an aside. In AISHELL-NER, many lines have a name."""
    if not _BRACKET.search(file.text) or _LIST.search(file.text):
        return False
    lines = [_hide_markers(line) for _, line in file.rows()]
    names, places = (sum(map(bool, map(kind.search, lines))) for kind in (_NAME, _PLACE))
    if names:
        return 20 * (names + places) >= len(lines) and has_ids(file)
    many = 2 * places >= len(lines) > 0 or places >= max(2, len(lines) / 10)
    return many and not _PUNCTUATION.search(file.text) and has_ids(file)


def read_aishell(file: TranscriptFile) -> Iterator[Transcript]:
    path = str(file.path)
    for number, key, marked in keyed_rows(file):
        hidden = _hide_markers(marked)
        text, spans = parse_brackets(hidden, path, number)
        text = text if hidden == marked else text.translate(_SHOW)
        yield Transcript(text, spans, key, path=path, line=number, format="aishell-ner")


def _hide_markers(text: str) -> str:
    """A marker such as <unk> is no organisation, and (笑) is no place."""
    for pattern in (MARKER, _ASIDE) if _BRACKET.search(text) else ():
        text = pattern.sub(lambda match: match[0].translate(_HIDE), text)
    return text
