"""Add what the rules find to the names that a model found."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from ..core.extension import AnyRow, text_order
from .addresses import ADDRESS, find_addresses
from .identifiers import IDENTIFIER_LABELS, find_identifiers
from .plain_text import ScoredSpan, hide, plain_text
from .values import VALUE_LABELS, find_values

RULE_LABELS = (*VALUE_LABELS, ADDRESS, *IDENTIFIER_LABELS)


def with_rules(
    text: str, names: Sequence[AnyRow], thresholds: dict[str, float]
) -> tuple[list[AnyRow], list[AnyRow]]:
    """The names that stay, and the rules' rows. `thresholds` has the labels that are wanted.

    A forced name, or one without a score, wins every overlap. After those come identifiers, the
    other names, and last dates and numbers, which beat only a less probable name inside them.
    Only an address holds other rows.
    """

    def wanted(spans: Iterable[ScoredSpan]) -> list[ScoredSpan]:
        return [span for span in spans if span.score >= thresholds.get(span.label, 2.0)]

    plain = plain_text(text)
    fixed = [row[:2] for row in names if _is_fixed(row)]
    found = wanted(find_identifiers(hide(plain, fixed)))
    names = list(_outside(names, found, text))
    plain = hide(plain, (span[:2] for span in found))
    if ADDRESS in thresholds:
        known = {row[:3] for row in names}
        addresses = wanted(find_addresses(plain, [_span(row) for row in names]))
        addresses = [span for span in addresses if span[:3] not in known]
        grown = _characters(addresses)
        names = [row for row in names if row[2] != ADDRESS or row[0] not in grown]
        found += addresses
        plain = hide(plain, (span[:2] for span in addresses))
    if not thresholds.keys().isdisjoint(VALUE_LABELS):
        values = find_values(plain)
        names = _unbeaten(names, wanted(values))
        named = [row[:2] for row in names]
        if not _characters(values).isdisjoint(_characters(named)):
            values = find_values(hide(plain, named))
        found += wanted(values)
    return sorted(names, key=text_order), [(*span, None) for span in found]


def _unbeaten(names: Sequence[AnyRow], values: Iterable[ScoredSpan]) -> list[AnyRow]:
    """The names, less such as an unsure 周五 in 下周五."""
    over = {index: value for value in values for index in range(value.start, value.end)}
    return [
        row
        for row in names
        if not (value := over.get(row[0])) or row[1] > value.end or _span(row).score >= value.score
    ]


def _is_fixed(row: AnyRow) -> bool:
    return row[3] is None or (row[3] == 1 and row[4] is None)


def _span(row: AnyRow) -> ScoredSpan:
    return ScoredSpan(*row[:3], 1.0 if row[3] is None else row[3])


def _characters(spans: Iterable[tuple[Any, ...]]) -> set[int]:
    return {index for span in spans for index in range(span[0], span[1])}


def _outside(names: Iterable[AnyRow], spans: Collection[ScoredSpan], text: str) -> Iterator[AnyRow]:
    """The names, less their characters inside `spans`: 周全 stays of 周全159."""
    taken = _characters(spans)
    for row in names:
        if taken.isdisjoint(range(row[0], row[1])):
            yield row
            continue
        free = [i for i in range(row[0], row[1]) if i not in taken and text[i].isalnum()]
        edges = [i for i in free if i == free[0] or i - 1 not in free]
        for start in edges:
            end = next(i for i in range(start, row[1] + 1) if i not in free)
            if end - start > 1:
                yield (start, end, *row[2:])
