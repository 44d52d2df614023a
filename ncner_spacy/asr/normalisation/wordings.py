"""Other right wordings of words: short forms, spelt letters, hyphens, symbols and erhua."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import starmap
from typing import Generic, TypeVar

from ...core.han import HAN, HAN_CHAR
from .abbreviations import CONTRACTIONS, SHORT_FORMS, SYMBOLS, UNITS
from .spoken_english import DIGIT_WORDS, NUMBER_WORDS
from .words import Fork, Wording, Words, one_spelling, written_words

Value = TypeVar("Value")

_LONGEST_JOIN = 8
_ZEROS = ("oh", "o", "nought", "naught", "nil")
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_IN_NUMBERS = {*NUMBER_WORDS, *_ZEROS, *_REPEATS, "point"}
_NUMERALS = {*NUMBER_WORDS, *"零一二三四五六七八九十百千万亿"}
_CONTRACTION = re.compile(f"(.{{1,30}}?)({'|'.join(CONTRACTIONS)})")
_CAMEL_CASE = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_RANGE_END = rf"[0-9](?:[{HAN}]{{0,2}}|[a-z%℃°]{{0,3}}| ?[ap]\.?m\.?)"
_SYMBOL = re.compile(r"(?<=\w)[./_-](?=[a-z0-9])|[~@#&+=×*÷±㎡]|(?<=[\w%])/|(?<=[0-9])[$€]")
#: What the first group of each pattern may be said as.
_IN_CONTEXT = {
    re.compile(rf"{_RANGE_END} ?([-—]) ?(?=[0-9])"): ["to", "through", "minus", "到", "至", "减"],
    re.compile(rf"www(\.)[{HAN}]"): SYMBOLS["."],
    re.compile(r"\b(no)\. ?[0-9]"): ["number"],
    re.compile(r"(?<!\w)'(cause)\b(?!')"): ["because"],
    re.compile(r"(?<!\w)'(em)\b"): ["them"],
    re.compile("[0-9][万亿]?(元)"): ["块", "块钱"],
    re.compile("[0-9]万()[0-9]{2,3}(?![0-9])"): ["零"],
}
#: Here 著 is zhù, and not Taiwan's way to write 着.
_ZHU = re.compile("(?<![看拿念照按跟带])著[名作称述书者录]|[显卓名原巨土昭专编论译合遗]著")
_LISTED_IN_CHINESE = re.compile("|".join(["著", *filter(HAN_CHAR.match, SHORT_FORMS)]))
#: Here 儿 is a syllable of its own.
_ER = re.compile("儿[子童女科歌媳孙时戏]|[女婴幼孤胎健男少宠患育托弃妻孩侄]儿|新生儿|幸运儿|混血儿")


class Phrases(Generic[Value]):
    """Finds listed phrases in a text's words. Each phrase has a value."""

    def __init__(self, table: Mapping[Wording, Value]) -> None:
        self._table = table
        self._lengths: dict[str, set[int]] = {}
        for phrase in table:
            self._lengths.setdefault(phrase[0], set()).add(len(phrase))

    def find(self, units: Sequence[str]) -> Iterator[tuple[int, int, Value]]:
        """The first word, the end and the value of every occurrence. They may overlap."""
        if self._lengths.keys().isdisjoint(units):
            return
        for first, unit in enumerate(units):
            for length in self._lengths.get(unit, ()):
                phrase = tuple(units[first : first + length])
                if len(phrase) == length and phrase in self._table:
                    yield first, first + length, self._table[phrase]


def listed_forks(folded: str, words: Words) -> Iterator[Fork]:
    """看著 for 看着, and the listed short forms of both languages."""
    yield from starmap(words.fork, _listed()[0].find(words.units))
    yield from _outside(_ZHU, "著", folded, words, ("着",))


def may_be_listed(chinese: str) -> bool:
    """A quick look at a text of Chinese alone. Where it is False, `listed_forks` finds nothing."""
    return _LISTED_IN_CHINESE.search(chinese) is not None


def erhua_forks(folded: str, words: Words) -> Iterator[Fork]:
    """The 儿 of 一点儿 may be left out, but not that of 女儿."""
    for fork in _outside(_ER, "儿", folded, words, ()):
        if fork.first and HAN_CHAR.match(words.units[fork.first - 1]):
            yield fork


def latin_forks(text: str, folded: str, words: Words) -> Iterator[Fork]:
    """The forks of a text with letters, digits or marks. `folded` is as long as `text`."""
    units = words.units
    for fork in starmap(words.fork, _listed()[1].find(units)):
        if fork.first and units[fork.first - 1] in _NUMERALS:
            yield fork
    for at in range(len(units)):
        if units[at].isascii():
            yield from _joined(folded, words, at)
            yield from _in_number(words, at)
            start = words.starts[at]
            if wordings := _parted(text[start : start + len(units[at])], units[at]):
                yield words.fork(at, at + 1, wordings)
    marks = [(*mark.span(), SYMBOLS[mark[0]]) for mark in _SYMBOL.finditer(folded)]
    for pattern, names in _IN_CONTEXT.items():
        marks += [(*match.span(1), names) for match in pattern.finditer(folded)]
    for start, end, names in marks:
        if named := words.fork_at(start, end, _wordings(names)):
            yield named


def _joined(folded: str, words: Words, first: int) -> Iterator[Fork]:
    """A P P is APP, and Wi-Fi is WiFi. Two whole words with a space between them stay two."""
    units, starts, ends = words
    for last in range(first + 1, min(first + _LONGEST_JOIN, len(units))):
        gap = folded[ends[last - 1] : starts[last]]
        spelt = len(units[last - 1]) == 1 and len(units[last].removesuffix("'s")) == 1
        if not units[last].isascii() or not (gap in ("-", ".") or (spelt and gap in (" ", ". "))):
            return
        word = one_spelling("".join(units[first : last + 1]))
        yield words.fork(first, last + 1, [(word,), (word.replace("'", ""),)])


def _in_number(words: Words, at: int) -> Iterator[Fork]:
    """Beside a number's words, "oh" is zero, and "double five" is five five."""
    units = words.units
    following = units[at + 1] if at + 1 < len(units) else ""
    if units[at] in _ZEROS and (following in _IN_NUMBERS or (at and units[at - 1] in _IN_NUMBERS)):
        yield words.fork(at, at + 1, [("zero",)])
    elif units[at] in _REPEATS and (following in DIGIT_WORDS or following in _ZEROS):
        digit = "zero" if following in _ZEROS else following
        yield words.fork(at, at + 2, [(digit,) * _REPEATS[units[at]]])


def _parted(written: str, unit: str) -> list[Wording]:
    """A contraction in full, or the parts of a word such as YouTube."""
    if "'" in unit:
        found = _CONTRACTION.fullmatch(unit)
        if not found or found[1] in ("ca", "wo", "sha", "ai", "let"):
            return []
        stems = [(found[1],), *_parted(found[1], found[1])]
        return [(*stem, word) for stem in stems for word in CONTRACTIONS[found[2]]]
    if written[1:].islower() or written.lower() != unit:
        return []
    parts = _CAMEL_CASE.findall(written)
    return [tuple(part.lower() for part in parts)] if len(parts) > 1 else []


def _outside(
    kept: re.Pattern[str], char: str, folded: str, words: Words, wording: Wording
) -> Iterator[Fork]:
    """A fork at each `char` that is not in one of the words that keep it."""
    if char not in folded:
        return
    inside = {at for match in kept.finditer(folded) for at in range(*match.span())}
    for at, unit in enumerate(words.units):
        if unit == char and words.starts[at] not in inside:
            yield words.fork(at, at + 1, [wording])


def _wordings(phrases: Iterable[str]) -> list[Wording]:
    return [tuple(word for word, _, _ in written_words(text, 0, len(text))) for text in phrases]


@cache
def _listed() -> list[Phrases[list[Wording]]]:
    """The short forms, and the units."""
    return [
        Phrases(dict(zip(_wordings(table), map(_wordings, table.values()), strict=True)))
        for table in (SHORT_FORMS, UNITS)
    ]
