"""The shell of every HTML report: one file, no network, and the user's text stays text.

A template in `templates/` extends `page.html` and fills the blocks `body`, `style` and `script`.
It can use the filters `percent`, `percent_range` and `count`, and the functions `mark_entities`
and `embed_json`. A script reads embedded data with `readData(id)`.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.records import Entity, flatten
from .table import format_cell, percent, percent_range

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup

_HUES = {"PER": 275, "PERSON": 275, "NAME": 275, "LOC": 35, "GPE": 35, "ORG": 190}


def render_page(template: str, *, title: str, **context: Any) -> str:
    return _environment().get_template(template).render(title=title, **context)


def embed_json(element_id: str, data: Any) -> "Markup":
    """A script element that holds data. No string in the data can close it."""
    from jinja2.utils import htmlsafe_json_dumps
    from markupsafe import Markup

    text = htmlsafe_json_dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return Markup('<script type="application/json" id="{}">{}</script>').format(element_id, text)


def label_hue(label: str) -> int:
    """A colour for a label, the same in every report."""
    return _HUES.get(label, zlib.crc32(label.encode("utf-8", "replace")) % 360)


def mark_entities(text: str, entities: Iterable[Sequence[Any]]) -> "Markup":
    """Escaped text with (start, end, label) spans marked. Of spans that overlap, the longest."""
    from markupsafe import Markup

    mark = Markup('<mark class="entity" style="--hue:{}" data-label="{}">{}</mark>')
    parts: list[str] = []
    done = 0
    for start, end, label in flatten(Entity(*entity[:3]) for entity in entities):
        parts += [text[done:start], mark.format(label_hue(label), label, text[start:end])]
        done = end
    return Markup("").join([*parts, text[done:]])


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        percent=percent, percent_range=percent_range, count="{:,}".format, cell=format_cell
    )
    environment.globals.update(
        embed_json=embed_json, label_hue=label_hue, mark_entities=mark_entities
    )
    return environment
