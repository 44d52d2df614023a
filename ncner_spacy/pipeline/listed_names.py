"""Names that are always entities, and names that never are."""

from collections.abc import Iterator, Mapping, Sequence

from ..core.errors import InputError
from ..core.extension import Row
from ..core.folding import fold
from .decoding import resolve_overlaps
from .doc_units import DocUnits


class NameLists:
    """Names match as the encoder reads them: whatever their case, width or script."""

    def __init__(self, force: Mapping[str, Sequence[str]], forbid: Sequence[str]) -> None:
        self._forbidden: set[str] = set()
        self._forced: dict[str, str] = {}
        self._lengths: dict[str, set[int]] = {}
        self.extend(force, forbid)

    def forces(self, name: str) -> bool:
        return fold(name) in self._forced

    def forbids(self, name: str) -> bool:
        return fold(name) in self._forbidden

    def extend(self, force: Mapping[str, Sequence[str]], forbid: Sequence[str]) -> None:
        self._forbidden.update(fold(name.strip()) for name in forbid)
        for label, name in ((key, item) for key, items in force.items() for item in items):
            folded = fold(name.strip())
            if not folded:
                raise InputError(f"force has an empty name under {label}.")
            if self._forced.setdefault(folded, label) != label:
                raise InputError(f"{name} is forced as {self._forced[folded]} and as {label}.")
            self._lengths.setdefault(folded[0], set()).add(len(folded))
        if both := [name for name in self._forced if name in self._forbidden]:
            raise InputError(
                f"{both[0]} is both forced and forbidden.", remedy="Take it off one list."
            )

    def resolve(
        self, rows: list[Row], doc_units: DocUnits, *, nested: bool | list[str]
    ) -> list[Row]:
        """A text's entities, from the model's accepted candidates and the two lists."""
        if not self._forced and not self._forbidden:
            return resolve_overlaps(rows, nested=nested)
        text = fold(doc_units.text)
        rows = [row for row in rows if text[row[0] : row[1]] not in self._forbidden]
        # A forced name outranks every probability while overlaps are settled.
        resolved = resolve_overlaps([*self.matches(text, doc_units), *rows], nested=nested)
        return [(*row[:3], min(row[3], 1.0), row[4]) for row in resolved]

    def matches(self, text: str, doc_units: DocUnits) -> Iterator[Row]:
        """Each place of a forced name in the folded `text`."""
        for start, char in enumerate(text):
            for end in (start + length for length in self._lengths.get(char, ())):
                label = self._forced.get(text[start:end]) if end <= len(text) else None
                if label and doc_units.fits(start, end) and _whole_words(text, start, end):
                    yield start, end, label, 2.0, None


def _whole_words(text: str, start: int, end: int) -> bool:
    """`ace` is not found in `space`."""
    pairs = (text[max(place - 1, 0) : place + 1] for place in (start, end))
    return not any(len(pair) == 2 and pair.isascii() and pair.isalnum() for pair in pairs)
