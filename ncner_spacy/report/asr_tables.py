"""The tables of an ASR report, for the terminal and for the page."""

from collections.abc import Iterator, Sequence

from ..asr import AsrResult, Comparison, LabelCounts, SystemScore
from ..asr.scoring.outcome_counts import OUTCOMES
from ..asr.scoring.pairing import listed
from ..asr.scoring.protocols import OUTSIDE
from ..asr.scoring.significance import LOWER_IS_BETTER, METRICS
from .asr_word_tables import biasing_table, errors_table, group_tables, with_interval, word_tables
from .table import Table, percent, percent_range, printable

_MOST_HEARD = 4
_ENTITY_SOURCES = {
    "file": "from the file",
    "model": "from the model",
    "mixed": "from file and model",
}


def format_asr(result: AsrResult, *, top: int = 10) -> str:
    """The terminal report. `top` is how many damaged names and confusions each system lists."""
    tables = list(summary_tables(result))
    for system in all_systems(result):
        tables += system_tables(result, system, top)
    return "\n\n".join(["\n".join(map(printable, settings(result))), *map(str, tables)])


def all_systems(result: AsrResult) -> list[SystemScore]:
    """The recognisers, and then the model on the reference text where that has anything to show."""
    baseline = [result.baseline] if result.has_entities and result.baseline else []
    return [*result.systems, *baseline]


def metric_names(result: AsrResult) -> dict[str, str]:
    """The metrics to show, with their headings. With no entities, only the error rate."""
    names = (result.rate_name, "Entities heard", "Entity F1", "Slot error")
    return dict(zip(METRICS if result.has_entities else METRICS[:1], names, strict=False))


def settings(result: AsrResult) -> list[str]:
    first, normaliser = result.systems[0], result.normaliser
    model = f" Model: {result.model}." if result.model else ""
    lines = [
        f"Transcripts: {result.transcripts:,}. Reference units: {first.reference_units:,}. "
        f"Entities: {first.overall.total:,}, {_ENTITY_SOURCES[result.reference_entities]}.{model}",
        f"Protocol: {result.protocol}.",
        f"Normalisation: {normaliser.name} ({normaliser.description}).",
    ]
    if result.overlap:
        lines.append(f"Overlapped speech: {percent(result.overlap)}% of the reference's.")
    for system in result.systems:
        if system.missing:
            lines.append(f"{system.name} is missing (counted as deleted): {listed(system.missing)}")
        if system.extra:
            lines.append(f"{system.name} has no reference (not scored) for: {listed(system.extra)}")
    return lines


def summary_tables(result: AsrResult) -> Iterator[Table]:
    note = "Entities heard: the recogniser got every word of the entity right."
    if result.baseline:
        note += f" The row '{result.baseline.name}' is the model's own errors, with no ASR."
    metrics = metric_names(result)
    yield Table(
        "Systems (percent, with 95% intervals)",
        ["System", *metrics.values()],
        [
            [s.name, *(with_interval(m, s.metric(m), s.intervals[m]) for m in metrics)]
            for s in all_systems(result)
        ],
        note=note if result.has_entities else "",
    )
    yield errors_table(result)
    if result.keywords is not None:
        yield biasing_table(result)
    yield from group_tables(result, metrics)
    if len(result.systems) > 1:
        yield Table(
            "The best system against each other one (points, paired permutation test)",
            ["Metric", "Best", "Other", "Other less best", "p", "Really better?"],
            [row for metric in metric_names(result) for row in _against_best(result, metric)],
            left=3,
        )


def system_tables(result: AsrResult, system: SystemScore, top: int) -> Iterator[Table]:
    """One system's entities by label, where either side has any, and its commonest errors."""
    if system.entities:
        yield from _entity_tables(result, system, top)
    yield from word_tables(system, top)


def _entity_tables(result: AsrResult, system: SystemScore, top: int) -> Iterator[Table]:
    labels = [item for item in system.labels.items() if item[0] != OUTSIDE]
    labels.append(("all", system.overall))
    yield Table(
        f"{system.name}: outcomes",
        ["Label", "Total", *map(str.capitalize, OUTCOMES), "Intact"],
        [
            [label, *counts.outcomes().values()]
            for label, counts in [*labels, (OUTSIDE, system.labels[OUTSIDE])]
        ],
    )
    causes = ["Misheard", "Homophone", "Model"]
    if result.normaliser.lang != "zh" and not system.overall.homophone:
        causes.remove("Homophone")
    yield Table(
        f"{system.name}: rates in percent, and misses by cause",
        ["Label", "P", "R", "F1", "Slot error", result.rate_name, "Heard", *causes],
        [
            [label, *_rates(counts), *(getattr(counts, cause.lower()) for cause in causes)]
            for label, counts in labels
        ],
    )
    if top and system.damaged:
        yield Table(
            f"{system.name}: most damaged, of {len(system.damaged):,}",
            ["Entity", "Label", "Heard as", "Damaged", "Of"],
            [[d.text, d.label, _heard(d.heard), d.damaged, d.total] for d in system.damaged[:top]],
            left=3,
        )


def _rates(counts: LabelCounts) -> Iterator[str]:
    rates = ("precision", "recall", "f1", "slot_error_rate", "error_rate", "survival_rate")
    return (percent(getattr(counts, rate)) for rate in rates)


def _against_best(result: AsrResult, metric: str) -> Iterator[list[str]]:
    values = {s.name: value for s in result.systems if (value := s.metric(metric)) is not None}
    if not values:
        return
    best = (min if metric in LOWER_IS_BETTER else max)(values, key=values.__getitem__)
    for test in result.comparisons:
        if test.metric == metric and best in (test.first, test.second) and test.p_value:
            other = test.second if test.first == best else test.first
            p_value = "<0.001" if test.p_value < 0.001 else f"{test.p_value:.3f}"
            verdict = "yes" if test.better else "not shown"
            yield [metric_names(result)[metric], best, other, _gap(test, best), p_value, verdict]


def _gap(test: Comparison, best: str) -> str:
    sign = 1 if test.first == best else -1
    gap = f"{100 * sign * (test.difference or 0):+.2f}"
    if not test.interval:
        return gap
    return f"{gap} {percent_range(sorted(sign * bound + 0.0 for bound in test.interval), 2)}"


def _heard(heard: Sequence[tuple[str, int]]) -> str:
    shown = [
        (" ".join(text.split()) or "(nothing)") + (f" ×{times}" if times > 1 else "")
        for text, times in heard[:_MOST_HEARD]
    ]
    return " | ".join(shown + ["…"] * (len(heard) > _MOST_HEARD))
