"""Cut a text into the words that are scored, each with its place in the original text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress, islice, pairwise, starmap

from ...core.han import HAN, HAN_CHAR, simplify
from ..transcripts.transcript import Choice
from .chinese_numbers import CHINESE
from .english_numbers import ENGLISH
from .numbers import find_numbers
from .spoken_english import one_reading
from .wordings import Phrases, erhua_forks, latin_forks, listed_forks, may_be_listed
from .words import Fork, Word, Wording, Words, written_words
from .written_forms import blank_markers, fold_variants, fold_width_and_case

FILLERS = frozenset(
    [*("um", "umm", "uh", "uhm", "er", "erm", "ah", "eh", "hm", "hmm", "mm", "mmm", "mhm")]
    + [*"嗯呃啊哦噢喔唉哎诶欸"]
)

_ALL_HAN = re.compile(f"[{HAN}]*")
_RAW_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]+")
_MOST_WORDINGS = 200


@dataclass(frozen=True)
class Normaliser:
    """Gives a text's words, each number in its plainest reading, and their other right wordings."""

    lang: str
    raw: bool = False
    drop_fillers: bool = False
    fold_erhua: bool = False
    #: Groups of phrases that count as equal.
    equivalents: tuple[tuple[str, ...], ...] = ()

    @property
    def name(self) -> str:
        return "raw" if self.raw else "standard"

    @property
    def description(self) -> str:
        language = "Chinese" if self.lang == "zh" else "English"
        steps = [
            "width and case folded, split at spaces and Chinese characters"
            if self.raw
            else "markers blanked, width and case folded, traditional to simplified, "
            f"digits spelt out in {language} in any right reading, "
            "spellings and short forms folded, punctuation dropped"
        ]
        steps += ["fillers dropped"] * self.drop_fillers + ["erhua optional"] * self.fold_erhua
        if self.equivalents:
            steps.append(f"groups of equivalents: {len(self.equivalents):,}")
        return ", ".join(steps)

    @cached_property
    def rewords(self) -> bool:
        """Whether a text can have forks other than its file's own choices."""
        return not self.raw or self.fold_erhua or bool(self.equivalents)

    def __call__(self, text: str, choices: Sequence[Choice] = ()) -> Words:
        """The text's words. No word or number runs across the edge of one of its `choices`."""
        if _ALL_HAN.fullmatch(text) and not self.drop_fillers:
            return self._characters([text])[0]
        folded = self._fold(text)
        words = [word for piece in _pieces(text, choices) for word in self._words(folded, *piece)]
        if self.drop_fillers:
            words = [word for word in words if not _is_filler(word, folded)]
        return Words.of(words if self.raw else one_reading(words))

    def each(self, texts: Sequence[str], choices: Sequence[Sequence[Choice]]) -> list[Words]:
        """The words of many texts, each with its choices. Those of Chinese alone fold together."""
        alone = [not self.drop_fillers and bool(_ALL_HAN.fullmatch(text)) for text in texts]
        chinese = iter(self._characters(list(compress(texts, alone))))
        return [
            next(chinese) if is_alone else self(text, own)
            for text, own, is_alone in zip(texts, choices, alone, strict=True)
        ]

    def forks(
        self, text: str, words: Words, choices: Sequence[Choice] = (), *, is_reference: bool = False
    ) -> list[Fork]:
        """The places where a text has other right wordings than its `words`. They may overlap.

        A reference takes no equivalents, or two groups that share a phrase would become one.
        """
        only_listed = not (choices or self.equivalents or self.fold_erhua)
        if only_listed and isinstance(words.units, str) and not may_be_listed(words.units):
            return []
        forks: list[Fork | None] = []
        for start, end, others in choices:
            fork = words.fork_at(start, end, [w for other in others for w in self.wordings(other)])
            forks.append(fork and fork._replace(given=True))
        if self.equivalents and not is_reference:
            forks += starmap(words.fork, self._equivalents.find(words.units))
        if self.rewords:
            forks += self._built_in_forks(text, words, choices)
        return list(filter(None, forks))

    def wordings(self, phrase: str) -> list[Wording]:
        """The right wordings of a short phrase, the plainest first."""
        words = self(phrase)
        forks = [fork for fork in self.forks(phrase, words) if fork.first < fork.last]
        # For each place in the phrase, the wordings of what stands before it.
        before: list[list[Wording]] = [[()]]
        for last, unit in enumerate(words.units, 1):
            ways: list[tuple[int, Wording]] = [(last - 1, (unit,))]
            ways += [(f.first, wording) for f in forks if f.last == last for wording in f.wordings]
            joined = (head + wording for first, wording in ways for head in before[first])
            before.append(list(dict.fromkeys(islice(joined, _MOST_WORDINGS))))
        return before[-1]

    def _characters(self, texts: Sequence[str]) -> list[Words]:
        if texts and not self.raw:
            texts = fold_variants(simplify("\n".join(texts))).split("\n")
        spans = map(_character_spans, map(len, texts))
        return [
            Words(text, starts, ends) for text, (starts, ends) in zip(texts, spans, strict=True)
        ]

    def _fold(self, text: str) -> str:
        text = fold_width_and_case(text)
        return text if self.raw else fold_variants(simplify(blank_markers(text)))

    def _words(self, folded: str, start: int, end: int) -> Iterator[Word]:
        if self.raw:
            yield from ((word[0], *word.span()) for word in _RAW_WORD.finditer(folded, start, end))
            return
        for number in find_numbers(folded, start, end, CHINESE if self.lang == "zh" else ENGLISH):
            yield from self._written(folded, start, number.start)
            yield from ((word, number.start, number.end) for word in number.readings[0])
            start = number.end
        yield from self._written(folded, start, end)

    def _written(self, folded: str, start: int, end: int) -> Iterator[Word]:
        for word in written_words(folded, start, end):
            if word[0] != "&":
                yield word
            elif self.lang == "en":
                yield "and", word[1], word[2]

    def _built_in_forks(
        self, text: str, words: Words, choices: Sequence[Choice]
    ) -> Iterator[Fork | None]:
        only_han = isinstance(words.units, str)
        folded = words.units if isinstance(words.units, str) else self._fold(text)
        if self.fold_erhua:
            yield from erhua_forks(folded, words)
        if self.raw:
            return
        yield from listed_forks(folded, words)
        if only_han:
            return
        yield from latin_forks(text, folded, words)
        # Speakers of Chinese say "iPhone fifteen", and one corpus may hold both languages.
        chinese = self.lang == "zh" or HAN_CHAR.search(folded)
        for grammar in [ENGLISH, CHINESE] if chinese else [ENGLISH]:
            for piece in _pieces(text, choices):
                for start, end, readings, loose in find_numbers(folded, *piece, grammar):
                    fork = words.fork_at(start, end, readings)
                    yield fork and fork._replace(loose=loose)

    @cached_property
    def _equivalents(self) -> Phrases[list[Wording]]:
        plain = Normaliser(self.lang, self.raw, self.drop_fillers, self.fold_erhua)
        table: dict[Wording, list[Wording]] = {}
        for group in self.equivalents:
            wordings = [wording for phrase in group for wording in plain.wordings(phrase)]
            for wording in filter(None, wordings):
                table.setdefault(wording, []).extend(filter(None, wordings))
        return Phrases(table)


def _pieces(text: str, choices: Sequence[Choice]) -> Iterator[tuple[int, int]]:
    return pairwise([0, *(edge for choice in choices for edge in choice[:2]), len(text)])


def _is_filler(word: Word, folded: str) -> bool:
    """The mm of 5 mm is no filler."""
    unit, start, _ = word
    before = folded[max(start - 2, 0) : start].strip()
    return unit in FILLERS and not (unit == "mm" and before[-1:].isdigit())


@lru_cache(maxsize=256)
def _character_spans(length: int) -> tuple[range, range]:
    return range(length), range(1, length + 1)


def rate_name(frequencies: Mapping[str, int]) -> str:
    """CER for Chinese, WER for other words, and MER where each kind is over 1% of them."""
    chinese = sum(count for word, count in frequencies.items() if HAN_CHAR.match(word))
    share = chinese / max(sum(frequencies.values()), 1)
    return "CER" if share >= 0.99 else "WER" if share <= 0.01 else "MER"
