"""The shell of every HTML report: one file, no network, and the user's text stays text.

A template in `templates/` extends `page.html` and fills the blocks `body`, `style` and `script`.
It can use the filters `percent`, `percent_range` and `count`, and the functions `mark_entities`
and `embed_json`. A script reads embedded data with `readData(id)`.
"""

import os
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError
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


def check_writable(path: str | Path) -> None:
    """Refuse an output path now, so that a long run does not fail at its end."""
    path = Path(path)
    if path.is_dir():
        raise InputError("this is a folder.", path, remedy="Give the name of the file to write.")
    parent = next(folder for folder in path.absolute().parents if folder.exists())
    if not parent.is_dir():
        raise InputError(f"{parent} is a file, not a folder.", path, remedy="Choose another place.")
    if not os.access(path if path.exists() else parent, os.W_OK):
        raise InputError(
            "there is no permission to write here.", path, remedy="Choose another place."
        )


def write_atomic(path: str | Path, content: str | bytes) -> None:
    """Write the whole file or leave the old one. Text is UTF-8, and missing folders are made."""
    check_writable(path)
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device such as /dev/stdout must be written to, not replaced.
        Path(path).write_bytes(data)
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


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
