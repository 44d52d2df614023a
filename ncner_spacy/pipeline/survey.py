"""What `initialize` learns from the training data: labels, units and the finder's limits."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from spacy.training import Example

from ..core.folding import fold
from ..core.reach import PAPER_DELIMITERS, PAPER_MAX_WIDTH, out_of_reach
from .doc_units import Annotated, read_example
from .settings import Settings


@dataclass(frozen=True)
class Survey:
    """The data's labels and units, the limits that fit it, and a line on what they miss."""

    labels: list[str]
    units: list[str]
    max_width: int
    delimiters: str
    report: str


def survey(examples: Iterable[Example], settings: Settings) -> Survey:
    """Read the annotated `examples` as a component with `settings` would."""
    read = [read_example(eg, 0, unit=settings.unit, key=settings.spans_key) for eg in examples]
    annotated = [item for item in read if item is not None]
    passages = [item.passage for item in annotated]
    mentions = [p.units[start:end] for p in passages for start, end, _ in p.gold]
    widest = min(max([PAPER_MAX_WIDTH, *map(len, mentions)]), settings.window // 2)
    inside = set(fold("".join(unit for mention in mentions for unit in mention)))
    delimiters = "".join(mark for mark in PAPER_DELIMITERS if fold(mark) not in inside)
    report = _report(
        annotated,
        max_width=settings.max_width or widest,
        delimiters=delimiters if settings.delimiters is None else settings.delimiters,
    )
    if len(annotated) < len(read):
        report += f" {len(read) - len(annotated)} texts are not annotated, and are left out."
    return Survey(
        labels=sorted({span.label for passage in passages for span in passage.gold}),
        units=sorted({unit for passage in passages for unit in passage.units}) or ["x"],
        max_width=widest,
        delimiters=delimiters,
        report=report,
    )


def _report(annotated: list[Annotated], *, max_width: int, delimiters: str) -> str:
    reasons: Counter[str | None] = Counter()
    for item in annotated:
        doc_units = item.doc_units
        units = doc_units.plain_units
        reasons.update(
            out_of_reach(
                units, start, end, cuts=doc_units.cuts, max_width=max_width, delimiters=delimiters
            )
            for start, end, _ in item.passage.gold
        )
        reasons["starts or ends inside a token"] += item.misaligned
    total = reasons.total()
    missed = total - reasons.pop(None, 0)
    detail = "; ".join(f"{reason}: {count}" for reason, count in reasons.items() if count)
    return (
        f"{missed} of {total} gold spans are out of the finder's reach"
        f"{f' ({detail})' if detail else ''}, with max_width {max_width} and "
        f"delimiters {delimiters or 'none'}."
    )
