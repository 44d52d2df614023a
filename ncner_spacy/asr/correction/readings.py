"""How each Chinese character is read, as tables by code point."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from math import log

import numpy
from numpy import ndarray

from .syllables import accent_class, family, slip_cost, split_syllable

#: The tables have a row for each code point under this one, the last of the Han ranges.
CODES = 0x323B0
#: The cost of what is never a mishearing, such as another letter or another numeral.
NEVER = 100.0
NUMERALS = "零一二三四五六七八九十"

_SURNAMES = {
    **{"单": "shàn", "曾": "zēng", "仇": "qiú", "区": "ōu", "解": "xiè", "查": "zhā"},
    **{"朴": "piáo", "盖": "gě", "翟": "zhái", "缪": "miào", "乐": "yuè", "覃": "qín"},
    **{"尉": "yù", "折": "shé", "种": "chóng", "召": "shào", "秘": "bì", "繁": "pó"},
    **{"员": "yùn", "能": "nài", "阚": "kàn", "隗": "wěi", "句": "gōu", "黑": "hè"},
    **{"藏": "zāng", "长": "cháng", "卜": "bǔ", "都": "dū", "辟": "bì", "宓": "fú"},
}
#: A surname's own reading has a row of its own, at a private code point that folding never gives.
SURNAME_CODES = {ord(char): 0xE000 + at for at, char in enumerate(_SURNAMES)}
#: Readings of names and places that the dictionary's phrases hardly show.
_IN_NAMES = {"茜": "xī", "厦": "xià", "蔚": "yù", "莘": "xīn", "晟": "chéng", "六": "lù"}
_TONE_MARKS = "\u0304\u0301\u030c\u0300"
_ANY_TONE = 0b1111
_RAREST = 2.5

#: A character's first syllable, its second, and what the second costs.
_Sound = tuple[str, str, float]


@dataclass(frozen=True)
class Readings:
    """Characters that are read alike, tones aside, share a sound. Sound 0 is that of no reading."""

    sound: ndarray  #: by code point
    tones: ndarray  #: by code point: a bit for each tone that it may have
    numeral: ndarray  #: by code point
    costs: ndarray  #: (sounds, sounds)
    #: (2, code points), for the first and the second reading. A letter is a class of its own.
    syllables: ndarray
    accent_classes: ndarray
    families: ndarray

    def cost(self, said: ndarray, heard: ndarray) -> ndarray:
        """What it costs to hear each code point of `said` as that of `heard`, tones aside."""
        cost = self.costs[self.sound[said], self.sound[heard]]
        cost[self.numeral[said] & self.numeral[heard]] = NEVER
        cost[said == heard] = 0
        return cost

    def other_tone(self, said: ndarray, heard: ndarray) -> ndarray:
        return (self.tones[said] & self.tones[heard] == 0) & (said != heard)


@cache
def readings() -> Readings:
    """The tables, from pypinyin's dictionaries."""
    sounds: dict[_Sound, int] = {}
    sound, tones = numpy.zeros(CODES, numpy.int16), numpy.zeros(CODES, numpy.uint8)
    for code, (heard_as, marks) in _all_readings().items():
        sound[code], tones[code] = sounds.setdefault(heard_as, len(sounds) + 1), marks
    spelt = sorted({pinyin for *both, _ in sounds for pinyin in map(str, both)})
    rows = {pinyin: row for row, pinyin in enumerate(spelt)}
    both = numpy.array([(0, 0), *((rows[first], rows[second]) for first, second, _ in sounds)]).T
    rarity = numpy.array([(0, 0), *((0, cost) for *_, cost in sounds)], numpy.float32).T
    split = [split_syllable(pinyin) for pinyin in spelt]
    slips = numpy.array([[slip_cost(a, b) for b in split] for a in split], numpy.float32)
    from_sound = (slips[both] + rarity[..., None]).min(0)
    costs = (from_sound[:, both] + rarity).min(1)
    costs[0] = costs[:, 0] = NEVER

    def by_code(classes: list[str]) -> ndarray:
        numbers = numpy.unique(classes, return_inverse=True)[1] + CODES
        return numpy.where(sound, numbers[both][:, sound], numpy.arange(CODES)).astype(numpy.uint32)

    return Readings(
        sound,
        tones,
        numpy.isin(numpy.arange(CODES), [*map(ord, NUMERALS)]),
        costs,
        by_code(spelt),
        by_code(["".join(accent_class(syllable)) for syllable in split]),
        by_code(["".join(family(syllable)) for syllable in split]),
    )


def _all_readings() -> dict[int, tuple[_Sound, int]]:
    """Each character's sound and tones. A second reading counts where phrases bear it out."""
    from pypinyin.constants import PHRASES_DICT, PINYIN_DICT

    seen: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for phrase, pinyins in PHRASES_DICT.items():
        for char, (pinyin, *_) in zip(phrase, pinyins, strict=False):
            seen[ord(char)][pinyin] += 1
    for char, pinyin in (_SURNAMES | _IN_NAMES).items():
        seen[ord(char)][pinyin] += seen[ord(char)].total() // 4 + 1
    found = {
        code: _reading(listed.partition(",")[0], seen.get(code, {}))
        for code, listed in PINYIN_DICT.items()
        if code < CODES and not 0xE000 <= code < 0xF900
    }
    for code, private in SURNAME_CODES.items():
        own, tone = _without_tone(_SURNAMES[chr(code)])
        (first, second, _), tones = found[code]
        found[private] = (own, first if first != own else second, 1.0), tones | tone
    return found


def _reading(usual: str, seen: dict[str, int]) -> tuple[_Sound, int]:
    first, tones = _without_tone(usual)
    counts, total = {first: 1}, sum(seen.values())
    for pinyin, count in seen.items():
        if 20 * count >= total:
            syllable, tone = _without_tone(pinyin)
            counts[syllable] = counts.get(syllable, 0) + count
            tones |= 0 if tone == _ANY_TONE else tone
    second = max(counts.keys() - {first}, key=lambda other: (counts[other], other), default=first)
    rarity = round(2 * log(counts[first] / counts[second])) / 2
    return (first, second, min(max(rarity, 0.0), _RAREST)), tones


@cache
def _without_tone(pinyin: str) -> tuple[str, int]:
    """The syllable, and a bit for its tone. The neutral tone fits any."""
    marked = unicodedata.normalize("NFD", pinyin).replace("u\u0308", "v")
    tone = next((1 << at for at, mark in enumerate(_TONE_MARKS) if mark in marked), _ANY_TONE)
    return marked.encode("ascii", "ignore").decode(), tone
