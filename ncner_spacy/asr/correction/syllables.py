"""Mandarin syllables, and how readily a recogniser takes one for another.

A cost is in nats: roughly -log of the chance of that slip, against that of the right syllable.
"""

import re
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

#: Syllables up to this cost apart are near.
NEAR = 5.5
#: The cost of a syllable that has nothing to do with the one that was said.
FAR = 9.0

_ACCENT_INITIALS = {"zh": "z", "ch": "c", "sh": "s", "l": "n"}
_ACCENT_PAIRS = ({"f", "h"}, {"r", "l"}, {"r", ""})
_LIKE_INITIALS = (
    *("b p", "d t", "g k", "j q x", "z c s", "j z", "q c", "x s", "m n", "b d g", "p t k", "k h"),
    *("b f p", "b m", "d n", "r n", "t c q", "d z j", "r z"),
)
#: What a syllable with no initial is taken for.
_SOFT_INITIALS = {"n", "m", "h"}
_INITIAL_FAMILIES = {
    initial: family[0]
    for family in ("b p", "d t", "g k", "z c s j q x", "n m r", "f h")
    for initial in family.split()
}
_FINAL_FAMILIES = {"v": "i", "vn": "in", "van": "ian", "ve": "ie", "ɿ": "i", "o": "uo"}


class Syllable(NamedTuple):
    initial: str
    #: In full, as in iou, uei and uen, with v for ü, N for ng, and ɿ for the i of zi and shi.
    final: str


def split_syllable(pinyin: str) -> Syllable:
    """
    >>> split_syllable("jun"), split_syllable("wang")
    (Syllable(initial='j', final='vn'), Syllable(initial='', final='uaN'))
    """
    from pypinyin.contrib.tone_convert import to_finals, to_initials

    initial, final = to_initials(pinyin), to_finals(pinyin) or pinyin
    if final == "i" and re.fullmatch("[zcs]h?|r", initial):
        final = "ɿ"
    return Syllable(initial, final.replace("ng", "N"))


def slip_cost(said: Syllable, heard: Syllable) -> float:
    """0 for the same syllable, and at most FAR."""
    cost = _initial_cost(said.initial, heard.initial) + _final_cost(said.final, heard.final)
    return min(cost, FAR)


def accent_class(syllable: Syllable) -> Syllable:
    """One value for what southern accents merge: zh and z, l and n, -ng and -n."""
    initial, final = syllable
    return Syllable(_ACCENT_INITIALS.get(initial, initial), final.replace("N", "n"))


def family(syllable: Syllable) -> Syllable:
    """A wider class, which also joins sounds that are made in the same way."""
    initial, final = accent_class(syllable)
    return Syllable(_INITIAL_FAMILIES.get(initial, initial), _FINAL_FAMILIES.get(final, final))


@cache
def _initial_cost(said: str, heard: str) -> float:
    if said == heard:
        return 0.0
    pair = {_ACCENT_INITIALS.get(initial, initial) for initial in (said, heard)}
    if len(pair) == 1:
        return 2.0
    if {said, heard} in _ACCENT_PAIRS:
        return 2.5
    alike = any(pair <= set(group.split()) for group in _LIKE_INITIALS)
    return 3.5 if alike or ("" in pair and pair & _SOFT_INITIALS) else NEAR


@cache
def _final_cost(said: str, heard: str) -> float:
    if said == heard:
        return 0.0
    ours, theirs = said.replace("N", "n"), heard.replace("N", "n")
    if ours == theirs:
        return 1.5
    if _FINAL_FAMILIES.get(ours, ours) == _FINAL_FAMILIES.get(theirs, theirs):
        # The i of ji and that of zi differ only because their initials do.
        return 1.0 if "ɿ" in (ours, theirs) else 3.0
    if Levenshtein.distance(ours, theirs) > 1:
        return 7.0
    return 4.0 if max(len(ours), len(theirs)) > 1 else NEAR
