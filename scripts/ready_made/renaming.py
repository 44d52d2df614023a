"""Put listed or newly coined names in the place of a passage's own."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

import jieba
from pypinyin import lazy_pinyin

from ncner_spacy.core.folding import BLANK
from ncner_spacy.core.han import HAN_CHAR
from ncner_spacy.core.records import Entity
from ncner_spacy.network.passages import Passage

from .labels import CHOICES, coarse
from .lexicon import ordinary_words
from .listed import name_lists
from .rewriting import swap

_PLACE_KINDS = "省市县区镇乡村山河湖江岛湾港州街路桥寺"
_TRADE = re.compile(".{2}(股份|集团)?有限(责任)?公司$")


class Renamer:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._lists = name_lists()
        self._people = [name for name in self._lists["executive"] if len(name) == 3]
        surnames = Counter(name[0] for name in self._people)
        given = Counter(char for name in self._people for char in name[1:])
        self._wordlike = [
            word
            for word in ordinary_words()
            if len(word) == 2 and surnames[word[0]] >= 5 and given[word[1]] >= 5
        ]
        self._latin = [name.split(BLANK) for name in self._lists["PER"] if BLANK in name]
        self._divisions = defaultdict(list)
        for name in self._lists["division"] + self._lists["town"]:
            self._divisions[name[-1]].append(name)
        mentions = sorted({(p.units[s.start : s.end], s.label) for p in passages for s in p.gold})
        self._trades = [found[0] for name, _ in mentions if (found := _TRADE.search(name))]
        self._heads: dict[str, list[str]] = defaultdict(list)
        for name, label in mentions:
            if cut := _head_length(name, label):
                self._heads[coarse(label)].append(name[:cut])
        counts = Counter("".join(passage.units for passage in passages))
        common = sorted(char for char in counts if counts[char] >= 30 and HAN_CHAR.match(char))
        self._sound = {char: lazy_pinyin(char)[0] for char in common}
        self._alike = defaultdict(list)
        for char, sound in self._sound.items():
            self._alike[sound].append(char)

    def from_lists(self, passage: Passage) -> Passage:
        spans = [s for s in _apart(passage) if s.label in self._lists or s.label == "PLACE"]
        if not spans:
            return passage
        start, end, label = random.choice(spans)
        old = passage.units[start:end]
        if label == "PER":
            name = self._person(old)
        elif len(old) == 1:
            return passage
        elif label == "ORG":
            name = self._organisation(old)
        elif "GPE" in CHOICES[label] and len(old) > 2 and old[-1] in "省市县区镇乡":
            name = random.choice(self._divisions[old[-1]])
        else:
            kinds = ("GPE", "GPE", "short division") if "GPE" in CHOICES[label] else (label,)
            name = self._listed(*kinds)
        return swap(passage, start, end, name)

    def coin(self, passage: Passage) -> Passage:
        """The head of one name on the tail of another, which makes a name that no list has."""
        spans = [
            s for s in _apart(passage) if _head_length(passage.units[s.start : s.end], s.label)
        ]
        if not spans:
            return passage
        start, end, label = random.choice(spans)
        stop = start + _head_length(passage.units[start:end], label)
        return swap(passage, start, stop, random.choice(self._heads[coarse(label)]))

    def mishear(self, passage: Passage) -> Passage:
        spans = [span for span in passage.gold if span.end - span.start > 2 - (span.label == "PER")]
        if not spans:
            return passage
        place = random.randrange(*random.choice(spans)[:2])
        sound = self._sound.get(passage.units[place])
        return (
            swap(passage, place, place + 1, random.choice(self._alike[sound])) if sound else passage
        )

    def _listed(self, *kinds: str) -> str:
        return random.choice(self._lists[random.choice(kinds)])

    def _person(self, old: str) -> str:
        surname, first, second = (random.choice(self._people)[place] for place in range(3))
        if len(old) == 1 or "某" in old:
            return surname + old[1:]
        draw = random.random()
        if draw < 0.45:
            return surname + first + (second if draw < 0.27 else "")
        if draw > 0.88:
            return random.choice(self._wordlike)
        if draw < 0.49:
            return BLANK.join(random.choice(self._latin)[place] for place in (0, -1))
        return self._listed("japanese" if draw < 0.54 else "PER")

    def _organisation(self, old: str) -> str:
        if old.endswith("公司") and len(old) > 5:
            city, firm = self._listed("short division"), self._listed("firm")
            head = random.choice((city + firm, city + firm, firm, f"{firm}（{city}）"))
            return head + random.choice(self._trades)
        if old.endswith(("大学", "学院")):
            return self._listed("university")
        name = self._listed("ORG", "ORG", "stock")
        return name + random.choice(("公司", "集团", "", "", "")) if name.isascii() else name


def _apart(passage: Passage) -> list[Entity]:
    """The spans that no doubt touches."""
    return [
        span
        for span in passage.gold
        if not any(low < span.end and span.start < high for low, high in passage.ignored)
    ]


@cache
def _head_length(name: str, label: str) -> int:
    """The part that can be swapped: an organisation's first word, a place less its kind, or the
    start of a transliterated person. 0 where there is none."""
    if label == "ORG":
        first = len(next(jieba.cut(name, HMM=False)))
        return first if 2 <= first <= len(name) - 2 else 0
    if coarse(label) == "LOC":
        return len(name) - 1 if 3 <= len(name) <= 5 and name[-1] in _PLACE_KINDS else 0
    foreign = label == "PER" and len(name) >= 4 and not name[0].isascii() and "某" not in name
    return 2 if foreign else 0
