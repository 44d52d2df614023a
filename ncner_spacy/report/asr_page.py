"""The ASR report as one HTML page: charts, tables, and the aligned transcripts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ..asr import AsrResult, SystemScore
from ..asr.scoring.alignment import GAP
from ..asr.scoring.outcome_counts import CAUSES, OUTCOMES
from ..asr.scoring.protocols import OUTSIDE
from ..asr.scoring.significance import LOWER_IS_BETTER
from ..asr.scoring.utterances import UtteranceScore
from .asr_tables import all_systems, metric_names, settings, summary_tables, system_tables
from .page import label_hue, render_page

#: A long recording is shown in passages of about this many aligned words.
_PASSAGE = 60
_MOST_DAMAGED = 30


def asr_page(result: AsrResult) -> str:
    systems = all_systems(result)
    labels = sorted({label for system in systems for label in system.labels} - {OUTSIDE})
    details = [(s.name, list(system_tables(result, s, _MOST_DAMAGED))) for s in systems]
    return render_page(
        "asr.html",
        title="What ASR errors did to the entities" if result.has_entities else "ASR errors",
        settings=settings(result),
        charts=[_chart(result, metric, name) for metric, name in metric_names(result).items()],
        fates=[(system.name, system.overall.total, _fates(system)) for system in systems],
        summary=list(summary_tables(result)),
        names=[system.name for system in systems],
        details=[(name, tables) for name, tables in details if tables],
        labels=labels,
        has_entities=result.has_entities,
        outcomes=[*["intact"] * (result.protocol == "words"), *OUTCOMES],
        causes=CAUSES,
        data={
            "hues": [[label, label_hue(label)] for label in labels],
            "systems": [[p for u in s.utterances for p in _passages(u)] for s in systems],
        },
    )


def _chart(result: AsrResult, metric: str, name: str) -> dict[str, Any]:
    bars = [(s.name, s.metric(metric), s.intervals[metric]) for s in result.systems]
    ends = [max([value or 0, *(bounds or ())]) for _, value, bounds in bars]
    lower = metric in LOWER_IS_BETTER
    return {"name": name, "lower": lower, "scale": (max(ends) if lower else 1) or 1, "bars": bars}


def _fates(system: SystemScore) -> list[tuple[str, int]]:
    """The reference's entities: those that came through, and the rest by cause."""
    causes = [(cause, getattr(system.overall, cause)) for cause in CAUSES]
    return [("right", system.overall.total - sum(count for _, count in causes)), *causes]


def _passages(utterance: UtteranceScore) -> Iterator[list[Any]]:
    """Rows of [id, part, reference words, hypothesis words or 0 if the same, entities].

    Words are joined by tabs, with nothing for a gap. An entity is [label, outcome, cause, intact,
    said, heard, reference columns, hypothesis columns, hypothesis label].
    """
    columns = list(utterance.alignment.columns())
    sides = utterance.reference.words.units, utterance.hypothesis.words.units
    words = [["" if c[side] == GAP else sides[side][c[side]] for c in columns] for side in (0, 1)]
    places = [{column[side]: n for n, column in enumerate(columns)} for side in (0, 1)]
    spans = [
        [
            (place[mention.first], place[mention.last - 1] + 1) if mention else None
            for mention, place in zip((e.reference, e.hypothesis), places, strict=True)
        ]
        for e in utterance.entities
    ]
    starting = defaultdict(list)
    for entity, pair in zip(utterance.entities, spans, strict=True):
        starting[next(filter(None, pair))[0]].append((entity, pair))
    cuts = _cuts(len(columns), [span for pair in spans for span in pair if span])
    for part, (start, end) in enumerate(pairwise(cuts), 1):
        ours, theirs = ("\t".join(side[start:end]) for side in words)
        entities = [
            [e.label, e.outcome, e.cause, int(bool(e.intact)), e.said, e.heard]
            + [span and (span[0] - start, span[1] - start) for span in pair]
            + [e.hypothesis and e.hypothesis.label]
            for column in range(start, end)
            for e, pair in starting.get(column, ())
        ]
        yield [
            _heading(utterance),
            part * (len(cuts) > 2),
            ours,
            0 if ours == theirs else theirs,
            entities,
        ]


def _heading(utterance: UtteranceScore) -> str:
    if not utterance.speakers:
        return utterance.id
    ours, theirs = (speaker or "no one" for speaker in utterance.speakers)
    return f"{utterance.id}, speaker {ours} against {theirs}"


def _cuts(length: int, spans: Sequence[tuple[int, int]]) -> list[int]:
    """Where passages begin and end. No cut falls inside an entity."""
    inside = {column for start, end in spans for column in range(start + 1, end)}
    cuts = [0]
    for column in range(_PASSAGE, length - _PASSAGE // 4):
        if column - cuts[-1] >= _PASSAGE and column not in inside:
            cuts.append(column)
    return [*cuts, length]
