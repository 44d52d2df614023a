"""Find each reference's hypothesis, where the two sides spell ids and channels differently."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ...core.records import Record
from .audio_names import audio_name


class Matching(NamedTuple):
    #: For each reference, the index of its hypothesis or None.
    partners: list[int | None]
    #: What was assumed, as sentences for the user.
    notes: list[str]


def match(references: Sequence[Record], hypotheses: Sequence[Record]) -> Matching:
    """Pair records that have ids, by recording and then by channel."""
    ours, theirs = _by_id(references), _by_id(hypotheses)
    notes: list[str] = []
    recordings = {name: name for name in ours if name in theirs}
    if len(ours) == len(theirs) == 1 and not all(map(is_named, (references[0], hypotheses[0]))):
        recordings = dict(zip(ours, theirs, strict=True))  # two lone files
    for forms, rule in (_without_case, ""), (_every_name, "by their audio files or other names"):
        if len(recordings) in (len(ours), len(theirs)):
            break
        taken = set(recordings.values())
        found = _by_form(references, hypotheses, forms)
        found = {a: b for a, b in found.items() if a not in recordings and b not in taken}
        if found and rule:
            first = next(iter(found))
            notes.append(f"ids are paired {rule}, such as {first!r} with {found[first]!r}.")
        recordings |= found
    renamed = _renamed_channels(_channels(references), _channels(hypotheses))
    if said := [f"{a.upper()} is {b.upper()}" for a, b in sorted(renamed.items()) if a != b]:
        channels = " and ".join(said)
        notes.append(f"the reference's channel {channels} in the hypotheses.")
    partners: list[int | None] = [None] * len(references)
    for name, other in recordings.items():
        heard = {_channel(hypotheses[index]): index for index in theirs[other]}
        for index in ours[name]:
            channel = _channel(references[index])
            partners[index] = heard.get(renamed.get(channel or "", channel))
            # Where one side names no channel, it stands for the other side's only one.
            if len(heard) == len(ours[name]) == 1 and None in (channel, *heard):
                partners[index] = theirs[other][0]
    return Matching(partners, notes)


def is_named(record: Record) -> bool:
    """Whether it has an id that is more than the name of a lone file."""
    return record.id is not None and getattr(record, "named", True)


def known_ids(references: Sequence[Record]) -> set[str]:
    """Every name under which one of the references would pair, in lower case."""
    return {name for record in references if record.id for name in _every_name(record)}


def _by_id(records: Sequence[Record]) -> dict[str, list[int]]:
    indices = defaultdict(list)
    for index, record in enumerate(records):
        indices[str(record.id)].append(index)
    return indices


def _without_case(record: Record) -> set[str]:
    return {str(record.id).casefold()}


def _every_name(record: Record) -> set[str]:
    names = [str(record.id), *getattr(record, "other_ids", ())]
    return {form.casefold() for name in names for form in (name, audio_name(name))}


def _by_form(
    references: Sequence[Record], hypotheses: Sequence[Record], forms: Callable[[Record], set[str]]
) -> dict[str, str]:
    """The ids that share a form which no other id of either side has."""
    owners: dict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for side, records in enumerate((references, hypotheses)):
        for record in records:
            for form in forms(record):
                owners[form][side].add(str(record.id))
    pairs = sorted({(*a, *b) for a, b in owners.values() if len(a) == len(b) == 1})
    ours, theirs = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    return {a: b for a, b in pairs if ours[a] == theirs[b] == 1}


def _channel(record: Record) -> str | None:
    channel = getattr(record, "channel", None)
    return None if channel is None else str(channel).casefold()


def _channels(records: Sequence[Record]) -> set[str]:
    return {channel for record in records if (channel := _channel(record)) is not None}


def _renamed_channels(ours: set[str], theirs: set[str]) -> dict[str, str]:
    """Where one side counts channels A, B and the other 1, 2 or 0, 1."""
    if ours <= theirs or theirs <= ours:
        return {}
    by_place = {_place(channel, theirs): channel for channel in theirs}
    return {c: by_place[place] for c in ours if (place := _place(c, ours)) in by_place}


def _place(channel: str, channels: Collection[str]) -> int | str:
    if len(channel) == 1 and "a" <= channel <= "z":
        return ord(channel) - ord("a")
    if len(channel) < 4 and channel.isdecimal():
        return int(channel) - ("0" not in channels)
    return channel
