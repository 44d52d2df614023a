"""Labels kept as offsets into public text, which the project does not hold."""

import lzma
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from ncner_spacy.core.errors import InputError
from ncner_spacy.core.records import Entity

from .texts import Sentence

FOLDER = Path("assets/today")
TAUGHT = FOLDER / "teacher.tsv.xz"

#: Each span comes with its probability in percent.
Labelled = tuple[Sentence, list[tuple[Entity, int]]]


def write_labels(path: Path, rows: Iterable[Labelled]) -> None:
    """A line holds source, document, start, end, checksum and spans, with tabs between them."""
    with (lzma.open if path.suffix == ".xz" else open)(path, "wt", encoding="utf-8") as file:
        for sentence, spans in sorted(rows):
            cells = (f"{start},{end},{label},{score}" for (start, end, label), score in spans)
            print(*sentence, _checksum(sentence), " ".join(cells), sep="\t", file=file)


def read_labels(path: Path) -> Iterator[Labelled]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        for number, line in enumerate(file, 1):
            source, *place, checksum, cells = line.rstrip("\n").split("\t")
            sentence = Sentence(source, *map(int, place))
            if _checksum(sentence) != checksum:
                raise InputError(
                    "these offsets point at another text than was labelled.", path, number
                )
            spans = (cell.split(",") for cell in cells.split())
            yield sentence, [(Entity(int(a), int(b), label), int(p)) for a, b, label, p in spans]


def _checksum(sentence: Sentence) -> str:
    return f"{zlib.crc32(sentence.text.encode()) & 0xFF:02x}"
