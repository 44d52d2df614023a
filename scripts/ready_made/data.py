"""Write the training, dev and test files of each domain, in one convention."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import srsly

from ncner_spacy.core.folding import fold
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import read_corpus

from ..running import run
from . import stored
from .conventions import from_msra, relabel
from .gold import Splits, gold_corpora
from .labels import CHOICES, UNSURE, are_rivals, coarse
from .texts import SOURCES, sentences

FOLDER = Path("corpus/ready-made")
_WRITTEN = ("spoken", "work", "web")
# In percent. A guess is wrong where a sure span that overlaps it is ahead by a clear lead.
_SURE, _DOUBT, _CLEAR_LEAD = 60, 20, 50
# The people and the firm in tests/cases/text.jsonl, kept out so that it tests unseen names.
_HELD_OUT = ("孙磊", "王芳", "刘德华", "阿依古丽", "ibm公司")


def load(domain: str, split: str) -> list[Record]:
    """The files hold overlapping spans on purpose, so they skip the readers' checks."""
    rows: Any = srsly.read_jsonl(FOLDER / f"{domain}.{split}.jsonl")
    return [Record(row["text"], tuple(Entity(*s) for s in row["spans"]), row["id"]) for row in rows]


def load_coarse(domain: str, split: str) -> list[Record]:
    """With the labels of zh_ncner."""
    labels = {label: coarse(label) for label in (*CHOICES, UNSURE) if coarse(label)}
    return [relabel(record, labels) for record in load(domain, split)]


def _save(domain: str, split: str, records: Iterable[Record]) -> None:
    rows = ({"id": r.id, "text": r.text, "spans": list(map(list, r.spans or ()))} for r in records)
    srsly.write_jsonl(FOLDER / f"{domain}.{split}.jsonl", rows)


def text_key(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def barred_keys() -> set[str]:
    """The keys of the texts that are scored or set aside."""
    return set((FOLDER / "barred.txt").read_text(encoding="utf-8").split("\n"))


def is_barred(key: str, barred: set[str]) -> bool:
    return key in barred or any(name in key for name in _HELD_OUT)


def taught() -> Iterator[Record]:
    """What the teacher is sure of is gold. Its other guesses have no loss, unless they lost."""
    for sentence, scored in stored.read_labels(stored.TAUGHT):
        sure: list[tuple[Entity, int]] = []
        doubts = []
        for span, percent in sorted(scored, key=lambda pair: -pair[1]):
            rivals = [score for other, score in sure if are_rivals(span, other)]
            if percent >= _SURE and not rivals:
                sure.append((span, percent))
            elif percent >= _DOUBT and max(rivals, default=0) < percent + _CLEAR_LEAD:
                doubts.append(span._replace(label=UNSURE))
        yield Record(sentence.text, tuple(sorted([*dict(sure), *doubts])), sentence.source)


def _today() -> Splits:
    return {
        split: [
            Record(sentence.text, tuple(span for span, _ in spans), sentence.source)
            for sentence, spans in stored.read_labels(stored.FOLDER / f"{split}.tsv")
        ]
        for split in ("train", "dev", "test", "rare")
    }


def _written() -> list[Record]:
    files: Any = (srsly.read_jsonl(f"assets/modern/{name}.jsonl") for name in _WRITTEN)
    rows = (row for file in files for row in file)
    return [Record(row["text"], tuple(Entity(**span) for span in row["spans"])) for row in rows]


def main() -> None:
    domains = gold_corpora()
    domains["modern"] = {"train": list(map(from_msra, read_corpus("assets/modern/train.jsonl")))}
    domains["written"] = {"train": _written()}
    domains["today"] = _today()
    labelled = {record.text for record in domains["today"]["train"]}
    domains["taught"] = {"train": [r for r in taught() if r.text.strip() not in labelled]}
    scored = [r.text for s in domains.values() for r in s.get("dev", []) + s.get("test", [])]
    scored += [s.text for source in SOURCES for s in sentences(source, set_aside=True)]
    scored += [r.text for r in read_corpus("tests/cases/today.jsonl")]
    barred = set(map(text_key, scored))
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "barred.txt").write_text("\n".join(barred), encoding="utf-8")
    for domain, splits in domains.items():
        kept = [
            record
            for record in splits.get("train", [])
            if not is_barred(text_key(record.text), barred)
        ]
        if kept:
            print(f"{domain}: {len(kept)} texts, {sum(len(r.text) for r in kept)} characters")
        for split, records in {**splits, "train": kept}.items():
            _save(domain, split, records)


if __name__ == "__main__":
    run(main)
