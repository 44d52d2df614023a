"""The invariance test: does a model still find an entity when its name is swapped for another?"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.errors import InputError
from ...core.resampling import Difference, percentile_interval
from ...models.label_agreement import declared_labels, warn_unmet
from ...models.predictions import pipeline_name, run_pipeline
from ..references import Corpus, annotated_records, mention_texts
from .cases import SwapCases
from .invariance_result import Cell, Invariance
from .outcomes import FailureCounts, Outcome, failure_samples, from_digits, judge

if TYPE_CHECKING:
    from spacy.language import Language


def invariance(
    nlp: "Language",
    cases: SwapCases,
    *,
    name: str | None = None,
    train: "Corpus | None" = None,
    progress: bool = False,
) -> Invariance:
    """Run any pipeline on swapped names. Each text is made when the model asks for it.

    cases: From `swap_cases`.
    name: What reports call the model. By default, the pipeline's own name.
    train: The model's training data, to split failures by names that it has and has not.
    progress: Show a bar where stderr is a terminal.
    Returns an Invariance.
    """
    grids = cases.grids
    known = None if train is None else mention_texts(annotated_records(train, cases.label_map))
    texts = (
        grids[label].contexts[column].fill(grids[label].names[row])
        for label, row, column in _cells(cases)
    )
    total = len(cases) if progress else None
    stream = run_pipeline(nlp, texts, label_map=cases.label_map, progress_total=total)
    outcomes = {label: np.zeros(grid.chosen.shape, np.uint8) for label, grid in grids.items()}
    said = {}
    given = declared_labels(nlp, cases.label_map)
    for (label, row, column), found in zip(_cells(cases), stream, strict=True):
        target = grids[label].contexts[column].target(grids[label].names[row])
        near = tuple(sorted(e for e in found if e.start < target.end and target.start < e.end))
        outcomes[label][row, column] = outcome = judge(target, near)
        given.update(entity.label for entity in found)
        if near and outcome != Outcome.PASSED:
            said[label, row, column] = near
    name = name or pipeline_name(nlp)
    warn_unmet(name, model=given, corpus=grids.keys(), extra=set(), label_map=cases.label_map)
    return Invariance(name, cases, outcomes, said, known)


def compare_invariance(
    first: Invariance | Mapping[str, Any], second: Invariance | Mapping[str, Any]
) -> Difference:
    """Return the first model's failure rate minus the second's, with a paired interval.

    first, second: Results on the same cases, or models' entries from `ncner invariance --json`.
    """
    (ours, our_grids), (theirs, their_grids) = _grids(first), _grids(second)
    if ours != theirs:
        raise InputError(
            "The two results come from different cases, so they cannot be paired.",
            remedy="Run both with the same corpus, labels, sentences, seed, names and cap.",
        )
    counts = [sum(map(FailureCounts.of, g), FailureCounts()) for g in (our_grids, their_grids)]
    value = (counts[0].failures - counts[1].failures) / counts[0].cases
    samples = failure_samples(our_grids) - failure_samples(their_grids)
    return Difference(value, percentile_interval(samples))


def _cells(cases: SwapCases) -> Iterator[Cell]:
    return ((label, *cell) for label, grid in cases.grids.items() for cell in grid.cells())


def _grids(result: Invariance | Mapping[str, Any]) -> tuple[str, list[np.ndarray]]:
    if isinstance(result, Invariance):
        return result.cases.fingerprint, list(result.outcomes.values())
    labels = result["labels"]
    return result["fingerprint"], [from_digits(labels[key]["outcomes"]) for key in sorted(labels)]
