"""A Doc as units: its characters, or its tokens."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from spacy.tokens import Doc
from spacy.training import Example

from ..core.doc_entities import gold_entities, unknown_ranges
from ..core.errors import InputError
from ..core.folding import fold, fold_cased
from ..core.reach import sentence_cuts
from ..core.records import Entity
from ..network.passages import Passage, Units


@dataclass(frozen=True)
class DocUnits:
    """A text, its units, and the way between their places and its characters."""

    text: str
    units: Units
    #: The units at which a sentence starts.
    cuts: list[int]
    #: Where each unit starts and ends in the text.
    starts: list[int] | range
    ends: list[int] | range

    @classmethod
    def of(cls, doc: Doc, unit: str, *, cased: bool = False) -> "DocUnits":
        """`unit` is "char" or "token". With `cased`, characters keep the capitals A to Z."""
        text = doc.text
        if unit == "char":
            size, units = len(text), fold_cased(text) if cased else fold(text)
            return cls(text, units, sentence_cuts(text), range(size), range(1, size + 1))
        starts = [token.idx for token in doc]
        ends = [token.idx + len(token) for token in doc]
        cuts = sorted({bisect_left(starts, cut) for cut in sentence_cuts(text)} - {len(doc)})
        return cls(text, tuple(token.text for token in doc), cuts, starts, ends)

    @property
    def plain_units(self) -> Sequence[str]:
        """The units as they were written, before folding."""
        return self.text if isinstance(self.units, str) else self.units

    def to_chars(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1]

    def to_units(self, start: int, end: int) -> tuple[int, int]:
        """The units that a range of characters touches."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def fits(self, start: int, end: int) -> bool:
        """Whether a range of characters is made of whole units."""
        first, stop = self.to_units(start, end)
        return first < stop and self.to_chars(first, stop) == (start, end)


@dataclass(frozen=True)
class Annotated:
    """A training example in units."""

    doc_units: DocUnits
    passage: Passage
    #: Gold spans that start or end inside a token.
    misaligned: int


def read_example(
    example: Example, index: int, *, unit: str, key: str, cased: bool = False
) -> Annotated | None:
    """None where the example is not annotated."""
    reference = example.reference
    entities = gold_entities(reference, key)
    if entities is None:
        return None
    doc_units = DocUnits.of(reference if unit == "char" else example.predicted, unit, cased=cased)
    if unit == "token" and doc_units.text != reference.text:
        raise InputError(
            f"An example's text, {doc_units.text[:40]!r}, differs from that of its reference, so "
            "the offsets of its entities do not hold.",
            remedy="Make both Docs from the same text.",
        )
    gold, unknown = [], unknown_ranges(reference, entities, key)
    for start, end, label in entities:
        if doc_units.fits(start, end):
            gold.append(Entity(*doc_units.to_units(start, end), label))
        else:
            unknown.append((start, end))
    ignored = tuple(doc_units.to_units(*span) for span in unknown)
    passage = Passage(doc_units.units, index, gold=tuple(gold), ignored=ignored)
    return Annotated(doc_units, passage, len(entities) - len(gold))
