"""Tell which key or column holds the text and which the id, or say why that cannot be told."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...core.errors import InputError, quote
from ...files.column_names import list_names
from . import field_names as names
from .json_paths import fold_key
from .transcript_file import TranscriptFile

#: A record or a row, with its line.
FieldRow = tuple[int, Mapping[str, Any]]


class Fields:
    """The keys or columns of a file. Each method gives one as the file spells it."""

    def __init__(
        self, file: TranscriptFile, rows: Sequence[FieldRow], noun: str, line: int
    ) -> None:
        self.file, self.noun, self.line = file, noun, line
        self.keys = list(dict.fromkeys(key for _, row in rows for key in row))
        self._with_text = {k for _, row in rows for k, v in row.items() if isinstance(v, str)}

    def find(self, candidates: Sequence[str]) -> str | None:
        return next(iter(self._all(candidates)), None)

    def text(self) -> str:
        file = self.file
        side = file.side or ("reference" if self._texts("reference") else "hypothesis")
        if file.text_field:
            return self._named([file.text_field], f"--{side}-field")
        found = self._texts(side)
        if file.both_sides and side == "hypothesis":
            found = self._texts(side, taken=file.reference_field or self._texts("reference")[0])
        if len(found) != 1:
            problem = (
                f"{list_names(found)} could each be" if found else f"no {self.noun} is known as"
            )
            also = ", or give a file of hypotheses too" if file.both_sides and not found else ""
            raise self._error(f"{problem} the {side}.", f"--{side}-field{also}")
        if file.side is None and (other := self._texts("hypothesis")) and other != found:
            cause = (
                f"{quote(found[0])} is read as the reference, and {quote(other[0])} is not read."
            )
            file.warn(f'{cause} Pass side="reference" or side="hypothesis".')
        return found[0]

    def id(self, text: str) -> str | None:
        if self.file.id_fields:
            return self._named(self.file.id_fields, "--id-field")
        found = self._all([*names.ID, *names.AUDIO, *names.LAST_ID])
        return next((key for key in found if key != text), None)

    def _texts(self, side: str, taken: str | None = None) -> list[str]:
        """The likeliest fields for a side's text, but for one that the other side has."""
        file = self.file
        tiers = names.REFERENCE, names.EITHER_SIDE, names.LAST_REFERENCE
        if side == "hypothesis":
            tiers = names.HYPOTHESIS, names.EITHER_SIDE, names.LAST_HYPOTHESIS
        elif file.both_sides:
            taken = file.hypothesis_field
        for tier in tiers:
            found = [key for key in self._all(tier) if fold_key(key) != fold_key(taken or "")]
            found = [key for key in found if key in self._with_text or tier is tiers[0]]
            if found:
                return found[:1] if fold_key(found[0]) == "text" else found
        return []

    def _all(self, candidates: Sequence[str]) -> list[str]:
        return [key for name in candidates for key in self.keys if fold_key(key) == name]

    def _named(self, wanted: Sequence[str], flag: str) -> str:
        exact = next((name for name in wanted if name in self.keys), None)
        if found := exact or self.find(list(map(fold_key, wanted))):
            return found
        raise self._error(f"there is no {self.noun} {' or '.join(map(quote, wanted))}.", flag)

    def _error(self, cause: str, flag: str) -> InputError:
        remedy = f"The {self.noun}s are {list_names(self.keys) or 'none'}. Name one with {flag}."
        return self.file.error(cause, self.line, remedy=remedy)
