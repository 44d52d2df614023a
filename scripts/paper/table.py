"""The systems' results side by side, as Markdown."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy

from ncner_spacy.core.resampling import percentile_interval
from ncner_spacy.evaluation.swaps.outcomes import failure_samples, from_digits
from ncner_spacy.report.table import percent, percent_range

from .systems import SYSTEMS

#: The scores of one system with one seed.
Result = dict[str, Any]

_HEADER = (
    *("System", "P", "R", "F1", "Recall on unseen names", "Failure rate"),
    *("Minus NC's, paired", "Paper F1", "Paper failure rate"),
)


def _mean_and_range(values: Sequence[float], digits: int = 1) -> str:
    low, mean, high = (percent(x, digits) for x in (min(values), fmean(values), max(values)))
    return f"{mean} ({low} to {high})" if len(values) > 1 else mean


def _mean_failure_samples(runs: Sequence[Result]) -> numpy.ndarray:
    """Every run has the same swaps, and so the same resamples of names and contexts."""
    labels = (run["invariance"]["labels"] for run in runs)
    grids = ([from_digits(each[label]["outcomes"]) for label in sorted(each)] for each in labels)
    return numpy.mean([*map(failure_samples, grids)], axis=0)


def _row(key: str, runs: Sequence[Result], nc: Sequence[Result], corpus: str) -> list[str]:
    gap = percentile_interval(_mean_failure_samples(runs) - _mean_failure_samples(nc))
    f1 = _mean_and_range([run["f1"] or 0 for run in runs])
    return [
        SYSTEMS[key].title,
        *(percent(fmean(run[name] or 0 for run in runs)) for name in ("precision", "recall")),
        f1 if len(runs) > 1 else f"{f1} {percent_range(runs[0]['f1_interval'])}",
        _mean_and_range([run["unseen_recall"] or 0 for run in runs]),
        _mean_and_range([run["invariance"]["failure_rate"] for run in runs], 2),
        "" if key == "nc" else percent_range(gap),
        *("" if x is None else str(x) for x in SYSTEMS[key].published.get(corpus, (None, None))),
    ]


def table(results: Mapping[str, Sequence[Result]], corpus: str) -> str:
    nc = results["nc"]
    rows = [_row(key, runs, nc, corpus) for key, runs in results.items()]
    gate = {strategy: fmean(one["gate"][strategy] for one in nc) for strategy in nc[0]["gate"]}
    return "".join(f"| {' | '.join(r)} |\n" for r in (_HEADER, ["---"] * len(_HEADER), *rows)) + (
        f"\nMeans over {len(nc)} seed(s), with {nc[0]['invariance']['cases']:,} swaps. "
        "Parentheses hold the seeds' range, and brackets a 95% bootstrap interval.\n\n"
        f"Mean name weight: {gate['mention_insertion']:.2f} for a real name in a random place, and "
        f"{gate['random_replacement']:.2f} for random characters in a name's place.\n"
    )
