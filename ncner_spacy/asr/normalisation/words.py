"""The words that are scored, and the places where other words would be just as right."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ...core.han import HAN

#: A word, with its start and end in the original text.
Word = tuple[str, int, int]
Wording = tuple[str, ...]

_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_ACCENTED = re.compile("(?<=[a-z])[\u0300-\u036f]+")


class Fork(NamedTuple):
    """The words from `first` up to `last`, which may be none, have other right wordings."""

    first: int
    last: int
    #: The same stretch in the original text.
    start: int
    end: int
    wordings: Sequence[Wording]
    #: Wordings that a different number has too: "two fifty" is both 250 and $2.50.
    loose: frozenset[Wording] = frozenset()
    #: Whether the file itself gives the wordings, as STM does.
    given: bool = False


class Words(NamedTuple):
    """Normalised words, and the span of the original text that each came from."""

    units: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, words: Sequence[Word]) -> "Words":
        return cls(*zip(*words, strict=True)) if words else cls((), (), ())

    def fork(self, first: int, last: int, wordings: Sequence[Wording]) -> Fork:
        """A fork over one word or more."""
        return Fork(first, last, self.starts[first], self.ends[last - 1], wordings)

    def fork_at(self, start: int, end: int, wordings: Sequence[Wording]) -> Fork | None:
        """A fork over a stretch of the text, or None where that would cut a word or a number."""
        first, last = bisect_right(self.ends, start), bisect_left(self.starts, end)
        if first < last and (self.starts[first] < start or self.ends[last - 1] > end):
            return None
        return Fork(first, last, start, end, wordings)

    def reworded(self, taken: Iterable[tuple[Fork, Wording]]) -> "Words":
        """These words with a wording taken at some forks, which come in order."""
        old = list(zip(*self, strict=True))
        new: list[Word] = []
        done = 0
        for fork, wording in taken:
            new += old[done : fork.first]
            start, done = fork.start, fork.last
            if len(wording) > 1 and self._opens_with(fork, wording[0]):
                # The "is" of "John's" lies outside the name.
                new.append((wording[0], start, start := start + len(wording[0])))
                wording = wording[1:]
            new += [(word, start, fork.end) for word in wording]
        return Words.of(new + old[done:])

    def _opens_with(self, fork: Fork, word: str) -> bool:
        """Whether a fork holds one word that has its place to itself, and begins with `word`."""
        if fork.last - fork.first != 1 or len(word) >= fork.end - fork.start:
            return False
        return self.units[fork.first].startswith(f"{word}'")


def written_words(text: str, start: int, end: int) -> Iterator[Word]:
    """The words in a stretch of a text whose width and case are folded. `&` is one."""
    for match in _word_pattern().finditer(text, start, end):
        yield one_spelling(match[0]), *match.span()


@lru_cache(maxsize=65_536)
def one_spelling(word: str) -> str:
    """With no dots or accents, and spelt the American way.

    >>> [one_spelling(word) for word in ("u.s", "café", "neighbour's")]
    ['us', 'cafe', "neighbor's"]
    """
    word = word.replace(".", "")
    if not word.isascii():
        word = unicodedata.normalize("NFKD", word).casefold()
        word = unicodedata.normalize("NFKC", _ACCENTED.sub("", word)).translate(_LETTERS)
    if not word.isascii():
        return word

    from breame.spelling import get_american_spelling

    stem, apostrophe, rest = word.partition("'")
    return f"{get_american_spelling(stem)}{apostrophe}{rest}"


@cache
def _word_pattern() -> re.Pattern[str]:
    """A Chinese character, a dotted acronym (u.s.), or a run of letters with its apostrophes."""
    marks = "".join(c for c in map(chr, range(0x300, 0x3100)) if unicodedata.category(c)[0] == "M")
    letter = rf"[^\W_{HAN}]"
    run = rf"{letter}(?:{letter}|[{marks}])*"
    return re.compile(rf"[{HAN}]|[a-z](?:\.[a-z](?![a-z]))+(?:\.?'s\b)?|{run}(?:'{run})*|&")
