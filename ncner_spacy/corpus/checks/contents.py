"""What a corpus holds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from ...core.records import Record


@dataclass(frozen=True)
class Lengths:
    """In characters."""

    shortest: int
    median: float
    longest: int


@dataclass(frozen=True)
class LabelContents:
    entities: int
    #: Distinct mentions.
    mentions: int
    lengths: Lengths


@dataclass(frozen=True)
class CorpusCounts:
    name: str
    formats: list[str]
    texts: int
    #: Texts that are annotated, with or without entities.
    annotated: int
    characters: int
    entities: int
    #: Of the texts. None where there are none.
    lengths: Lengths | None
    #: The most frequent first.
    labels: dict[str, LabelContents]


def count_corpus(records: Sequence[Record], name: str, formats: Iterable[str] = ()) -> CorpusCounts:
    mentions: dict[str, Counter[str]] = {}
    for record in records:
        for start, end, label in record.spans or ():
            mentions.setdefault(label, Counter())[record.text[start:end]] += 1
    labels = {
        label: LabelContents(counts.total(), len(counts), _lengths(counts.elements()))
        for label, counts in sorted(mentions.items(), key=lambda item: (-item[1].total(), item[0]))
    }
    return CorpusCounts(
        name=name,
        formats=list(formats),
        texts=len(records),
        annotated=sum(record.spans is not None for record in records),
        characters=sum(len(record.text) for record in records),
        entities=sum(counts.entities for counts in labels.values()),
        lengths=_lengths(record.text for record in records) if records else None,
        labels=labels,
    )


def _lengths(texts: Iterable[str]) -> Lengths:
    lengths = sorted(map(len, texts))
    return Lengths(lengths[0], median(lengths), lengths[-1])
