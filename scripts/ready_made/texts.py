"""Public text that has no labels, as documents and sentences.

Labels are stored as offsets into these documents, so a change here that moves a character or a
document makes them wrong. Their checksums would show it.
"""

import csv
import re
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from ..fetch import DOWNLOADS

#: A sentence is cut at a comma where it would be longer than this.
LONGEST = 110
_SENTENCE = re.compile(r"\S[^。！？\n]*[。！？]*[”」』）]*")
_CLAUSE_END = re.compile("[，；,;]")
_MARKUP = re.compile(r"<[^>]+>|\[查看原文\].*|\(更新时间戳.*|^#+ |^---", re.MULTILINE)


class Document(NamedTuple):
    #: Documents of one article, meeting or case share a topic, and are set aside together.
    topic: str
    text: str

    @property
    def set_aside(self) -> bool:
        """Whether it is kept for the test of today's text, and out of all training."""
        return zlib.crc32(self.topic.encode()) % 10 == 0


class Sentence(NamedTuple):
    source: str
    document: int
    start: int
    end: int

    @property
    def text(self) -> str:
        return documents(self.source)[self.document].text[self.start : self.end]


@cache
def documents(source: str) -> list[Document]:
    folder = DOWNLOADS / (f"text/{source}" if source in TEXT_SOURCES else source)
    return [found for path in sorted(folder.iterdir()) for found in SOURCES[source](path)]


def sentences(source: str, *, set_aside: bool) -> Iterator[Sentence]:
    for index, document in enumerate(documents(source)):
        if document.set_aside == set_aside:
            for match in _SENTENCE.finditer(document.text):
                for start, end in pairwise(_cuts(document.text, *match.span())):
                    if end - start <= LONGEST:
                        yield Sentence(source, index, start, end)


def _cuts(text: str, start: int, end: int) -> list[int]:
    cuts = [start]
    commas = (match.end() for match in _CLAUSE_END.finditer(text, start, end - 1))
    for place, following in pairwise([*commas, end]):
        if following - cuts[-1] > LONGEST:
            cuts.append(place)
    return [*cuts, end]


def _json(path: Path) -> Any:
    return srsly.read_json(path)


def _json_lines(path: Path) -> Any:
    return srsly.read_jsonl(path)


def _own_topic(text: str) -> Document:
    return Document(text[:40], text)


def _crud_news(path: Path) -> Iterator[Document]:
    for line in path.read_text(encoding="utf-8").split("\n"):
        yield _own_topic(line.partition("正文：")[2])


def _xinwenlianbo(path: Path) -> Iterator[Document]:
    yield Document(path.name, _MARKUP.sub("\n", path.read_text(encoding="utf-8")))


def _fincuge(path: Path) -> Iterator[Document]:
    columns = {"finese": [1], "finna": [0, 1], "finnsp": [1, 2]}.get(path.name.split("_")[0], [0])
    for row in _json(path):
        yield _own_topic("\n".join(row[column] for column in columns))


def _fewclue(path: Path) -> Iterator[Document]:
    return (_own_topic(row["sentence"]) for row in _json_lines(path))


def _cmrc2018(path: Path) -> Iterator[Document]:
    for row in _json(path):
        questions = (question["query_text"] for question in row["qas"])
        yield Document(row["title"], "\n".join([row["context_text"], *questions]))


def _drcd(path: Path) -> Iterator[Document]:
    for article in _json(path)["data"]:
        yield Document(article["title"], "\n".join(p["context"] for p in article["paragraphs"]))


def _lawbench(path: Path) -> Iterator[Document]:
    return (_own_topic(row["question"].removeprefix("事实:")) for row in _json(path))


def _kdconv(path: Path) -> Iterator[Document]:
    for row in _json(path):
        yield Document(row["name"], "\n".join(turn["message"] for turn in row["messages"]))


def _vcsum(path: Path) -> Iterator[Document]:
    for row in _json_lines(path):
        lines = (line for turn in row["context"] for line in turn)
        yield Document(str(row["av_num"]), "\n".join(lines))


def _reviews(path: Path) -> Iterator[Document]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from (_own_topic(row["review"]) for row in csv.DictReader(file))


def _smp2019(path: Path) -> Iterator[Document]:
    return (_own_topic(row["text"]) for row in _json(path))


Reader = Callable[[Path], Iterator[Document]]
#: The sources that the test of today's text is drawn from.
TEXT_SOURCES: dict[str, Reader] = {
    "crud-news": _crud_news,
    "xinwenlianbo": _xinwenlianbo,
    "fincuge": _fincuge,
    "fewclue": _fewclue,
    "cmrc2018": _cmrc2018,
    "drcd": _drcd,
    "lawbench": _lawbench,
    "kdconv": _kdconv,
    "vcsum": _vcsum,
    "reviews": _reviews,
}
SOURCES: dict[str, Reader] = {**TEXT_SOURCES, "smp2019": _smp2019}
