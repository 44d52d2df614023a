"""Files to work on from an ASR result: CSV tables, and the next hotword list."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..asr import AsrResult, EntityResult
from ..files.table_writing import csv_lines

_COLUMNS = [
    *("system", "id", "label", "outcome", "intact", "cause", "edits", "said", "heard"),
    *("reference_start", "reference_end"),
    *("hypothesis_text", "hypothesis_label", "hypothesis_start", "hypothesis_end"),
    *("protocol", "normalisation"),
]
_COUNTS = ("error_rate", "edits", "substitutions", "deletions", "insertions", "reference_units")


def entities_csv(result: AsrResult) -> str:
    """A row for each entity of each system."""
    settings = result.protocol, result.normaliser.name
    rows = (
        (system.name, *_cells(entity, utterance.hypothesis.text), *settings)
        for system in result.systems
        for utterance in system.utterances
        for entity in utterance.entities
    )
    return _csv(_COLUMNS, rows)


def utterances_csv(result: AsrResult) -> str:
    """A row for each utterance of each system, with its counts and its two texts."""
    by_speaker = result.systems[0].utterances[0].speakers is not None
    keys = ("id", *("speaker", "hypothesis_speaker") * by_speaker, *_COUNTS)
    rows = (
        (
            system.name,
            *map(utterance.to_dict().get, keys),
            *(" ".join(side.text.split()) for side in (utterance.reference, utterance.hypothesis)),
            result.normaliser.name,
        )
        for system in result.systems
        for utterance in system.utterances
    )
    return _csv(("system", *keys, "reference", "hypothesis", "normalisation"), rows)


def confusions_csv(result: AsrResult) -> str:
    """A row for each distinct word error of each system, the commonest first."""
    rows = (
        (system.name, *confusion, result.normaliser.name)
        for system in result.systems
        for confusion in system.confusions
    )
    return _csv(("system", "reference", "hypothesis", "count", "normalisation"), rows)


def hotwords(result: AsrResult) -> str:
    """The names that any system misheard, one a line, the most often damaged first."""
    damage: Counter[str] = Counter()
    for system in result.systems:
        for name in system.damaged:
            damage[" ".join(name.text.split())] += name.damaged
    return "".join(f"{text}\n" for text, _ in damage.most_common())


def _csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    return "".join(csv_lines(header, rows))


def _cells(entity: EntityResult, hypothesis: str) -> Iterator[object]:
    ours, theirs = entity.reference, entity.hypothesis
    intact = None if entity.intact is None else str(entity.intact).lower()
    yield from (entity.id, entity.label, entity.outcome, intact, entity.cause, entity.edits)
    yield from (entity.said, entity.heard)
    yield from (ours.start, ours.end) if ours else (None, None)
    if theirs:
        yield from (hypothesis[theirs.start : theirs.end], theirs.label, theirs.start, theirs.end)
    else:
        yield from (None,) * 4
