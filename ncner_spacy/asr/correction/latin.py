"""Propose repairs for names in Latin letters, in English or inside Chinese.

A run of words is compared with a name by its Metaphone key and by its spelling. The score weighs
those differences, and the length of the list, against how rare the heard words are in English.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import exp, log
from typing import NamedTuple

import numpy
from jellyfish import metaphone
from rapidfuzz.distance import Levenshtein

from ...core.folding import BLANK, fold
from ...core.han import HAN_CHAR
from .frequencies import Kind, frequencies
from .priors import SHORTEST_LIST
from .proposals import Proposal, Spelling
from .spoken_text import code_points, without_markers

#: The `'s` of a possessive is no part of a name, nor is a clitic that a tokeniser has split off.
_CLITIC = r"(?:s|m|d|re|ve|ll)(?![a-z])"
_WORD = re.compile(rf"(?<![a-z\d])(?!(?<='){_CLITIC}|n't)[a-z\d]+(?:'(?!{_CLITIC})[a-z]+)*")
_BETWEEN_WORDS = re.compile(f"[{BLANK}&-]+|(?<=(?<![a-z])[a-z])\\.{BLANK}*")
_VOWELS = re.compile("[aeiouy]+")
_RESPELLINGS = (
    *(("ph", "f"), ("ck|q|c(?![eihy])|ch(?=[rl])", "k"), ("c(?!h)|(?<=.)z", "s"), ("x", "ks")),
    *(("y|ee|ie|ea", "i"), ("oo|ou", "u"), (r"(?<=[^cstp])h(?![aeiou])", ""), (r"(\D)\1", r"\1")),
    (r"(?<=..[^aeiou])e$", ""),
)
#: A recogniser may cut a name into this many more words than it has.
_MORE_WORDS = 3
_CROWD = 12
#: The sounds at the start of a key that tell whether a longer run can be a name.
_HEAD = 5

# In nats. What is not a word is as surprising as _UNKNOWN, and `if` or `you` less than _COMMON.
_UNKNOWN, _COMMON = 19.0, 6.0
_BIAS = 5.0
#: What another sound costs; another letter; and that letter again, divided by the name's length.
_SOUND, _LETTER, _SHARE = 3.5, 1.0, 9.0
#: The most evidence that a name's letter gives.
_PER_LETTER = 2.4
#: For words that are written like a name, and against an ordinary word that is not.
_LIKE_A_NAME, _ORDINARY = 3.0, 2.0
_TIE = 0.3


class _Word(NamedTuple):
    start: int
    end: int
    letters: str
    #: Whether only a space, a hyphen or an initial's dot parts it from the word before.
    follows: bool
    #: Whether it has one capital, at its start, or stands among Chinese characters.
    like_a_name: bool


class _Form(NamedTuple):
    letters: str
    respelt: str
    key: str


def letters_of(name: str) -> str:
    """
    >>> letters_of("AT&T"), letters_of("Zoë O'Neil")
    ('att', 'zoeoneil')
    """
    return re.sub(r"[^a-z\d]", "", fold(name))


@lru_cache(maxsize=1 << 16)
def _form(letters: str) -> _Form:
    respelt = letters
    for pattern, plain in _RESPELLINGS:
        respelt = re.sub(pattern, plain, respelt)
    return _Form(letters, respelt, _key(letters))


@lru_cache(maxsize=1 << 16)
def _key(letters: str) -> str:
    """Metaphone, with one sign for every first vowel, and one for a sound that is doubled."""
    return re.sub(r"(.)\1+", r"\1", re.sub("^[AEIOU]", "A", metaphone(letters)))


def _near_keys(key: str) -> set[str]:
    """The key, and where it is long enough to bear that, the key less each one of its sounds."""
    return {key, *(key[:at] + key[at + 1 :] for at in range(len(key)) if len(key) > 3)}


class LatinIndex:
    def __init__(self, spellings: Sequence[Spelling]) -> None:
        self._right: set[tuple[int, str]] = set()
        self._by_key: defaultdict[tuple[int, str], list[tuple[_Form, Spelling]]] = defaultdict(list)
        self._heads: set[tuple[int, str]] = set()
        #: By first word: how many words the names have.
        self._sizes: defaultdict[str, set[int]] = defaultdict(set)
        self._most_words = self._most_letters = 0
        for spelling in spellings:
            form, words = _form(letters_of(spelling.text)), _words(spelling.text)
            self._right.add((spelling.owner, " ".join(word.letters for word in words)))
            self._sizes[words[0].letters if words else ""].add(len(words))
            self._heads.update(product([spelling.owner], _near_keys(form.key[:_HEAD])))
            for key in _near_keys(form.key):
                self._by_key[spelling.owner, key].append((form, spelling))
            self._most_words = max(self._most_words, len(words) + _MORE_WORDS)
            self._most_letters = max(self._most_letters, len(form.letters) + 3)

    def propose(
        self, text: str, source: int, owner: int, list_size: int, threshold: float
    ) -> Iterator[Proposal]:
        """The repairs in one text that score at least `threshold`."""
        words = _words(without_markers(text)) if self._right else []
        owners, prior = {0, owner}, log(max(list_size, SHORTEST_LIST)) + _BIAS
        right = self._right_runs(words, owners)
        for run in self._runs(words, owners):
            heard = [words[at].letters for at in run]
            kept = {right[at] for at in run if at in right}
            if any(r == run or r.start < run.start or r.stop > run.stop for r in kept):
                continue
            fits = [
                (
                    _evidence(words[run.start : run.stop], form, spelling) - misfit - prior,
                    misfit,
                    spelling,
                )
                for misfit, form, spelling in self._fits(heard, owners)
                if _spares([[words[at].letters for at in r] for r in kept], heard, form)
            ]
            if fits:
                log_odds, least, _ = min(fits, key=lambda fit: fit[1])
                if (score := 1 / (1 + exp(-max(log_odds, -30)))) >= threshold:
                    tied = tuple(name for _, misfit, name in fits if misfit < least + _TIE)
                    yield Proposal(source, words[run[0]].start, words[run[-1]].end, score, tied)

    def _right_runs(self, words: Sequence[_Word], owners: set[int]) -> dict[int, range]:
        """By word: the longest listed name that holds it, whatever its punctuation."""
        right: dict[int, range] = {}
        for first, word in enumerate(words):
            for size in self._sizes.get(word.letters, ()):
                run = range(first, min(first + size, len(words)))
                spelt = " ".join(words[at].letters for at in run)
                if any((owner, spelt) in self._right for owner in owners):
                    right |= {at: run for at in run if len(run) > len(right.get(at, ()))}
        return right

    def _runs(self, words: Sequence[_Word], owners: set[int]) -> Iterator[range]:
        """Stretches of words, each grown for as long as it may begin a name."""
        for first in range(len(words)):
            letters = ""
            for last in range(first, min(first + self._most_words, len(words))):
                letters += words[last].letters
                if (last > first and not words[last].follows) or len(letters) > self._most_letters:
                    break
                if len(key := _key(letters)) > _HEAD + 1:
                    heads = product(owners, _near_keys(key[:_HEAD]))
                    if self._heads.isdisjoint(heads):
                        break
                yield range(first, last + 1)

    def _fits(self, words: list[str], owners: set[int]) -> list[tuple[float, _Form, Spelling]]:
        """The names that the words may be, each with what the difference costs."""
        key = _key("".join(words))
        near = {
            entry: None
            for owner in sorted(owners)
            for variant in sorted(_near_keys(key))
            if (entries := self._by_key.get((owner, variant)))
            for entry in entries
            if len(entries) <= _CROWD or entry[0].key == key
        }
        heard = _form("".join(words)) if near else None
        costs = ((_misfit(heard, form), form, name) for form, name in near if heard)
        return [(cost, form, name) for cost, form, name in costs if cost is not None]


def _words(text: str) -> list[_Word]:
    folded = fold(text)
    words: list[_Word] = []
    for word in _WORD.finditer(folded):
        gap = (words[-1].end if words else 0, word.start())
        follows = bool(_BETWEEN_WORDS.fullmatch(folded, *gap)) and "\n" not in text[slice(*gap)]
        beside = text[max(word.start() - 2, 0) : word.end() + 2]
        capital = follows and len(word[0]) > 1 and text[slice(*word.span())].istitle()
        like_a_name = capital or bool(HAN_CHAR.search(beside))
        words.append(_Word(*word.span(), word[0].replace("'", ""), follows, like_a_name))
    return words


def _misfit(heard: _Form, name: _Form) -> float | None:
    """None for what is no mishearing: another number, an added ending, or too much to change."""
    edits = Levenshtein.distance(heard.respelt, name.respelt)
    numbers = (re.findall(r"\d+", form.letters) for form in (heard, name))
    shorter, longer = sorted((heard.letters, name.letters), key=len)
    if 5 * edits > 2 * len(name.respelt) or next(numbers) != next(numbers):
        return None
    if longer.startswith(shorter) and longer[len(shorter) :] in ("s", "es", "n", "an", "ed", "er"):
        return None
    syllables = [len(_VOWELS.findall(form.respelt)) for form in (heard, name)]
    sounds = Levenshtein.distance(heard.key, name.key) + abs(syllables[0] - syllables[1]) / 2
    return _SOUND * sounds + (_LETTER + _SHARE / len(name.respelt)) * edits


def _spares(right: list[list[str]], heard: list[str], name: _Form) -> bool:
    """Whether the repair keeps the right names inside it, and needs the words at both its edges."""
    if not all("".join(words) in name.letters for words in right):
        return False
    whole, *parts = (
        Levenshtein.distance(form.respelt, name.respelt) + Levenshtein.distance(form.key, name.key)
        for form in (_form("".join(words)) for words in (heard, heard[1:], heard[:-1]) if words)
    )
    return all(part > whole for part in parts)


def _evidence(words: list[_Word], name: _Form, spelling: Spelling) -> float:
    """How unlikely the heard words are by chance, as far as a name of this length can show it.

    Words go together more often than their own counts say, so all but the rarest count in part.
    Those that the name has too count in full.
    """
    heard = [word.letters for word in words]
    own = {word.letters for word in _words(spelling.text)}
    shared = sum(_surprisal(word) for word in heard if word in own)
    others = sorted((_surprisal(word) for word in heard if word not in own), reverse=True)
    surprisal = shared / 2 + sum(others[:1]) + sum(max(each - _COMMON, 0) for each in others[1:])
    evidence = min(surprisal, _PER_LETTER * (len(name.letters) + 1))
    if not any(word.like_a_name for word in words):
        return evidence - _ORDINARY * (_UNKNOWN not in others and not shared)
    # Jane is written like a name too, and is not John.
    telling = len(name.letters) > 5 or _form("".join(heard)).respelt == name.respelt
    return evidence + _LIKE_A_NAME * telling


@lru_cache(maxsize=1 << 16)
def _surprisal(word: str) -> float:
    count = frequencies().count(Kind.ENGLISH, code_points(word), numpy.zeros(1, int), len(word))[0]
    return min(log(1e8 / count), _UNKNOWN) if count else _UNKNOWN
