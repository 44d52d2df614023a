"""Score pipelines on dates and numbers: in news, and on the cases of Recognizers-Text."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from spacy.language import Language

from ncner_spacy import Entity, Record
from ncner_spacy.report.table import format_table, percent
from ncner_spacy.rules.values import VALUE_LABELS

from ..benchmark.tagging import load
from ..running import run
from .sources import NEWS, source_text

TIMES = ("DATE", "TIME")
#: Our labels for the one kind that each file of cases marks.
KINDS = {
    "DateTime": TIMES,
    "Age": ("DATE",),
    "Currency": ("MONEY",),
    "Percent": ("PERCENT",),
    "Dimension": ("QUANTITY",),
    "Temperature": ("QUANTITY",),
    "Ordinal": ("ORDINAL",),
    "Number": ("CARDINAL",),
}
Match = Callable[[Entity, Entity], bool]


def news(split: str) -> Iterator[Record]:
    text = source_text(NEWS[split])
    for line in Path(f"assets/values/{split}.tsv").read_text("utf-8").splitlines():
        start, end, marks = line.split("\t")
        fields = (mark.split(":") for mark in marks.split() if mark != "-")
        spans = tuple(Entity(int(first), int(stop), label) for first, stop, label in fields)
        yield Record(text=text[int(start) : int(end)], spans=spans)


def cases(kind: str, split: str) -> Iterator[Record]:
    """The odd cases of a file are dev and the even ones test, the unsupported ones too."""
    for case in json.loads(source_text(f"recognizers/{kind}Model.json"))[split == "test" :: 2]:
        spans = tuple(Entity(r["Start"], r["End"] + 1, KINDS[kind][0]) for r in case["Results"])
        yield Record(text=case["Input"], spans=spans)


def same_edges(one: Entity, other: Entity) -> bool:
    return one[:2] == other[:2]


def overlap(one: Entity, other: Entity) -> bool:
    return one.start < other.end and other.start < one.end


def tag(nlp: Language, records: Sequence[Record]) -> list[list[Entity]]:
    docs = nlp.pipe(record.text for record in records)
    return [[Entity(e.start_char, e.end_char, e.label_) for e in doc.ents] for doc in docs]


def f1(
    records: Sequence[Record], tagged: list[list[Entity]], labels: Collection[str], match: Match
) -> str:
    right: list[bool] = []
    recalled: list[bool] = []
    for record, entities in zip(records, tagged, strict=True):
        gold = [span for span in record.spans or () if span.label in labels]
        found = [span for span in entities if span.label in labels]
        right += [any(match(span, other) for other in gold) for span in found]
        recalled += [any(match(span, other) for other in found) for span in gold]
    if not any(right):
        return percent(0)
    return percent(2 / (len(right) / sum(right) + len(recalled) / sum(recalled)))


def main(models: list[str], split: str = "test") -> None:
    """Print F1 for each of MODELS on the SPLIT dev or test."""
    pipelines = [load(model) for model in models]
    records = list(news(split))
    tagged = [tag(nlp, records) for nlp in pipelines]
    tests: list[tuple[str, Collection[str], Match]] = [
        ("DATE and TIME", TIMES, Entity.__eq__),
        ("the same, by overlap", TIMES, overlap),
        *((label, (label,), Entity.__eq__) for label in VALUE_LABELS),
    ]
    rows = [
        [name, str(sum(span.label in labels for r in records for span in r.spans or ()))]
        + [f1(records, found, labels, match) for found in tagged]
        for name, labels, match in tests
    ]
    print(format_table(["News", "Spans", *models], rows))
    rows = []
    for kind, labels in KINDS.items():
        records = list(cases(kind, split))
        scores = (
            " / ".join(f1(records, found, labels, match) for match in (same_edges, overlap))
            for found in (tag(nlp, records) for nlp in pipelines)
        )
        rows.append([kind, str(len(records)), *scores])
    print(format_table(["Recognizers, exact / overlap", "Cases", *models], rows))


if __name__ == "__main__":
    run(main)
