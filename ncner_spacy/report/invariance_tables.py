"""The tables of `ncner invariance`."""

from collections.abc import Sequence

from ..evaluation import FailureCounts, Interval, Invariance, SwapCases, compare_invariance
from .scores import difference_table
from .table import Table, percent, percent_range

_HEADER = ["Failure rate", "95% interval", "Cases", "Missed", "Wrong boundary", "Wrong label"]


def describe_cases(cases: SwapCases) -> str:
    sizes = "; ".join(
        f"{label} {len(grid.names):,} names x {len(grid.contexts):,} contexts"
        for label, grid in cases.grids.items()
    )
    capped = f", drawn from {cases.possible:,}," if len(cases) < cases.possible else ""
    return (
        f"{len(cases):,} cases{capped} from {cases.sentences:,} sentences "
        f"with seed {cases.seed}: {sizes}."
    )


def format_invariance(results: Sequence[Invariance]) -> str:
    """Every model's tables, and then the models side by side."""
    tables = [table for result in results for table in model_tables(result)]
    return "\n\n".join(map(str, [*tables, *comparison(results)]))


def model_tables(result: Invariance) -> list[Table]:
    rows = [_row(label, c, result.label_intervals[label]) for label, c in result.labels.items()]
    rows.append(_row("All", result.total, result.interval))
    if result.seen and result.unseen:
        rows += [_row("Seen names", result.seen, None), _row("Unseen names", result.unseen, None)]
    return [
        Table(f"{result.name}: failures when names are swapped (%)", ["Label", *_HEADER], rows),
        *_worst("Name", result.worst_names()),
        *_worst("Context", result.worst_contexts()),
    ]


def comparison(results: Sequence[Invariance]) -> list[Table]:
    if len(results) < 2:
        return []
    rows = [
        [r.name, percent(r.failure_rate, 2), percent_range(r.interval, 2)]
        + [percent(counts.failure_rate, 2) for counts in r.labels.values()]
        for r in results
    ]
    header = ["Model", *_HEADER[:2], *results[0].labels]
    differences = [(r.name, compare_invariance(r, results[0])) for r in results[1:]]
    return [
        Table("The models side by side (%)", header, rows),
        difference_table(f"Failure rate minus that of {results[0].name}", differences),
    ]


def _row(name: str, counts: FailureCounts, interval: Interval | None) -> list[object]:
    rate = [percent(counts.failure_rate, 2), percent_range(interval, 2)]
    return [name, *rate, counts.cases, counts.missed, counts.wrong_boundary, counts.wrong_label]


def _worst(kind: str, found: Sequence[tuple[str, str, FailureCounts]]) -> list[Table]:
    rows = [[label, text, percent(c.failure_rate), c.cases] for label, text, c in found]
    header = ["Label", kind, "Failure rate", "Cases"]
    return [Table(f"Worst {kind.lower()}s (%)", header, rows, left=2)] if rows else []
