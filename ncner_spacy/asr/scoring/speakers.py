"""Score a recording speaker by speaker, as cpWER does, and measure overlapped speech."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy
from rapidfuzz.distance import Levenshtein

from ...core.errors import InputError
from ...core.rates import ratio
from ...core.records import Record
from ...files.findings import warn
from ..transcripts.transcript import Segment, Transcript
from .sides import Side

#: Each speaker of one side is compared with each of the other.
MOST_SPEAKERS = 100
_NOTABLE_OVERLAP = 0.01

#: A speaker's name, or None for no one, and what they said.
Speaker = tuple[str | None, Side]


def check_speakers(references: Sequence[Record], hypotheses: Sequence[Record], name: str) -> None:
    """Refuse a reference with no speakers, and warn of a system with none."""
    if not any(map(_speakers, references)):
        remedy = (
            "Use a format that has them, such as STM, SegLST or TextGrid, or drop --by-speaker."
        )
        raise InputError("the reference names no speakers.", references[0].path, remedy=remedy)
    if not any(map(_speakers, hypotheses)):
        warn(f"{name} names no speakers, so each of its transcripts counts as one speaker's.")


def split_speakers(record: Record) -> dict[str | None, Record]:
    """Each speaker's part. The others' words become spaces, so that offsets hold."""
    speakers = _speakers(record)
    if not isinstance(record, Transcript) or not speakers:
        return {None: record}
    if len(speakers) > MOST_SPEAKERS:
        cause = f"{record.id} has {len(speakers):,} speakers, over the limit of {MOST_SPEAKERS}."
        raise InputError(cause, record.path, record.line, remedy="Check its speakers' names.")
    turns = defaultdict(list)
    for segment in record.segments:
        turns[segment.speaker].append(segment)
    return {speaker: _only(record, segments) for speaker, segments in turns.items()}


def pair_speakers(
    ours: Mapping[str | None, Side], theirs: Mapping[str | None, Side], silence: Side
) -> Iterator[tuple[Speaker, Speaker]]:
    """The pairs that leave the fewest edits. A speaker with no partner is paired with silence."""
    from lap import lapjv

    size = max(len(ours), len(theirs))
    said, heard = ([*s.items(), *[(None, silence)] * (size - len(s))] for s in (ours, theirs))
    costs = numpy.zeros((size, size))
    for i, j in product(range(size), repeat=2):
        costs[i, j] = Levenshtein.distance(said[i][1].words.units, heard[j][1].words.units)
    for i, j in enumerate(lapjv(costs)[1] if size else ()):
        yield said[i], heard[j]


def overlapped_share(records: Sequence[Record]) -> float | None:
    """The time in which several speak, over that in which any does. None with no timed speakers."""
    speech = overlap = 0.0
    for record in records:
        if not getattr(record, "segments", None):
            continue
        changes = sorted(
            (time, change, segment.speaker)
            for segment in _spoken(record)
            if segment.speaker is not None and None not in (segment.start_time, segment.end_time)
            for time, change in ((segment.start_time or 0, 1), (segment.end_time or 0, -1))
        )
        speaking: Counter[str] = Counter()
        for (time, change, speaker), (later, _, _) in pairwise(changes):
            speaking[speaker] += change
            if not speaking[speaker]:
                del speaking[speaker]
            speech += (later - time) * (len(speaking) > 0)
            overlap += (later - time) * (len(speaking) > 1)
    return ratio(overlap, speech)


def warn_of_overlap(share: float | None) -> None:
    """The plain rate takes each side's words in one order, which overlapped speech lacks."""
    if share and share >= _NOTABLE_OVERLAP:
        warn(
            f"speakers overlap in {share:.1%} of the reference's speech. Words that were heard "
            "there in another order count as errors. Pass --by-speaker for cpWER, with a "
            "hypothesis that names its speakers, or give each speaker a channel of their own."
        )


def _spoken(record: Record) -> list[Segment]:
    segments: Sequence[Segment] = getattr(record, "segments", ())
    return [segment for segment in segments if segment.start < segment.end]


def _speakers(record: Record) -> set[str]:
    return {segment.speaker for segment in _spoken(record) if segment.speaker is not None}


def _only(record: Transcript, segments: Sequence[Segment]) -> Transcript:
    pieces, done = [], 0
    for segment in segments:
        pieces += [" " * (segment.start - done), record.text[segment.start : segment.end]]
        done = segment.end
    text = "".join(pieces).ljust(len(record.text))
    spans = record.spans and tuple(e for e in record.spans if text[e.start : e.end].strip())
    choices = tuple(c for c in record.choices if text[c.start : c.end].strip())
    return replace(record, text=text, spans=spans, choices=choices, segments=tuple(segments))
