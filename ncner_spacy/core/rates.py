"""A rate with a defined answer for empty input."""


def ratio(part: float | None, whole: float) -> float | None:
    return part / whole if whole and part is not None else None
