"""Files to work on from an ASR result: a CSV of its entities, and the next hotword list."""

import csv
import io
from collections import Counter
from collections.abc import Iterator

from ..asr import AsrResult, EntityResult

_COLUMNS = [
    *("system", "id", "label", "outcome", "intact", "cause", "edits", "said", "heard"),
    *("reference_start", "reference_end"),
    *("hypothesis_text", "hypothesis_label", "hypothesis_start", "hypothesis_end"),
    *("protocol", "normalisation"),
]


def entities_csv(result: AsrResult) -> str:
    """A row for each entity of each system. The byte order mark tells Excel that it is UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(_COLUMNS)
    for system in result.systems:
        for utterance in system.utterances:
            for entity in utterance.entities:
                cells = _cells(entity, utterance.hypothesis.text)
                row = (system.name, *cells, result.protocol, result.normaliser.name)
                writer.writerow(map(_as_text, row))
    return f"\ufeff{out.getvalue()}"


def hotwords(result: AsrResult) -> str:
    """The names that any system misheard, one a line, the most often damaged first."""
    damage: Counter[str] = Counter()
    for system in result.systems:
        for name in system.damaged:
            damage[" ".join(name.text.split())] += name.damaged
    return "".join(f"{text}\n" for text, _ in damage.most_common())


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


def _as_text(value: object) -> object:
    """Keep a spreadsheet from running a transcript as a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if risky else value
