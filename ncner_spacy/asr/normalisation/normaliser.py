"""Cut a text into the words that are scored, each with its place in the original text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from ...core.han import HAN, HAN_CHAR, simplify
from .number_readings import Word, one_reading
from .numbers import spoken_numbers
from .written_forms import blank_markers, fold_variants, fold_width_and_case

_ALL_HAN = re.compile(f"[{HAN}]*")
_RAW_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]+")


class Words(NamedTuple):
    """Normalised words, and the span of the original text that each came from."""

    units: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]


@dataclass(frozen=True)
class Normaliser:
    lang: str
    raw: bool = False

    @property
    def name(self) -> str:
        return "raw" if self.raw else "standard"

    @property
    def description(self) -> str:
        if self.raw:
            return "width and case folded, split at spaces and Chinese characters"
        language = "Chinese" if self.lang == "zh" else "English"
        return (
            "markers blanked, width and case folded, traditional to simplified, "
            f"digits spelt out in {language}, punctuation dropped"
        )

    def __call__(self, text: str) -> Words:
        if _ALL_HAN.fullmatch(text):
            units = text if self.raw else fold_variants(simplify(text))
            return Words(units, *_character_spans(len(text)))
        text = fold_width_and_case(text)
        if self.raw:
            words = [(match[0], *match.span()) for match in _RAW_WORD.finditer(text)]
        else:
            words = list(_spoken_words(fold_variants(simplify(blank_markers(text))), self.lang))
            if self.lang == "en":
                words = one_reading(words)
        return Words(*zip(*words, strict=True)) if words else Words((), (), ())


@lru_cache(maxsize=256)
def _character_spans(length: int) -> tuple[range, range]:
    return range(length), range(1, length + 1)


def rate_name(frequencies: Mapping[str, int]) -> str:
    """CER for Chinese, WER for other words, and MER where each kind is over 1% of them."""
    chinese = sum(count for word, count in frequencies.items() if HAN_CHAR.match(word))
    share = chinese / max(sum(frequencies.values()), 1)
    return "CER" if share >= 0.99 else "WER" if share <= 0.01 else "MER"


def _spoken_words(text: str, lang: str) -> Iterator[Word]:
    done = 0
    for start, end, spoken in spoken_numbers(text, lang):
        yield from _written_words(text, done, start, lang)
        spoken = fold_variants(spoken)
        yield from ((word, start, end) for word, *_ in _written_words(spoken, 0, len(spoken), lang))
        done = end
    yield from _written_words(text, done, len(text), lang)


def _written_words(text: str, start: int, end: int, lang: str) -> Iterator[Word]:
    for match in _word_pattern().finditer(text, start, end):
        word = match[0].replace(".", "")
        if not word.isascii():
            word = unicodedata.normalize("NFKC", word).casefold()
        if word != "&":
            yield word, *match.span()
        elif lang == "en":
            yield "and", *match.span()


@cache
def _word_pattern() -> re.Pattern[str]:
    """A Chinese character, a dotted acronym (u.s.), or a run of letters with its apostrophes."""
    marks = "".join(c for c in map(chr, range(0x300, 0x3100)) if unicodedata.category(c)[0] == "M")
    letter = rf"[^\W_{HAN}]"
    run = rf"{letter}(?:{letter}|[{marks}])*"
    return re.compile(rf"[{HAN}]|[a-z](?:\.[a-z](?![a-z]))+(?:\.?'s\b)?|{run}(?:'{run})*|&")
