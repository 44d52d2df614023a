"""Make newspaper text look like speech, chat and today's web, with its labels kept true."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

import jieba
from pypinyin import lazy_pinyin

from ncner_spacy.core.folding import BLANK, UNREADABLE, fold
from ncner_spacy.core.records import Entity
from ncner_spacy.network.passages import Passage

from .lexicon import modern_names

_PUNCTUATION = re.compile(rf"[^\w·]|{BLANK}")
_CLAUSE_END = re.compile("[，；：！？]")
_PLACE_KINDS = "省市县区镇乡村山河湖江岛湾港州街路桥寺"
_CLUTTER = ("#", "@", "😂", "🙏🙏", "~", "[赞]", BLANK, UNREADABLE)
_LATIN_CLUTTER = ("<{}>", "</{}>", "<{}>", "</{}>", "&{}；", "[{}]", "http：//{}.cn/")


class Noise:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._names = {label: [fold(n) for n in names] for label, names in modern_names().items()}
        people = {p.units[s.start : s.end] for p in passages for s in p.gold if s.label == "PER"}
        surnames = Counter(name[0] for name in people if len(name) == 3)
        self._people = sorted(n for n in people if len(n) == 3 and surnames[n[0]] >= 8)
        self._latin = [name.split(BLANK) for name in self._names["PER"] if BLANK in name]
        self._heads: dict[str, list[str]] = defaultdict(list)
        mentions = {(p.units[s.start : s.end], s.label) for p in passages for s in p.gold}
        for name, label in sorted(mentions):
            if cut := _head_length(name, label):
                self._heads[label].append(name[:cut])
        counts = Counter(char for passage in passages for char in passage.units)
        common = sorted(char for char in counts if counts[char] >= 10 and "一" <= char <= "鿿")
        self._sound = {char: lazy_pinyin(char)[0] for char in common}
        self._alike = defaultdict(list)
        for char, sound in self._sound.items():
            self._alike[sound].append(char)

    def __call__(self, passage: Passage) -> Passage:
        for rate, change in (
            (0.12, self._new_name),
            (0.2, self._coin_name),
            (0.05, self._mishear),
            (0.06, _fragment),
            (0.25, _drop_punctuation),
            (0.03, _space_out),
            (0.05, _clutter),
        ):
            if random.random() < rate:
                changed = change(passage)
                passage = changed if changed.units else passage
        return passage

    def _new_name(self, passage: Passage) -> Passage:
        """A present-day name, or a new pairing of a surname and a given name."""
        spans = [span for span in passage.gold if span.end - span.start > 1]
        if not spans:
            return passage
        start, end, label = random.choice(spans)
        name = random.choice(self._names[label])
        if label == "PER" and random.random() < 0.6:
            given = [random.choice(self._people)[place] for place in (1, 2)]
            name = random.choice(self._people)[0] + "".join(given[random.random() < 0.4 :])
        elif label == "PER" and random.random() < 0.3:
            name = BLANK.join(random.choice(self._latin)[place] for place in (0, -1))
        elif label == "ORG" and name.isascii() and random.random() < 0.4:
            name += random.choice(("公司", "公司", "集团"))
        return _rewrite(passage, {start: name, **dict.fromkeys(range(start + 1, end), "")})

    def _coin_name(self, passage: Passage) -> Passage:
        """The head of one name on the tail of another, which makes a name that no list has."""
        spans = [s for s in passage.gold if _head_length(passage.units[s.start : s.end], s.label)]
        if not spans:
            return passage
        start, end, label = random.choice(spans)
        stop = start + _head_length(passage.units[start:end], label)
        head = random.choice(self._heads[label])
        return _rewrite(passage, {start: head, **dict.fromkeys(range(start + 1, stop), "")})

    def _mishear(self, passage: Passage) -> Passage:
        spans = [span for span in passage.gold if span.end - span.start > 2 - (span.label == "PER")]
        if not spans:
            return passage
        place = random.randrange(*random.choice(spans)[:2])
        sound = self._sound.get(passage.units[place])
        return _rewrite(passage, {place: random.choice(self._alike[sound])}) if sound else passage


@cache
def _head_length(name: str, label: str) -> int:
    """The part that can be swapped: an organisation's first word, a place less its kind, or the
    start of a transliterated person. 0 where there is none."""
    if label == "ORG":
        first = len(next(jieba.cut(name, HMM=False)))
        return first if 2 <= first <= len(name) - 2 else 0
    if label == "LOC":
        return len(name) - 1 if 3 <= len(name) <= 5 and name[-1] in _PLACE_KINDS else 0
    return 2 if len(name) >= 4 and not name[0].isascii() else 0


def _drop_punctuation(passage: Passage) -> Passage:
    filler = BLANK if random.random() < 0.12 else ""
    inside = _inside(passage)
    marks = (match.start() for match in _PUNCTUATION.finditer(passage.units))
    return _rewrite(passage, {place: "" if place in inside else filler for place in marks})


def _fragment(passage: Passage) -> Passage:
    """One clause, or one name alone, as in a title or a search box."""
    inside = _inside(passage)
    ends = [m.start() for m in _CLAUSE_END.finditer(passage.units) if m.start() not in inside]
    edges = [-1, *ends, len(passage.units)]
    index = random.randrange(len(edges) - 1)
    start, end = edges[index] + 1, edges[index + 1]
    names = [span for span in passage.gold if span.end - span.start > 1]
    if names and random.random() < 0.25:
        start, end, _ = random.choice(names)
    return _rewrite(passage, dict.fromkeys([*range(start), *range(end, len(passage.units))], ""))


def _clutter(passage: Passage) -> Passage:
    """Markup, links and emoji: at the edges of names, and anywhere else outside them."""
    inside = _inside(passage)
    free = [place for place in range(len(passage.units)) if place not in inside]
    edges = [edge for span in passage.gold for edge in span[:2]]
    gaps = {}
    for place in (
        *random.sample(free, min(1, len(free))),
        *random.sample(edges, min(1, len(edges))),
    ):
        word = "".join(random.choices(ascii_lowercase, k=random.randint(1, 7)))
        gaps[place] = random.choice((*_CLUTTER, *_LATIN_CLUTTER)).format(word)
    return _rewrite(passage, {}, gaps)


def _space_out(passage: Passage) -> Passage:
    """A space between words or between characters, as many recognisers write."""
    passage = _drop_punctuation(passage)
    text = passage.units
    places = [start for _, start, _ in jieba.tokenize(text, HMM=False)]
    places = list(range(len(text))) if random.random() < 0.3 else places
    apart = (p for p in places if p and BLANK not in text[p - 1 : p + 1])
    return _rewrite(passage, {}, {p: BLANK for p in apart if not text[p - 1 : p + 1].isascii()})


def _inside(passage: Passage) -> set[int]:
    return {place for span in passage.gold for place in range(span.start, span.end)}


def _rewrite(
    passage: Passage, changes: dict[int, str], gaps: dict[int, str] | None = None
) -> Passage:
    """Put `changes` in the place of characters, and `gaps` before them. Spans follow, or go."""
    text, starts, ends = "", [], [0]
    for place, char in enumerate([*passage.units, ""]):
        text += (gaps or {}).get(place, "")
        starts.append(len(text))
        text += changes.get(place, char)
        ends.append(len(text))
    return Passage(
        text,
        gold=tuple(
            Entity(starts[a], ends[b], x) for a, b, x in passage.gold if starts[a] < ends[b]
        ),
        ignored=tuple((starts[a], ends[b]) for a, b in passage.ignored if starts[a] < ends[b]),
    )
