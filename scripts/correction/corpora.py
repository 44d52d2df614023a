"""The texts and names that the corrector is counted, fitted and measured on."""

import csv
import json
import random
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from ncner_spacy.asr import read_transcripts
from ncner_spacy.core.han import HAN
from ncner_spacy.core.records import Entity, Record

COUNTED = (
    *(f"text/crud-news/documents_dup_part_{part}_part_2" for part in (1, 2, 4)),
    "text/vcsum/short_dev.txt",
    "text/reviews/ChnSentiCorp_htl_all.csv",
    "text/fewclue/tnews_unlabeled.json",
    "text/cmrc2018/cmrc2018_dev.json",
    "text/fincuge/finese_train_list.json",
)
CLEAN_DEV = (
    "text/crud-news/documents_dup_part_10_part_2",
    "text/lawbench/3-3.json",
    "text/fincuge/finfe_train_list.json",
    "text/cmrc2018/cmrc2018_trial.json",
)
CLEAN_TEST = {
    "News": "text/crud-news/documents_dup_part_11_part_2",
    "Meetings": "text/vcsum/short_test.txt",
    "Chat": "text/kdconv/music_test.json",
}
COMMANDS = Path("assets/correction/commands.txt")

_SENTENCE = re.compile(r'[^"\n。？！]+[。？！]?')
_CHINESE = re.compile(f"[{HAN}]")
_MARKED = re.compile(r"\[([^\[\]/]+)/([A-Z])\]")
_CODES = {"P": "PER", "O": "ORG", "G": "LOC", "L": "LOC", "F": "LOC", "W": "WORK", "R": "PRODUCT"}
_SLOTS = {
    **dict.fromkeys(("artist", "author", "receiver"), "PER"),
    **dict.fromkeys(("Src", "Dest", "startLoc_city", "endLoc_city", "location_city"), "LOC"),
    **dict.fromkeys(("endLoc_poi", "location_poi", "startLoc_poi"), "LOC"),
    **dict.fromkeys(("name", "song", "tvchannel"), "WORK"),
}


@cache
def sentences(path: Path) -> list[str]:
    """The distinct Chinese sentences of a text file, or of the strings of a JSON or CSV file."""
    whole = path.read_text("utf-8")
    if whole.isascii():  # JSON with its Chinese escaped
        whole = json.dumps(json.loads(whole), ensure_ascii=False)
    found = (text.strip() for text in _SENTENCE.findall(whole.replace("\\n", "\n")))
    return [text for text in dict.fromkeys(found) if 2 * _CHINESE.subn("", text)[1] > len(text) > 5]


def clean_sample(data: Path, name: str, size: int) -> list[str]:
    texts = [text for text in sentences(data / name) if len(text) <= 80]
    return random.Random(0).sample(texts, min(size, len(texts)))


def hotwords(data: Path, split: str) -> list[str]:
    return (data / "seaco" / f"{split}_hotword.txt").read_text("utf-8").split()


def aishell(data: Path, split: str) -> Sequence[Record]:
    return read_transcripts(data / "aishell-ner" / f"aishell_ner_transcript.{split}.txt")


def commands(data: Path) -> list[Record]:
    """SMP 2019's commands to a voice assistant and our model-written ones, with their names."""
    records = []
    for row in json.loads((data / "smp2019" / "train.json").read_text("utf-8")):
        spans = []
        for slot, value in (row["slots"] or {}).items():
            if slot in _SLOTS and (start := row["text"].find(value)) >= 0:
                label = "PER" if row["domain"] in ("telephone", "message") else _SLOTS[slot]
                spans.append(Entity(start, start + len(value), label))
        records.append(Record(row["text"], tuple(sorted(spans))))
    for line in COMMANDS.read_text("utf-8").splitlines():
        spans = []
        for name in _MARKED.finditer(line):
            start = len(_MARKED.sub(r"\1", line[: name.start()]))
            if name[2] in _CODES:
                spans.append(Entity(start, start + len(name[1]), _CODES[name[2]]))
        records.append(Record(_MARKED.sub(r"\1", line), tuple(spans)))
    return records


def people(data: Path) -> list[str]:
    return _column(data / "names/stocks/executive_prep.csv")


def places(data: Path) -> list[str]:
    """China's counties and townships."""
    return [
        name
        for part in ("areas", "streets")
        for name in _column(data / f"names/divisions/{part}.csv")
    ]


def other_names(data: Path) -> dict[str, list[str]]:
    """Real names to add to a list as distractors, by kind."""
    firms = (data / "names/company/short-names.txt").read_text("utf-8").split()
    return {"people": people(data), "firms": _chinese(firms), "places": places(data)}


def distractors(
    pools: Iterable[list[str]], size: int, seed: int, without: Iterable[str]
) -> list[str]:
    """As many from each pool as from the others, as far as it goes."""
    rng, listed = random.Random(seed), set(without)
    ranked = (
        (at, name)
        for pool in pools
        for at, name in enumerate(rng.sample(pool, min(size, len(pool))))
    )
    return list(dict.fromkeys(name for _, name in sorted(ranked) if name not in listed))[:size]


def _column(path: Path) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return _chinese(row["name"] for row in csv.DictReader(file))


def _chinese(names: Iterable[str]) -> list[str]:
    whole = re.compile(f"[{HAN}]{{2,}}")
    return [name for name in dict.fromkeys(names) if whole.fullmatch(name)]
