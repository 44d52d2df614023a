"""Batches sorted by length, and how many steps a run of them will take."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

from spacy.tokens import DocBin
from spacy.training import Example
from spacy.training.corpus import walk_corpus
from spacy.util import registry
from thinc.api import Config

# How many examples are sorted together. It bounds the memory that a streamed corpus takes.
_BUFFER = 200_000


def length_batches(examples: Iterable[Example], *, size: int) -> Iterator[list[Example]]:
    """Batches of like length and at most `size` padded tokens, in random order."""
    stream = iter(examples)
    while buffer := sorted(islice(stream, _BUFFER), key=lambda example: len(example.reference)):
        lengths = [len(example.reference) for example in buffer]
        batches = [buffer[part] for part in _parts(lengths, size)]
        random.shuffle(batches)
        yield from batches


def count_steps(path: str | None, *, size: int, texts: int, epochs: int, max_steps: int) -> int:
    """The length of a run over the DocBin files at `path`, or 0 where it cannot be known."""
    files = walk_corpus(path, ".spacy") if path and epochs > 0 and Path(path).exists() else []
    lengths = sorted(n for file in files for n in _lengths(file, file.stat().st_mtime_ns) if n)
    by_epochs = epochs * (-(-len(lengths) // texts) if texts else len(list(_parts(lengths, size))))
    # spaCy counts from 0, and takes the step numbered `max_steps` too.
    by_limit = max_steps + 1 if max_steps else 0
    return min((steps for steps in (by_epochs, by_limit) if steps), default=0)


def planned_steps(config: Config) -> int:
    """The value of a config's [steps] block."""
    return registry.resolve({"steps": config.interpolate()["steps"]})["steps"]


@lru_cache(maxsize=8)
def _lengths(file: Path, _modified: int) -> list[int]:
    return [len(tokens) for tokens in DocBin().from_disk(file).tokens]


def _parts(lengths: Sequence[int], size: int) -> Iterator[slice]:
    start = 0
    for index, length in enumerate(lengths):
        if index > start and (index + 1 - start) * length > size:
            yield slice(start, index)
            start = index
    if lengths:
        yield slice(start, len(lengths))
