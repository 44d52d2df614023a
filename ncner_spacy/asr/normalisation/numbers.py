"""Find numbers written in digits, each with all its right readings.

A language has a list of rules. A rule's pattern finds one kind of number, and its function gives
the readings, the plainest first. Words are never turned into digits, so 李谷一 stays a name.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from .spoken_english import one_reading
from .words import Wording, written_words
from .written_forms import fold_variants

AMOUNT = r"(?:[0-9]{1,3}(?:,[0-9]{3})++(?![0-9])|[0-9]++)(?:\.[0-9]++)?+"
#: No further group of digits is joined on, as in 555-123-4567.
OPENS, CLOSES = r"(?<![0-9][-/.:])", r"(?![0-9]|[-/.:][0-9])"
DATE = (
    rf"{OPENS}(?P<a>[0-9]{{4}}|[0-9]{{1,2}})(?P<mark>[-/.])(?P<b>[0-9]{{1,2}})"
    rf"(?P=mark)(?P<c>[0-9]{{4}}|[0-9]{{1,2}})(?![0-9]|(?P=mark)[0-9])"
)
TIME = r"(?P<hour>[01]?[0-9]|2[0-4]):(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9]))?(?![0-9])"
#: One of three groups or more: of a telephone number, an address or a version.
GROUP = (
    r"(?P<digits>(?<=[0-9]\.)[0-9]++|[0-9]++(?=\.[0-9]++\.[0-9]|-[0-9]++-[0-9])"
    r"|(?<=[0-9]{2}-)[0-9]{3,}+(?![.,][0-9]))"
)
#: Longer numbers are only read digit by digit.
LONGEST_CARDINAL = 15

_MOST_READINGS = 200
_LOOSE = "?"
_DIGIT = re.compile("[0-9½¼¾]")

Rule = tuple[re.Pattern[str], Callable[..., list[str]]]


class Grammar(NamedTuple):
    #: Where a number may begin.
    opening: re.Pattern[str]
    #: The first to match there and give a reading wins. Its function takes the named groups.
    rules: Sequence[Rule]


class Number(NamedTuple):
    start: int
    end: int
    #: The plainest first.
    readings: Sequence[Wording]
    loose: frozenset[Wording]


class Date(NamedTuple):
    year: str
    month: int
    day: int


def find_numbers(text: str, start: int, end: int, grammar: Grammar) -> Iterator[Number]:
    """The numbers in a stretch of a text whose width and case are folded."""
    if not _DIGIT.search(text, start, end):
        return
    while opening := grammar.opening.search(text, start, end):
        start = opening.start() + 1
        for pattern, read in grammar.rules:
            match = pattern.match(text, opening.start(), end)
            if match and (found := _readings(read, **match.groupdict("")))[0]:
                yield Number(*match.span(), *found)
                start = match.end()
                break


def then(*parts: str | Iterable[str]) -> list[str]:
    """Each way to say the parts in turn. A part is its readings, or a single one.

    >>> then("two", ["point five", "and a half"])
    ['two point five', 'two and a half']
    """
    choices = ([part] if isinstance(part, str) else dict.fromkeys(part) for part in parts)
    return list(map(" ".join, islice(product(*choices), _MOST_READINGS)))


def loosely(readings: Iterable[str]) -> list[str]:
    """Mark readings that a different number has too. They never make two numbers equal."""
    return [f"{reading}{_LOOSE}" for reading in readings]


def possible_dates(a: str, b: str, c: str = "") -> list[Date]:
    """The dates that two or three groups of digits can stand for.

    >>> possible_dates("3", "25", "2024"), len(possible_dates("3", "5"))
    ([Date(year='2024', month=3, day=25)], 2)
    """
    if not all(group.isdigit() and len(group) <= 4 for group in (a, b)):
        return []
    orders = [(a, b, c)] if len(a) == 4 and c else [(c, a, b), (c, b, a)]
    dates = (Date(year, int(month), int(day)) for year, month, day in orders)
    real = (date for date in dates if 1 <= date.month <= 12 and 1 <= date.day <= 31)
    return [date for date in dict.fromkeys(real) if len(date.year) != 1]


def month_of_year(a: str, b: str) -> tuple[str, int] | None:
    """The year and the month of 2024-03 or of 03/2024."""
    year, month = sorted((a, b), key=len, reverse=True)
    if re.fullmatch("(?:19|20)[0-9]{2}", year) and re.fullmatch("0?[1-9]|1[0-2]", month):
        return year, int(month)
    return None


def is_telephone(left: str, right: str) -> bool:
    """Whether two groups with a dash between them look more like 555-1234 than like a range."""
    if not (left + right).isdigit() or len(left) < 3 or len(right) < 4:
        return False
    return left[0] == "0" or len(right) > 6 or (len(left) == 3 and not right.endswith("00"))


@lru_cache(maxsize=16_384)
def _readings(
    read: Callable[..., list[str]], **groups: str
) -> tuple[Sequence[Wording], frozenset[Wording]]:
    spoken = read(**groups)
    loose = frozenset(_wording(reading) for reading in spoken if _LOOSE in reading)
    return tuple(dict.fromkeys(map(_wording, spoken))), loose


def _wording(reading: str) -> Wording:
    words = list(written_words(fold_variants(reading), 0, len(reading)))
    return tuple(word for word, _, _ in one_reading(words))
