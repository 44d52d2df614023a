"""Which field of a Label Studio task is its text. The export does not say."""

import re
from collections.abc import Sequence
from typing import Any

from ...core.errors import quote
from ...files.findings import Malformed
from .drafts import Mark

_ADDRESS = re.compile(
    r"\s*((https?|s3|gs|azure-blob|file)://|/data/(upload|local-files)/)[!-~]+\s*"
)
_TEXT_FILE = re.compile(r"^/data/|\.txt\b", re.IGNORECASE)


def proven_field(data: dict[str, Any], marks: Sequence[Mark]) -> str | None:
    """The one field that holds the spans' stored texts: in their places, or else anywhere."""
    stored = [(mark.start, mark.text) for mark in marks if mark.text]
    fields = _strings(data) if stored else {}
    holding = [key for key, text in fields.items() if all(piece in text for _, piece in stored)]
    exact = [key for key in holding if all(fields[key].startswith(s, at) for at, s in stored)]
    found = exact or holding
    return found[0] if len(found) == 1 else "text" if "text" in found else None


def choose_field(data: dict[str, Any], marks: Sequence[Mark], usual: str | None) -> str:
    """`usual` is the field that the file's other tasks have proved."""
    fields = _strings(data)
    if not fields:
        raise Malformed('the task has no text. It should be a string under "data".')
    if known := proven_field(data, marks) or (usual if usual in fields else None):
        return known
    addresses = [key for key, text in fields.items() if _ADDRESS.fullmatch(text)]
    others = [key for key in fields if key not in addresses]
    if "text" in others:
        return "text"
    for key in addresses:
        if key == "text" or not others or _TEXT_FILE.search(fields[key]):
            cause = f"the task has the address of its text, {quote(fields[key], 80)}, not the text."
            raise Malformed(cause, f"Put the text itself in the field {quote(key)}")
    last = max((mark.end for mark in marks), default=0)
    fitting = [key for key in others if len(fields[key]) >= last] or others
    if len(fitting) > 1:
        cause = f"it is not clear which of the fields {quote(fitting, 80)} is the task's text."
        raise Malformed(cause, 'Name that field "text"')
    return fitting[0]


def _strings(data: dict[str, Any]) -> dict[str, str]:
    return {key: item for key, item in data.items() if isinstance(item, str)}
