"""Rename or drop labels, so that a model and a corpus speak of the same things."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar, cast

from .errors import InputError
from .records import Entity, Record

#: Old label to new label. An empty new label drops the entity.
LabelMap = Mapping[str, str]
_Row = TypeVar("_Row", bound=tuple[Any, ...])


def split_items(text: str) -> list[str]:
    """The items of a list on the command line, typed with Latin or Chinese commas."""
    return [item.strip() for item in re.split("[,，、]", text) if item.strip()]


def parse_pairs(text: str, *, option: str, example: str) -> dict[str, str]:
    """Read `A=x,B=y`, and refuse a label that is given two values."""
    pairs: dict[str, str] = {}
    for item in split_items(text):
        sides = [side.strip() for side in re.split("[=＝]", item)]
        if len(sides) != 2 or not sides[0]:
            raise InputError(f"{option} cannot read {item!r}.", remedy=f"Write it like {example}")
        label, value = sides
        if pairs.setdefault(label, value) != value:
            raise InputError(f"{option} gives {label} two values.", remedy="Keep one of them.")
    return pairs


def parse_label_map(text: str | None) -> dict[str, str]:
    """Read `PERSON=PER,GPE=LOC,DATE=`."""
    return parse_pairs(text or "", option="--label-map", example="PERSON=PER,GPE=LOC,DATE=")


def map_label(label: str, label_map: LabelMap | None) -> str:
    """The new label, or "" where it is dropped. Renaming is one step: A=B,B=A swaps the two."""
    return (label_map.get(label, label) or "") if label_map else label


def apply_label_map(entities: Iterable[Entity], label_map: LabelMap | None) -> list[Entity]:
    """Rename and drop, in the order given. Entities that become the same count once."""
    renamed = (Entity(start, end, map_label(label, label_map)) for start, end, label in entities)
    return list(dict.fromkeys(entity for entity in renamed if entity.label))


def rename_rows(rows: Iterable[_Row], label_map: LabelMap) -> list[_Row]:
    """Rename and drop rows whose third field is the label."""
    renamed = ((*row[:2], map_label(row[2], label_map), *row[3:]) for row in rows)
    return [cast(_Row, row) for row in renamed if row[2]]


def check_label_map(label_map: LabelMap, labels: Collection[str]) -> None:
    """Refuse a component's setting that renames a label which the component never gives."""
    if unknown := [label for label in label_map if label not in labels]:
        raise InputError(
            f"label_map names {unknown[0]}, but the component's labels are {', '.join(labels)}.",
            remedy='Give each old label first, as in {"PER": "PERSON"}.',
        )


def relabel(record: Record, label_map: LabelMap | None) -> Record:
    """The record with its labels mapped. Each entity keeps its other keys."""
    if not record.spans:
        return record
    span_extra = {
        entity._replace(label=label): keys
        for entity, keys in record.span_extra.items()
        if (label := map_label(entity.label, label_map))
    }
    return replace(
        record, spans=tuple(apply_label_map(record.spans, label_map)), span_extra=span_extra
    )


#: Names that well-known corpora give to the same kind of thing.
_SYNONYMS = (
    {"PER", "PERSON", "NAME", "NR", "PER.NAM"},
    {"LOC", "LOCATION", "GPE", "ADDRESS", "NS", "LOC.NAM", "GPE.NAM"},
    {"ORG", "ORGANIZATION", "ORGANISATION", "COMPANY", "NT", "ORG.NAM"},
)
COMMON_LABELS = frozenset[str]().union(*_SYNONYMS)


def synonym(label: str, choices: Iterable[str]) -> str | None:
    """The choice that most likely means the same as `label`."""
    same = next((group for group in _SYNONYMS if label.upper() in group), {label.upper()})
    close = (choice for choice in choices if choice.upper() in same)
    return min(close, key=lambda choice: (choice.upper() != label.upper(), choice), default=None)
