"""Make edited text look like speech, chat and the web, with its labels kept true."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from string import ascii_lowercase

import jieba

from ncner_spacy.core.folding import BLANK, UNREADABLE
from ncner_spacy.network.passages import Passage

from .renaming import Renamer
from .rewriting import inside_spans, rewrite

_PUNCTUATION = re.compile(rf"[^\w·]|{BLANK}")
_CLAUSE_END = re.compile("[，；：！？]")
_CLUTTER = ("#", "@", "😂", "🙏🙏", "~", "[赞]", BLANK, UNREADABLE)
_LATIN_CLUTTER = ("<{}>", "</{}>", "<{}>", "</{}>", "&{}；", "[{}]", "http：//{}.cn/")


class Noise:
    def __init__(self, passages: Sequence[Passage]) -> None:
        names = Renamer(passages)
        self._changes: list[tuple[float, Callable[[Passage], Passage]]] = [
            (0.18, names.from_lists),
            (0.12, names.coin),
            (0.03, names.mishear),
            (0.06, _fragment),
            (0.15, drop_punctuation),
            (0.02, _space_out),
            (0.03, _clutter),
            (0.03, _pad_name),
            (0.12, _one_case),
        ]

    def __call__(self, passage: Passage) -> Passage:
        for rate, change in self._changes:
            if random.random() < rate:
                changed = change(passage)
                passage = changed if changed.units else passage
        return passage


def drop_punctuation(passage: Passage) -> Passage:
    filler = BLANK if random.random() < 0.12 else ""
    inside = inside_spans(passage)
    marks = (match.start() for match in _PUNCTUATION.finditer(passage.units))
    return rewrite(passage, {place: "" if place in inside else filler for place in marks})


def _pad_name(passage: Passage) -> Passage:
    """Bylines and rosters pad a name of two characters to the width of three."""
    names = [s for s in passage.gold if s.label == "PER" and s.end - s.start == 2]
    return rewrite(passage, {}, {random.choice(names).start + 1: BLANK}) if names else passage


def _one_case(passage: Passage) -> Passage:
    """Recognisers and hurried typists keep to one letter case."""
    case = str.lower if random.random() < 0.75 else str.upper
    return replace(passage, units=re.sub("[A-Za-z]+", lambda word: case(word[0]), passage.units))


def _fragment(passage: Passage) -> Passage:
    """One clause, or one name alone, as in a title or a search box."""
    inside = inside_spans(passage)
    ends = [m.start() for m in _CLAUSE_END.finditer(passage.units) if m.start() not in inside]
    edges = [-1, *ends, len(passage.units)]
    index = random.randrange(len(edges) - 1)
    start, end = edges[index] + 1, edges[index + 1]
    # A title with no context is only a phrase.
    names = [s for s in passage.gold if s.end - s.start > 1 and s.label != "WORK_OF_ART"]
    if names and random.random() < 0.25:
        start, end, _ = random.choice(names)
    return rewrite(passage, dict.fromkeys([*range(start), *range(end, len(passage.units))], ""))


def _clutter(passage: Passage) -> Passage:
    """Markup, links and emoji: at the edges of names, and anywhere else outside them."""
    inside = inside_spans(passage)
    free = [place for place in range(len(passage.units)) if place not in inside]
    edges = [edge for span in passage.gold for edge in span[:2]]
    gaps = {}
    for place in (
        *random.sample(free, min(1, len(free))),
        *random.sample(edges, min(1, len(edges))),
    ):
        word = "".join(random.choices(ascii_lowercase, k=random.randint(1, 7)))
        gaps[place] = random.choice((*_CLUTTER, *_LATIN_CLUTTER)).format(word)
    return rewrite(passage, {}, gaps)


def _space_out(passage: Passage) -> Passage:
    """A space between words or between characters, as many recognisers write."""
    passage = drop_punctuation(passage)
    text = passage.units
    places = [start for _, start, _ in jieba.tokenize(text, HMM=False)]
    places = list(range(len(text))) if random.random() < 0.3 else places
    apart = (p for p in places if p and BLANK not in text[p - 1 : p + 1])
    return rewrite(passage, {}, {p: BLANK for p in apart if not text[p - 1 : p + 1].isascii()})
