"""Rates by accent, speaker or condition."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

from ...core.errors import InputError, quote
from ...core.rates import ratio
from ...core.records import Record
from ...core.resampling import Interval
from ...files.findings import warn
from . import significance
from .pairing import listed
from .significance import METRICS
from .utterances import UtteranceScore

#: Each id's group, or such a mapping for each way of grouping.
Groups: TypeAlias = Mapping[str, str] | Mapping[str, Mapping[str, str]]

UNNAMED = "group"
NO_GROUP = "(none)"


@dataclass(frozen=True)
class GroupScore:
    """One system on one group of transcripts."""

    utterances: int
    edits: int
    reference_units: int
    #: The error rate, entities heard, F1 and slot error rate, under the names that JSON has.
    rates: Mapping[str, float | None]
    #: 95% bootstrap intervals, or None where the group has one transcript.
    intervals: Mapping[str, Interval | None]

    def to_dict(self) -> dict[str, Any]:
        counts = {name: getattr(self, name) for name in ("utterances", "edits", "reference_units")}
        return {**counts, **self.rates, "intervals": self.intervals}


class Grouping:
    """Finds an utterance's groups by its id, its recording's other names, or its speaker."""

    def __init__(
        self, groups: Groups, ids: Sequence[str], records: Sequence[Record], by_speaker: bool
    ) -> None:
        nested = bool(groups) and all(isinstance(value, Mapping) for value in groups.values())
        ways = cast(Mapping[str, Mapping[str, str]], groups if nested else {UNNAMED: groups})
        self._ways = {
            by: {str(key).casefold(): group for key, group in members.items()} | dict(members)
            for by, members in ways.items()
        }
        self._names = {key: _names(key, record) for key, record in zip(ids, records, strict=True)}
        speakers = {
            key: {segment.speaker for segment in getattr(record, "segments", ())} - {None}
            for key, record in zip(ids, records, strict=True)
        }
        for key, names in speakers.items():
            self._names[key] += list(names) if len(names) == 1 else []
        for by, members in ways.items():
            left_out = [
                key
                for key in ids
                if self._group(by, key) == NO_GROUP
                and not (
                    by_speaker and any(self._group(by, key, s) != NO_GROUP for s in speakers[key])
                )
            ]
            if len(left_out) == len(ids):
                has = quote(next(iter(members), None))
                cause = (
                    f"no id has a {by}: the reference has {quote(ids[0])}, and the groups {has}."
                )
                raise InputError(cause, remedy="Make the ids agree.")
            if left_out:
                warn(f"references with no {by}, counted under {NO_GROUP}: {listed(left_out)}.")

    def score(
        self, utterances: Sequence[UtteranceScore], seed: int
    ) -> dict[str, dict[str, GroupScore]]:
        """For each way of grouping, the figures of each group, in alphabetical order."""
        scores = {}
        for by in self._ways:
            members = defaultdict(list)
            for utterance in utterances:
                speaker = utterance.speakers[0] if utterance.speakers else None
                members[self._group(by, utterance.id, speaker)].append(utterance)
            scores[by] = {group: _score(members[group], seed) for group in sorted(members)}
        return scores

    def _group(self, by: str, key: str, speaker: str | None = None) -> str:
        members = self._ways[by]
        for name in [*self._names[key], *filter(None, [speaker])]:
            if (group := members.get(name, members.get(name.casefold()))) not in (None, ""):
                return str(group)
        return NO_GROUP


def _names(key: str, record: Record) -> list[str]:
    return [key, *filter(None, [record.id]), *getattr(record, "other_ids", ())]


def _score(utterances: Sequence[UtteranceScore], seed: int) -> GroupScore:
    table = significance.tabulate(utterances)
    sums = table.sum(axis=0).tolist()
    parts, wholes = sums[: len(METRICS)], sums[len(METRICS) :]
    return GroupScore(
        utterances=len(table),
        edits=int(parts[0]),
        reference_units=int(wholes[0]),
        rates=dict(zip(METRICS, map(ratio, parts, wholes), strict=True)),
        intervals=significance.intervals(significance.bootstrap(table, seed)),
    )
