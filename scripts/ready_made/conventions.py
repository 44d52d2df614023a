"""Bring each corpus to MSRA's convention. A span labelled UNSURE has no loss and is not scored."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ncner_spacy.core.folding import fold
from ncner_spacy.core.records import Entity, Record

UNSURE = "UNSURE"

_WEIBO = {"PER.NAM": "PER", "GPE.NAM": "LOC", "LOC.NAM": "LOC", "ORG.NAM": "ORG"}
# CLUENER counts competitions and common nouns as organisations, and MSRA does not.
_COMPETITIONS = ("杯", "赛", "甲", "乙", "超", "冠", "欧战", "奥运", "奥运会", "nba")
_COMMON_NOUNS = ("央行", "军方", "警方", "政府", "法院", "俱乐部", "协会", "银行", "商业银行")


def from_weibo(record: Record) -> Record:
    """Nominal mentions are no entities. An @handle is a person there, and no name elsewhere."""
    spans = [
        Entity(start, end, UNSURE if record.text[start - 1 : start] == "@" else _WEIBO[label])
        for start, end, label in record.spans or ()
        if label in _WEIBO
    ]
    return replace(record, spans=tuple(spans))


class KnownNames:
    """The mentions of the corpora that follow the convention, by their commonest label."""

    def __init__(self, records: Iterable[Record]) -> None:
        counts = Counter(
            (fold(record.text[start:end]), label)
            for record in records
            for start, end, label in record.spans or ()
        )
        self.labels = {name: label for (name, label), _ in reversed(counts.most_common())}
        self._common = {name for (name, _), count in counts.items() if count > 1 and len(name) > 1}

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        for start in range(len(text)):
            for end in range(start + 2, min(start + 8, len(text)) + 1):
                if text[start:end] in self._common:
                    yield start, end

    def is_chain_of_places(self, name: str) -> bool:
        return any(self.labels.get(name[:cut]) == "LOC" for cut in range(2, len(name)))


def from_cluener(record: Record, known: KnownNames) -> Record:
    """CLUENER marks an address as one span, and leaves many countries and some names unmarked."""
    text = fold(record.text)
    spans = [
        Entity(start, end, mapped)
        for start, end, label in record.spans or ()
        if (mapped := _cluener_label(text[start:end], label, known))
    ]
    marked = {place for span in spans for place in range(span.start, span.end)}
    spans += [
        Entity(start, end, UNSURE)
        for start, end in known.find(text)
        if marked.isdisjoint(range(start, end))
    ]
    return replace(record, spans=tuple(sorted(spans)))


def _cluener_label(name: str, label: str, known: KnownNames) -> str | None:
    elsewhere = known.labels.get(name)
    if label == "name":
        return "PER"
    if label in ("company", "government", "organization"):
        doubtful = name.endswith((*_COMPETITIONS, "政府", "军")) or name in _COMMON_NOUNS
        return UNSURE if doubtful or len(name) == 1 or elsewhere == "LOC" else "ORG"
    if label in ("address", "scene"):
        plain = elsewhere is None and len(name) <= 8 and not known.is_chain_of_places(name)
        return "LOC" if plain or elsewhere == "LOC" else UNSURE
    # A book may be a newspaper, which is an ORG. Games, films and positions are no entities.
    return UNSURE if label == "book" else None
