"""The tables of an ASR report that need no entities: word errors, hotwords, groups, confusions."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ..asr import AsrResult, SystemScore
from .table import Table, percent, percent_range

_NOTHING = "(nothing)"


def with_interval(metric: str, value: float | None, bounds: Sequence[float] | None) -> str:
    digits = 2 if metric == "error_rate" else 1
    shown = percent(value, digits)
    return f"{shown} {percent_range(bounds, digits)}" if bounds else shown


def errors_table(result: AsrResult) -> Table:
    """The counts of edits, and those weighted rates that are defined for some system."""
    names = ("In entities", "WWER", "KER", "WKER")
    rates = [(system.overall.error_rate, *system.weighted) for system in result.systems]
    shown = [at for at in range(len(names)) if any(row[at] is not None for row in rates)]
    keywords = "the entities" if result.keywords is None else f"the {result.keywords:,} listed"
    return Table(
        "Word errors",
        ["System", "Edits", "Sub", "Del", "Ins", *(names[at] for at in shown)],
        [
            [s.name, s.edits, s.substitutions, s.deletions, s.insertions]
            + [percent(row[at], 2) for at in shown]
            for s, row in zip(result.systems, rates, strict=True)
        ],
        note="Rates are in percent." + f" Keywords: {keywords}." * (names.index("KER") in shown),
    )


def biasing_table(result: AsrResult) -> Table:
    rate = result.rate_name
    return Table(
        "Hotwords",
        ["System", "Spoken", "Hits", "False alarms", "Recall", "Precision", "F1"]
        + [f"B-{rate}", f"U-{rate}"],
        [
            [system.name, b.spoken, b.hits, b.heard - b.hits]
            + [percent(value) for value in (b.recall, b.precision, b.f1)]
            + [percent(value, 2) for value in (b.biased_error_rate, b.unbiased_error_rate)]
            for system in result.systems
            if (b := system.biasing)
        ],
        note="Rates are in percent. B is inside the hotwords, and U outside them.",
    )


def group_tables(result: AsrResult, metrics: Mapping[str, str]) -> Iterator[Table]:
    """A table for each way of grouping, with the systems of a group next to each other."""
    for by in result.systems[0].groups:
        names = sorted({name for system in result.systems for name in system.groups[by]})
        yield Table(
            f"By {by} (percent, with 95% intervals)",
            ["Group", "System", "Transcripts", "Units", *metrics.values()],
            [
                [name, system.name, group.utterances, group.reference_units]
                + [with_interval(m, group.rates[m], group.intervals[m]) for m in metrics]
                for name in names
                for system in result.systems
                if (group := system.groups[by].get(name))
            ],
            left=2,
        )


def word_tables(system: SystemScore, top: int) -> Iterator[Table]:
    """A system's `top` commonest confusions, and its worst hotwords. None of them is empty."""
    if top and system.confusions:
        yield Table(
            f"{system.name}: commonest confusions, of {len(system.confusions):,}",
            ["Said", "Heard", "Times"],
            [[a or _NOTHING, b or _NOTHING, times] for a, b, times in system.confusions[:top]],
            left=2,
        )
    if top and system.biasing:
        missed, false = system.biasing.missed, system.biasing.false_alarms
        for title, counts in (("missed", missed), ("heard but not said", false)):
            if counts:
                yield Table(
                    f"{system.name}: hotwords most often {title}, of {len(counts):,}",
                    ["Hotword", "Times"],
                    list(islice(counts.items(), top)),
                )
