"""The public corpora that people labelled, by split and in the model card's convention."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import Doc
from spacy.training import biluo_tags_to_offsets, iob_to_biluo
from spacy.vocab import Vocab

from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import read_corpus, split_corpus

from ..convert import read_splits
from ..fetch import DOWNLOADS, split_files
from . import conventions
from .labels import FINE

Splits = dict[str, list[Record]]

_BEYOND_MSRA = ("WORK_OF_ART", "PRODUCT", "EVENT", "TITLE", "ADDRESS")
#: The labels that each corpus does not mark, or misses too often to be believed.
UNMARKED: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("msra", "aishell", "cluener", "weibo", "cmner", "uner"), _BEYOND_MSRA),
    **dict.fromkeys(("resume", "modern"), _BEYOND_MSRA),
    **dict.fromkeys(("works", "youku", "chfinann", "duee"), FINE),
    "address": ("ADDRESS",),
}
#: These are also scored against their own labels, so that others' figures compare.
_PUBLISHED = ("msra", "aishell", "cmner", "uner")
_CHFINANN = {
    **dict.fromkeys(("Company", "StockAbbr", "Institution"), "ORG"),
    **dict.fromkeys(("EquityHolder", "Pledgee"), "PARTY"),
}
_DUEE = {
    **dict.fromkeys(("结婚双方", "离婚双方", "分手双方"), "PER"),
    **dict.fromkeys(("发布方", "涨停股票", "召回方", "原所属组织", "所加盟组织"), "ORG"),
    "上映影视": "WORK_OF_ART",
}


def _web_corpus(corpus: str) -> Splits:
    """CMNER or Universal NER with their own labels."""
    column = {"cmner": 0, "uner-gsdsimp": 1}[corpus]
    files = split_files(DOWNLOADS / corpus)
    return {split: list(_tagged_blocks(path, column)) for split, path in files.items()}


def gold_corpora() -> dict[str, Splits]:
    msra = read_splits("msra")
    msra["train"], msra["dev"] = split_corpus(msra["train"], (97, 3))
    transcript = str(DOWNLOADS / "aishell-ner/aishell_ner_transcript.{}.txt")
    aishell = {"test": read_corpus(transcript.format("test"))}
    aishell["train"], aishell["dev"] = split_corpus(read_corpus(transcript.format("dev")), (92, 8))
    known = conventions.KnownNames(map(conventions.from_msra, msra["train"] + aishell["train"]))
    parts = split_corpus(read_corpus(DOWNLOADS / "cluener/train.json"), (86, 6, 8))
    cluener = dict(zip(("train", "dev", "test"), parts, strict=True))
    youku = {"PER": "PER", "TELEVISION": "WORK_OF_ART"}
    converted: dict[str, tuple[Splits, Any]] = {
        "msra": (msra, conventions.from_msra),
        "aishell": (aishell, conventions.from_msra),
        "cluener": (cluener, lambda record: conventions.from_cluener(record, known)),
        "weibo": (read_splits("weibo"), conventions.from_weibo),
        "resume": (read_splits("resume"), conventions.from_resume),
        "cmner": (_web_corpus("cmner"), lambda record: conventions.from_web(record, known)),
        "uner": (_web_corpus("uner-gsdsimp"), lambda record: conventions.from_web(record, known)),
        "address": (_columns("address"), conventions.from_address),
        "youku": (_columns("youku"), lambda record: conventions.relabel(record, youku)),
    }
    corpora = {
        name: {split: list(map(convert, records)) for split, records in splits.items()}
        for name, (splits, convert) in converted.items()
    }
    for name in _PUBLISHED:
        corpora[f"{name}-published"] = {
            split: converted[name][0][split] for split in ("dev", "test")
        }
    partial = {"works": _works(), "chfinann": _chfinann(), "duee": _duee()}
    return corpora | {name: {"train": [r for r in rs if r.spans]} for name, rs in partial.items()}


def _columns(corpus: str) -> Splits:
    return {"train": read_corpus(DOWNLOADS / corpus / "train.txt", lenient=True)}


def _tagged_blocks(path: Path, column: int) -> Iterator[Record]:
    """A word is in `column` and its tag in the next. Lines with no tab are headings."""
    vocab = Vocab()
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t")[column : column + 2] for line in block.split("\n") if "\t" in line]
        if rows := [row for row in rows if row[0]]:
            doc = Doc(vocab, [word for word, _ in rows], [False] * len(rows))
            spans = biluo_tags_to_offsets(doc, iob_to_biluo([tag for _, tag in rows]))
            yield Record(doc.text, tuple(Entity(a, b, str(label)) for a, b, label in spans))


def _record(text: str, found: list[tuple[int, str, str]], labels: Mapping[str, str]) -> Record:
    """From each mention's start, text and label. Mentions that are not in place are left out."""
    spans = {
        Entity(start, start + len(name), labels[label])
        for start, name, label in found
        if label in labels and text.startswith(name, start) and re.fullmatch(r"[\w·（）]+", name)
    }
    return Record(text, tuple(sorted(spans)))


def _works() -> Iterator[Record]:
    labels = dict.fromkeys(("book", "music", "video"), "WORK_OF_ART")
    rows: Any = srsly.read_jsonl(DOWNLOADS / "works/train.txt")
    for row in rows:
        found = [
            (item["entity_index"]["begin"], item["entity"], item["entity_type"])
            for item in row["entity_list"]
            if not item["entity"].isascii()  # The spans of English titles are broken.
        ]
        yield _record(row["text"], found, labels)


def _chfinann() -> Iterator[Record]:
    rows: Any = srsly.read_json(DOWNLOADS / "chfinann/dev.json")
    for row in rows:
        found = [(start, name, label) for _, label, start, _, name in row["labels"]]
        yield _record(row["text"], found, _CHFINANN)


def _duee() -> Iterator[Record]:
    rows: Any = srsly.read_jsonl(DOWNLOADS / "duee/duee_dev.json")
    for row in rows:
        roles = (role for event in row["event_list"] for role in event["arguments"])
        found = [
            (role["argument_start_index"], role["argument"].strip("《》"), role["role"])
            for role in roles
            # A longer argument is a phrase.
            if len(role["argument"]) <= 6
        ]
        found = [(s + (row["text"][s] == "《"), name, role) for s, name, role in found]
        yield _record(row["text"], found, _DUEE)
