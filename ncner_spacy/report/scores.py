"""The tables of `ncner evaluate`."""

from collections.abc import Sequence

from ..evaluation import Difference, Evaluation, MatchCounts, compare_f1
from .table import Table, percent, percent_range

MISTAKE_NAMES = {
    "missed": "Missed",
    "spurious": "Spurious",
    "wrong_label": "Wrong label",
    "wrong_boundary": "Wrong boundary",
    "wrong_both": "Wrong boundary and label",
}

_RATES = ["Precision", "Recall", "F1"]
_SHOWN_THRESHOLDS = (0.05, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)
_NO_ENTITY = "(none)"


def format_evaluations(results: Sequence[Evaluation]) -> str:
    """Every model's tables, and then the models side by side."""
    tables = [table for result in results for table in (label_table(result), *details(result))]
    return "\n\n".join(map(str, [*tables, *comparison(results)]))


def label_table(result: Evaluation) -> Table:
    """Scores by label. `print` it."""
    rows = [
        [label, *_rates(counts), counts.gold, counts.predicted, counts.correct]
        for label, counts in [*result.labels.items(), ("All", result.total)]
    ]
    return Table(
        f"{result.name}: exact matches in {len(result.records):,} texts (%)",
        ["Label", *_RATES, "Gold", "Found", "Correct"],
        rows,
        note=f"95% interval of F1: {percent_range(result.f1_interval)}. "
        f"Mean F1 of the corpus's labels: {percent(result.macro_f1)}.",
    )


def details(result: Evaluation) -> list[Table]:
    tables = [_mistakes(result), _novelty(result), _confusion(result)]
    return [table for table in (*tables, _curve(result), _reliability(result)) if table]


def comparison(results: Sequence[Evaluation]) -> list[Table]:
    if len(results) < 2:
        return []
    rows = [[r.name, *_rates(r.total), percent_range(r.f1_interval)] for r in results]
    header = ["Model", *_RATES, "95% interval"]
    differences = [(r.name, compare_f1(r, results[0])) for r in results[1:]]
    return [
        Table("The models side by side (%)", header, rows),
        difference_table(f"F1 minus that of {results[0].name}", differences),
    ]


def difference_table(title: str, differences: Sequence[tuple[str, Difference]]) -> Table:
    rows = [
        [name, percent(d.value, 2), percent_range(d.interval, 2), "yes" if d.significant else "no"]
        for name, d in differences
    ]
    return Table(title, ["Model", "Points", "Paired 95% interval", "Beyond noise"], rows)


def _rates(counts: MatchCounts) -> list[str]:
    return [percent(counts.precision), percent(counts.recall), percent(counts.f1)]


def _mistakes(result: Evaluation) -> Table | None:
    if not result.mistakes:
        return None
    rows = [[MISTAKE_NAMES[kind], count] for kind, count in result.mistake_counts.items()]
    note = "With partial matches: precision {}, recall {}, F1 {}.".format(*_rates(result.partial))
    return Table("Errors", ["Kind", "Count"], rows, note=note)


def _novelty(result: Evaluation) -> Table | None:
    if result.seen is None or result.unseen is None:
        return None
    groups = {"Seen in training": result.seen, "Unseen": result.unseen}
    rows = [[name, percent(c.recall), c.gold, c.found] for name, c in groups.items()]
    return Table("Recall by mention (%)", ["Mentions", "Recall", "Gold", "Correct"], rows)


def _confusion(result: Evaluation) -> Table | None:
    if not result.mistakes:
        return None
    golds = [*(label for label, counts in result.labels.items() if counts.gold), None]
    founds = [*(label for label, counts in result.labels.items() if counts.predicted), None]
    rows = [
        [gold or _NO_ENTITY, *(result.confusion[gold, found] or "." for found in founds)]
        for gold in golds
    ]
    header = ["Gold", *(label or _NO_ENTITY for label in founds)]
    return Table("Confusion: what the model called each exact span", header, rows)


def _curve(result: Evaluation) -> Table | None:
    if not result.curve:
        return None
    shown = {threshold: result.curve[threshold] for threshold in _SHOWN_THRESHOLDS}
    rows = [[f"{threshold:.2f}", *_rates(c), c.predicted] for threshold, c in shown.items()]
    return Table("Against the threshold (%)", ["Threshold", *_RATES, "Found"], rows)


def _reliability(result: Evaluation) -> Table | None:
    if result.calibration is None:
        return None
    rows = [
        [f"{bin.low:.1f} to {bin.high:.1f}", bin.count]
        + [percent(bin.mean_score), percent(bin.accuracy)]
        for bin in result.calibration.bins
    ]
    note = f"Expected calibration error: {percent(result.calibration.ece)} points."
    return Table("Calibration (%)", ["Score", "Spans", "Mean score", "Correct"], rows, note=note)
