"""Look into vendors' JSON, whose keys come as `channelTag`, `channel_tag` or `ChannelTag`."""

from functools import lru_cache
from typing import Any

from ...core.errors import quote
from ...files.column_names import fold_name
from ...files.findings import Malformed

fold_key = lru_cache(maxsize=1024)(fold_name)


def dig(value: Any, *path: str | int) -> Any:
    """What lies at the end of a path of keys and indices, or None. `a|b` is `a`, or else `b`.

    >>> dig({"NBest": [{"display": "Hi."}]}, "nBest", 0, "text|display")
    'Hi.'
    """
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) and step < len(value) else None
        elif not isinstance(value, dict):
            return None
        elif step in value:
            value = value[step]
        else:
            folded = {fold_key(key): item for key, item in value.items()}
            found = (folded.get(fold_key(key)) for key in step.split("|"))
            value = next((item for item in found if item is not None), None)
    return value


def list_at(value: Any, *path: str | int) -> list[Any]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []


def name_at(value: Any, *path: str | int) -> str | None:
    """An id, a speaker or a channel, which may be written as a number."""
    found = dig(value, *path)
    if isinstance(found, float) and found.is_integer():
        found = int(found)
    return str(found).strip() or None if isinstance(found, str | int | float) else None


def text_at(value: Any, *path: str | int) -> str:
    """Words that must be there. Raises Malformed where they are not."""
    found = dig(value, *path)
    if not isinstance(found, str):
        key = str(path[-1]).partition("|")[0]
        cause = f"{quote(value)} has no text under {quote(key)}."
        raise Malformed(cause, "Fix the file, or check --format")
    # Whisper can stop in the middle of a character, which JSON keeps as a lone surrogate.
    return found.encode("utf-8", "replace").decode("utf-8")
