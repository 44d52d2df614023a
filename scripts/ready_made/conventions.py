"""Bring each corpus to the model card's convention, and to the labels of `labels.py`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ncner_spacy.core.folding import fold
from ncner_spacy.core.records import Entity, Record

from .labels import UNSURE

_MSRA = {"PER": "PER", "LOC": "PLACE", "ORG": "ORG", "MISC": "THING"}
_WEIBO = {"PER.NAM": "PER", "GPE.NAM": "GPE", "LOC.NAM": "PLACE", "ORG.NAM": "ORG"}
_RESUME = {"NAME": "PER", "CONT": "GPE", "LOC": UNSURE, "ORG": "ORG", "TITLE": UNSURE}
_ADDRESS = {
    **dict.fromkeys(("country", "prov", "city", "district", "town", "community"), "GPE"),
    **dict.fromkeys(("road", "subRoad", "subroad"), "FAC"),
    **dict.fromkeys(("redundant", "person", "subpoi", "otherinfo"), UNSURE),
    **{"poi": "SITE", "devZone": "PLACE"},
}
# CLUENER counts competitions and common nouns as organisations.
_COMPETITIONS = ("杯", "赛", "甲", "乙", "超", "冠", "欧战", "奥运", "奥运会")
_COMMON_NOUNS = ("央行", "军方", "警方", "政府", "法院", "俱乐部", "协会", "银行", "商业银行")
_MASK = re.compile("某*")
_GAMES = re.compile("亚(运|残|冠|锦|青)")


def relabel(record: Record, labels: Mapping[str, str]) -> Record:
    """Rename the spans, and drop those that `labels` lacks."""
    spans = (s._replace(label=labels[s.label]) for s in record.spans or () if s.label in labels)
    return replace(record, spans=tuple(spans))


def mend(record: Record) -> Record:
    """Take 张某 and 小李 whole, and the 亚 of 亚运会 for no place."""
    text, spans = record.text, []
    for start, end, label in record.spans or ():
        if label == "PER":
            masked = _MASK.match(text, end)
            start -= end - start == 1 and text[start - 1 : start] in ("小", "老", "阿")
            end = masked.end() if masked else end
        if end - start > 1 or not _GAMES.match(text, start):
            spans.append(Entity(start, end, label))
    return replace(record, spans=tuple(spans))


def from_msra(record: Record) -> Record:
    return mend(relabel(record, _MSRA))


def from_weibo(record: Record) -> Record:
    """Nominal mentions are no entities. An @handle is a person there, and no name elsewhere."""
    spans = [
        span._replace(label=UNSURE) if record.text[span.start - 1 : span.start] == "@" else span
        for span in relabel(record, _WEIBO).spans or ()
    ]
    return mend(replace(record, spans=tuple(spans)))


def from_resume(record: Record) -> Record:
    """Resume takes a department for part of a title, and 本公司 for an organisation."""
    spans = [
        span._replace(label=UNSURE) if span.label == "ORG" and span.end - span.start < 5 else span
        for span in relabel(record, _RESUME).spans or ()
    ]
    return replace(record, spans=tuple(spans))


def from_address(record: Record) -> Record:
    """A road takes its house number, and the parts make one ADDRESS where they find a door."""
    parts = record.spans or ()
    spans: list[Entity] = []
    for start, end, label in parts:
        if label.lower().endswith("roadno") and spans and spans[-1][1:] == (start, "FAC"):
            spans[-1] = spans[-1]._replace(end=end)
        elif label in _ADDRESS and record.text[start:end] != "-":
            spans.append(Entity(start, end, _ADDRESS[label]))
    inner = [part for part in parts if part.label not in ("redundant", "person", "otherinfo")]
    if len(spans) > 1 and len(inner) > 2 and inner[-1].label.endswith(("no", "poi")):
        spans.insert(0, Entity(inner[0].start, inner[-1].end, "ADDRESS"))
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

    def doubt_unmarked(self, record: Record) -> Record:
        """A known name that a careless corpus leaves unmarked is UNSURE."""
        spans = list(record.spans or ())
        marked = {place for span in spans for place in range(span.start, span.end)}
        spans += [
            Entity(start, end, UNSURE)
            for start, end in self._find(fold(record.text))
            if marked.isdisjoint(range(start, end))
        ]
        return replace(record, spans=tuple(sorted(spans)))

    def is_chain_of_places(self, name: str) -> bool:
        heads = (name[:cut] for cut in range(2, len(name) - 1))
        return name not in self.labels and any(self.labels.get(head) == "PLACE" for head in heads)

    def _find(self, text: str) -> Iterator[tuple[int, int]]:
        for start in range(len(text)):
            for end in range(start + 2, min(start + 8, len(text)) + 1):
                if text[start:end] in self._common:
                    yield start, end


def from_web(record: Record, known: KnownNames) -> Record:
    """CMNER and Universal NER join places in a row, take 日军 for a body, and miss some names."""
    text, spans = fold(record.text), []
    for start, end, label in from_msra(record).spans or ():
        name = text[start:end]
        joined = label == "PLACE" and known.is_chain_of_places(name)
        army = label == "ORG" and len(name) == 2 and name.endswith("军")
        spans.append(Entity(start, end, UNSURE if joined or army else label))
    return known.doubt_unmarked(replace(record, spans=tuple(spans)))


def from_cluener(record: Record, known: KnownNames) -> Record:
    """CLUENER marks an address as one span, and leaves many countries and some names unmarked."""
    text = fold(record.text)
    spans = [_cluener_span(span, text[span.start : span.end], known) for span in record.spans or ()]
    return known.doubt_unmarked(mend(replace(record, spans=tuple(spans))))


def _cluener_span(span: Entity, name: str, known: KnownNames) -> Entity:
    start, end, label = span
    if name.startswith("《") and name.endswith("》"):
        start, end, name = start + 1, end - 1, name[1:-1]
    return Entity(start, end, _cluener_label(name, label, known))


def _cluener_label(name: str, label: str, known: KnownNames) -> str:
    elsewhere = known.labels.get(name)
    if label in ("company", "government", "organization"):
        if name.endswith(_COMPETITIONS):
            return "EVENT" if len(name) <= 3 else UNSURE
        doubtful = name.endswith(("政府", "军")) or name in _COMMON_NOUNS
        return UNSURE if doubtful or len(name) == 1 or elsewhere == "PLACE" else "ORG"
    if label in ("address", "scene"):
        plain = elsewhere is None and len(name) <= 8 and not known.is_chain_of_places(name)
        return "PLACE" if plain or elsewhere == "PLACE" else UNSURE
    if label in ("movie", "game"):
        return UNSURE if "《" in name or "》" in name else "WORK_OF_ART"
    # A book may be a newspaper, which is an ORG, or a law, which is nothing.
    return {"name": "PER", "position": "POST"}.get(label, UNSURE)
