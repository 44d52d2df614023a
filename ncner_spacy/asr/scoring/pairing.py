"""Pair references with hypotheses, by id and channel."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...core.errors import InputError, InputWarning, first_few, position, quote
from ...core.records import Record
from ..transcripts.matching import is_named, match

Key = tuple[str, str | None]

_MOST_NAMED = 10


class Pairing(NamedTuple):
    #: For each reference, its hypothesis or None.
    hypotheses: list[Record | None]
    missing: list[str]
    extra: list[str]


class ReferenceIndex:
    def __init__(self, references: Sequence[Record]) -> None:
        if not references:
            raise InputError(
                "the reference has no transcripts.", remedy="Check the file and its format."
            )
        self.references = references
        self._keyed = _keyed(references)
        #: The id of each reference, with its channel where the recording has several.
        self.ids = [name for name, _ in self._keyed]
        if len(set(self.ids)) < len(self.ids):
            channels = Counter(self.ids)
            self.ids = [_shown(key, channels) for key in self._keyed]

    def pair(self, hypotheses: Sequence[Record], system: str) -> Pairing:
        if self._pairs_in_order(hypotheses, system):
            return Pairing(list(hypotheses), [], [])
        if _keys(hypotheses) == list(self._keyed):
            return Pairing(list(hypotheses), [], [])
        keyed = _keyed(hypotheses)
        if keyed.keys() == self._keyed.keys():
            return Pairing([keyed[key] for key in self._keyed], [], [])
        keys = list(keyed)
        partners, notes = match(self.references, hypotheses)
        taken = set(partners) - {None}
        if hypotheses and not taken:
            raise self._no_pair(hypotheses, system)
        for note in notes:
            warnings.warn(f"{system}: {note}", InputWarning, stacklevel=3)
        paired = [None if index is None else hypotheses[index] for index in partners]
        missing = [name for name, found in zip(self.ids, paired, strict=True) if found is None]
        extra = [_shown(key) for index, key in enumerate(keys) if index not in taken]
        if missing:
            _warn(system, "references with no hypothesis, counted as deleted", missing)
        if extra:
            _warn(system, "hypotheses with no reference, not scored", extra)
        return Pairing(paired, missing, extra)

    def _pairs_in_order(self, hypotheses: Sequence[Record], system: str) -> bool:
        """Two lone files are a pair whatever their names, and so are two lists with no ids."""
        if not hypotheses:
            return False
        ours, theirs = self.references[0], hypotheses[0]
        if is_named(ours) and is_named(theirs):
            return False
        if len(self.references) == len(hypotheses) == 1:
            return True
        if ours.id is not None and theirs.id is not None:
            return False
        if any(record.id is not None for record in (*self.references, *hypotheses)):
            bare = ours if ours.id is None else theirs
            raise _no_id(bare)
        if len(self.references) != len(hypotheses):
            raise InputError(
                f"{system} has {len(hypotheses):,} texts and the reference "
                f"{len(self.references):,}, with no ids to pair them by.",
                theirs.path,
                remedy="Give each text an id.",
            )
        return True

    def _no_pair(self, hypotheses: Sequence[Record], system: str) -> InputError:
        ours, theirs = self.references[0], hypotheses[0]
        one, other = (
            quote(_shown((str(r.id), getattr(r, "channel", None))), 80) for r in (ours, theirs)
        )
        cause = f"no id is on both sides: the reference has {one}, and {system} has {other}."
        remedy = "Make the ids agree, or check --format and --id-field."
        if lone := [record for record in (ours, theirs) if not is_named(record)]:
            remedy = (
                f"{lone[0].path} has no ids, so it is one recording named after the file. {remedy}"
            )
        return InputError(cause, theirs.path, theirs.line, remedy=remedy)


def _keys(records: Sequence[Record]) -> list[Key]:
    """Each record's id and channel. Where none has an id, its number stands for it."""
    ids: Sequence[object] = [record.id for record in records]
    if ids.count(None) == len(ids):
        ids = range(1, len(ids) + 1)
    elif None in ids:
        raise _no_id(records[ids.index(None)])
    channels = [getattr(record, "channel", None) for record in records]
    return list(zip(map(str, ids), channels, strict=True))


def _keyed(records: Sequence[Record]) -> dict[Key, Record]:
    keyed: dict[Key, Record] = {}
    for key, record in zip(_keys(records), records, strict=True):
        if key in keyed:
            first = keyed[key]
            where = position(first.path, first.line)
            also = f", first in {where}" if where else ""
            cause = f"the id {_shown(key)!r} is given twice{also}."
            remedy = "Keep one, or rename the other."
            raise InputError(cause, record.path, record.line, remedy=remedy)
        keyed[key] = record
    return keyed


def _no_id(record: Record) -> InputError:
    cause = f"the text {record.text[:20]!r} has no id, though others do."
    remedy = "Give every text an id."
    return InputError(cause, record.path, record.line, remedy=remedy)


def _shown(key: Key, channels: Counter[str] | None = None) -> str:
    name, channel = key
    return name if channel is None or (channels and channels[name] == 1) else f"{name}:{channel}"


def _warn(system: str, what: str, ids: Sequence[str]) -> None:
    warnings.warn(f"{system}: {what}: {listed(ids)}.", InputWarning, stacklevel=4)


def listed(names: Sequence[str]) -> str:
    """The first few of a list, for a message, with anything that a terminal would obey escaped."""
    return first_few([name if name.isprintable() else ascii(name) for name in names], _MOST_NAMED)
