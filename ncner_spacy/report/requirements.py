"""Limits on the figures of a command's JSON, such as `error_rate<=0.05`, for a user's CI."""

import operator
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, NamedTuple

from ..core.errors import InputError, quote
from ..files.findings import warn

_TESTS = {
    **{"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt},
    **{"==": operator.eq, "=": operator.eq, "≤": operator.le, "≥": operator.ge},
}
_LIMIT = re.compile(
    rf"\s*([^<>=≤≥!]*[^<>=≤≥!\s])\s*({'|'.join(_TESTS)})\s*"
    r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?)\s*(%?)\s*"
)
_ABSENT = object()


class Requirement(NamedTuple):
    #: A path into the JSON, such as `biasing.recall`.
    figure: str
    test: str
    limit: float
    written: str


def parse_requirement(text: str) -> Requirement:
    """Read `error_rate<=0.05` or `labels.PER.f1 >= 90%`. Raises InputError for anything else."""
    found = _LIMIT.fullmatch(unicodedata.normalize("NFKC", text))
    if not found:
        remedy = "Give one limit to each, in quotes, as in --require 'error_rate<=0.05'."
        raise InputError(f"--require cannot read {quote(text)}.", remedy=remedy)
    figure, test, number, percent = found.groups()
    figure = re.sub(r"\[(\d+)\]", r".\1", figure).replace("[]", "").lstrip(".")
    return Requirement(figure, test, float(Decimal(number) / (100 if percent else 1)), text.strip())


def unmet(requirements: Sequence[Requirement], report: Mapping[str, Any], key: str) -> list[str]:
    """A sentence for each figure that misses its limit, or is undefined.

    `report[key]` lists the systems or the models. A path is looked up in every one of them, or
    else from the top of the report. Raises InputError for one that names no figure.
    """
    misses = []
    for figure, test, limit, written in requirements:
        inner = figure.removeprefix(f"{key}.")
        values = [(f" of {entry['name']}", _at(entry, inner)) for entry in report[key]]
        if all(value is _ABSENT for _, value in values):
            values = [("", _at(report, figure))]
        found = [value for _, value in values if value is not _ABSENT]
        if not found or any(isinstance(value, str | Mapping | Sequence) for value in found):
            raise _no_figure(inner, report[key][0])
        if limit > 1 and "%" not in written and any(isinstance(v, float) for v in found):
            warn(f"in {quote(written)}, {figure} is a fraction. For percent, write {limit:g}%.")
        for owner, value in values:
            if value is None or value is _ABSENT:
                misses.append(f"{figure}{owner} is undefined, which misses {written}.")
            elif not _TESTS[test](round(value, 12), limit):
                misses.append(f"{figure}{owner} is {value:.6g}, which misses {written}.")
    return misses


def _at(value: Any, path: str) -> Any:
    """The value at a dotted path. All that lies under a null is null. A key may hold dots."""
    if not path or value is None:
        return value
    if isinstance(value, list | tuple):
        value = {str(index): item for index, item in enumerate(value)}
    for key in value if isinstance(value, Mapping) else ():
        if f"{path}.".startswith(f"{key}."):
            found = _at(value[key], path[len(str(key)) + 1 :])
            if found is not _ABSENT:
                return found
    return _ABSENT


def _no_figure(figure: str, entry: Mapping[str, Any]) -> InputError:
    known = list(_figures(entry, ""))
    near = [path for path in known if path.endswith(f".{figure}") or path.startswith(f"{figure}.")]
    near = sorted(near, key=len)[:4] or get_close_matches(figure, known) or known[:4]
    remedy = f"Name one as --json does, such as {', '.join(near)}."
    return InputError(f"--require: there is no figure {quote(figure)}.", remedy=remedy)


def _figures(entry: Mapping[str, Any], prefix: str) -> Iterator[str]:
    for key, value in entry.items():
        if isinstance(value, Mapping):
            yield from _figures(value, f"{prefix}{key}.")
        elif isinstance(value, int | float):
            yield f"{prefix}{key}"
