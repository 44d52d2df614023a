"""The text that `ncner check` prints."""

from collections.abc import Iterator

from ..corpus.checks.checking import CheckResult
from ..corpus.checks.contents import CorpusCounts, Lengths
from ..files.findings import Finding
from .table import format_table, printable


def format_check(result: CheckResult, examples: int | None = 5) -> str:
    """Counts for each corpus, then the first `examples` findings of each kind, or all of them."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in result.findings:
        groups.setdefault((finding.severity, finding.kind), []).append(finding)
    sections = [_counts(counts) for counts in result.corpora if counts.texts]
    sections += ["\n".join(_findings(group, examples)) for group in groups.values()]
    total = f"{_plural(len(result.errors), 'error')}, {_plural(len(result.warnings), 'warning')}."
    return "\n\n".join([*sections, total])


def _counts(counts: CorpusCounts) -> str:
    title = f"{counts.name} ({', '.join(counts.formats)})" if counts.formats else counts.name
    lines = [
        printable(title),
        f"Texts: {counts.texts:,}, of which {counts.annotated:,} annotated. "
        f"Entities: {counts.entities:,}. Characters: {counts.characters:,}.",
    ]
    if counts.lengths:
        lines.append(
            "Text length: shortest {}, median {}, longest {}.".format(*_row(counts.lengths))
        )
    if counts.labels:
        header = ("Label", "Entities", "Distinct", "Shortest", "Median", "Longest")
        rows = [(n, c.entities, c.mentions, *_row(c.lengths)) for n, c in counts.labels.items()]
        lines += ["", format_table(header, rows)]
    return "\n".join(lines)


def _row(lengths: Lengths) -> tuple[str, str, str]:
    median = f"{lengths.median:,.1f}".removesuffix(".0")
    return f"{lengths.shortest:,}", median, f"{lengths.longest:,}"


def _findings(group: list[Finding], examples: int | None) -> Iterator[str]:
    yield f"{group[0].kind}: {_plural(len(group), group[0].severity)}"
    shown = group[:examples]
    yield from (f"  {printable(str(finding))}" for finding in shown)
    if len(shown) < len(group):
        yield f"  and {len(group) - len(shown):,} more, which --all lists."


def _plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
