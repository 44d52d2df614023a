"""Times, as the formats write them."""

import math
from typing import Any

#: `01:02.5` or `0:01:02,500`, as a regular expression.
CLOCK = r"(?:\d+:)?\d{1,3}:\d{1,2}(?:[.,]\d+)?"


def parse_seconds(value: Any, per_second: float = 1) -> float | None:
    """Seconds, or None for no value. Raises ValueError for anything that is no time.

    >>> [parse_seconds(time) for time in ("1,5", "1.5s", "01:01.5", {"nanos": 5e8}, "")]
    [1.5, 1.5, 61.5, 0.5, None]
    >>> parse_seconds(1500, per_second=1000)
    1.5
    """
    if value is None or value == "":
        return None
    if isinstance(value, dict):
        seconds = float(value.get("seconds", 0)) + float(value.get("nanos", 0)) / 1e9
    elif isinstance(value, str):
        parts = value.strip().removesuffix("s").replace(",", ".").split(":")
        seconds = sum(float(part) * 60**power for power, part in enumerate(reversed(parts)))
        seconds /= per_second if len(parts) == 1 else 1
    else:
        seconds = float(value) / per_second
    if not math.isfinite(seconds):
        raise ValueError(value)
    return seconds
