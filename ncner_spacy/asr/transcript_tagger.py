"""Find entities in transcripts with a spaCy pipeline. Each distinct text is read once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..core.han import HAN
from ..core.records import Entity, Record
from ..models.loading import load_pipeline
from ..models.predictions import run_pipeline

if TYPE_CHECKING:
    from spacy.language import Language

#: A recording is read in passages of at most this many characters, which bounds the memory.
PASSAGE = 5000

_CHINESE_OR_MARK = f"{HAN}，。？！、；："
_IDLE_SPACE = re.compile(
    rf"^\s+|(?<=[{_CHINESE_OR_MARK}])[^\S\n]+(?=[{_CHINESE_OR_MARK}])|(?<=\s)\s+|\s$"
)
_BREAK_IN_LATIN = re.compile(rf"[^\S\n]|(?<![{_CHINESE_OR_MARK}])\n")
_PASSAGE_ENDS = tuple(map(re.compile, (r"(?s).*(?:[。？！]|[.?!] )", r"(?s).*[\s，、；]")))


class Tagger:
    """A pipeline that remembers its answers, so that scoring again does not run it again.

    A pipeline given by name or folder is loaded when a text first needs it.
    """

    def __init__(self, pipeline: "Language | str | Path | None", *, progress: bool = False) -> None:
        self._pipeline = pipeline
        self._progress = progress
        self._known: dict[str, list[Entity]] = {}

    @cached_property
    def nlp(self) -> "Language":
        if self._pipeline is None:
            raise InputError(
                "some texts are not annotated.", remedy="Pass nlp= to find their entities."
            )
        if isinstance(self._pipeline, str | Path):
            return load_pipeline(self._pipeline)
        return self._pipeline

    def entities(self, texts: Sequence[str]) -> list[list[Entity]]:
        """Each text's entities, at offsets in the text as it is given."""
        self._known |= self._run(text for text in texts if text not in self._known)
        return [list(self._known[text]) for text in texts]

    def _run(self, texts: Iterable[str]) -> dict[str, list[Entity]]:
        new = {text: _tidy(text) for text in texts}
        found: dict[str, list[Entity]] = {text: [] for text in new}
        passages = [(text, *passage) for text in new for passage in _passages(new[text][0])]
        if not passages:
            return found
        records = (Record(passage) for _, _, passage in passages)
        total = len(passages) if self._progress else None
        results = run_pipeline(self.nlp, records, progress_total=total)
        for (text, offset, _), entities in zip(passages, results, strict=True):
            places = new[text][1]
            found[text] += [
                Entity(places[offset + start], places[offset + end - 1] + 1, label)
                for start, end, label in entities
            ]
        return found


def _tidy(text: str) -> tuple[str, Sequence[int]]:
    """The text as a model is used to it, and where each character came from.

    A recogniser's spaces between Chinese words, and a subtitle's line breaks, would cut names.
    """
    idle = {place for match in _IDLE_SPACE.finditer(text) for place in range(*match.span())}
    places = [i for i in range(len(text)) if i not in idle] if idle else range(len(text))
    return _BREAK_IN_LATIN.sub(" ", "".join(text[i] for i in places) if idle else text), places


def _passages(text: str) -> Iterator[tuple[int, str]]:
    """Offset and text of each passage, cut after a sentence or else after a pause."""
    start = 0
    while start < len(text):
        end = start + PASSAGE
        if end < len(text):
            cuts = (pattern.match(text, start + PASSAGE // 2, end) for pattern in _PASSAGE_ENDS)
            end = next((cut.end() for cut in cuts if cut), end)
        yield start, text[start:end]
        start = end
