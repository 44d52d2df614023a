"""English reads 105, 1,500 and 2019 in two ways each. Keep one reading, still in words."""

from collections.abc import Iterator, Sequence

from .words import Word

_UNITS = "one two three four five six seven eight nine"
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "ten twenty thirty forty fifty sixty seventy eighty ninety"
_UNIT_OF_TEEN = dict(zip(_TEENS.split(), _UNITS.split(), strict=True))
_TWO_DIGITS = {*_TEENS.split(), *_TENS.split()}
_BELOW_HUNDRED = {*_UNITS.split(), *_TWO_DIGITS}
_SCALES = {"hundred", "thousand", "million", "billion"}
DIGIT_WORDS = ("zero", *_UNITS.split())
NUMBER_WORDS = {*DIGIT_WORDS, *_BELOW_HUNDRED, *_SCALES}


def one_reading(words: Sequence[Word]) -> list[Word]:
    """The words, with each number that has two readings in the one that is kept."""
    if _SCALES.isdisjoint(word[0] for word in words):
        return list(words)
    words = [
        word
        for before, word, after in _in_context(words)
        if not (word[0] == "and" and before in _SCALES and after in _BELOW_HUNDRED)
    ]
    read: list[Word] = []
    for before, (word, start, end), after in _in_context(words):
        if word in _UNIT_OF_TEEN and after == "hundred":
            read += [(part, start, end) for part in ("one", "thousand", _UNIT_OF_TEEN[word])]
        elif (before, word) == ("two", "thousand") and after in _TWO_DIGITS and _opens_number(read):
            read[-1] = ("twenty", read[-1][1], end)
        else:
            read.append((word, start, end))
    return read


def _opens_number(read: Sequence[Word]) -> bool:
    """Whether the last word starts a number, unlike the "two" of "forty two"."""
    return len(read) < 2 or read[-2][0] not in (*_TENS.split(), *_SCALES)


def _in_context(words: Sequence[Word]) -> Iterator[tuple[str, Word, str]]:
    units = ["", *(word[0] for word in words), ""]
    return zip(units, words, units[2:], strict=False)
