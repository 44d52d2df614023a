"""Repair transcripts against a list of names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...core.errors import InputError, quote
from ...core.records import Record
from ...files.findings import warn
from . import chinese
from .names import NameList
from .proposals import Proposal, choose
from .results import Corrected, replace_spans
from .tagger_evidence import SpanJudge
from .weighing import Scales

DEFAULT_THRESHOLD = 0.5
#: Characters of short transcripts that are searched and weighed together.
_BATCH = 500_000


def repair(
    transcripts: Sequence[Record],
    names: NameList,
    judge: SpanJudge | None,
    threshold: float,
    scales: Scales | None = None,
) -> Iterator[Corrected]:
    """Each transcript with the repairs that score at least `threshold`."""
    check_threshold(threshold)
    owners = _owners(transcripts, names)
    for batch in _batches(transcripts):
        texts, lists = [transcripts[at].text for at in batch], [owners[at] for at in batch]
        proposals: defaultdict[int, list[Proposal]] = defaultdict(list)
        if names.chinese:
            for proposal in chinese.propose(texts, lists, names, judge, threshold, scales):
                proposals[proposal.source].append(proposal)
        for source, (at, text, owner) in enumerate(zip(batch, texts, lists, strict=True)):
            latin = names.latin.propose(text, source, owner, names.size_for(owner), threshold)
            corrections, ambiguous = choose(text, [*proposals[source], *latin])
            yield Corrected(
                transcripts[at].id,
                replace_spans(text, ((c.start, c.end, c.name) for c in corrections)),
                tuple(corrections),
                tuple(ambiguous),
                getattr(transcripts[at], "channel", None),
            )


def check_threshold(threshold: float) -> None:
    if not 0 <= threshold <= 1:
        raise InputError(f"the threshold is a score from 0 to 1, not {threshold}.")


def _owners(transcripts: Sequence[Record], names: NameList) -> list[int]:
    """The number of each transcript's own list, or 0."""
    owners = [
        next((names.owners[key] for key in keys if key and key in names.owners), 0)
        for keys in ((t.id, *getattr(t, "other_ids", ())) for t in transcripts)
    ]
    used = {0, *owners}
    if transcripts and (unused := [key for key, at in names.owners.items() if at not in used]):
        if len(used) == 1 and not names.size_for(0):
            raise InputError(
                f"the names are listed by id, such as {quote(unused[0])}, and no transcript has "
                f"one of those ids. The first has {quote(transcripts[0].id)}.",
                remedy="Give the transcripts' ids, or rename that column.",
            )
        warn(f"{len(unused):,} ids of the names are no transcript's, such as {quote(unused[0])}.")
    return owners


def _batches(transcripts: Sequence[Record]) -> Iterator[range]:
    """Of like size, so that the last is not judged on less text than the others."""
    total = sum(len(transcript.text) + 1 for transcript in transcripts)
    wanted = total / (total // _BATCH + 1)
    first = size = 0
    for at, transcript in enumerate(transcripts, 1):
        size += len(transcript.text) + 1
        if size >= wanted or at == len(transcripts):
            yield range(first, at)
            first, size = at, 0
