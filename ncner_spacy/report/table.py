"""Plain-text tables that line up with Chinese text and never cut a cell short."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

UNDEFINED = "-"

_HIDDEN_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def percent(rate: float | None, digits: int = 1) -> str:
    """A fraction in percent, without the sign, or a dash where the rate is undefined."""
    return UNDEFINED if rate is None else f"{100 * rate:.{digits}f}"


def percent_range(bounds: Sequence[float] | None, digits: int = 1) -> str:
    """An interval of fractions in percent, as `[94.1, 96.0]`."""
    if bounds is None:
        return UNDEFINED
    return f"[{percent(bounds[0], digits)}, {percent(bounds[1], digits)}]"


def printable(text: str) -> str:
    """Spell out line breaks and control characters, which a terminal would obey."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _HIDDEN_CATEGORIES else char
        for char in text
    )


def format_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, left: int | Iterable[int] = 1
) -> str:
    """Lay out rows under a header. Integers get thousands separators, and None is a dash.

    `left` is how many leading columns are text, or the indices of the text columns.
    The others are figures, aligned right.
    """
    from rich.cells import cell_len

    text_columns = set(range(left) if isinstance(left, int) else left)
    cells = [[format_cell(value) for value in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])

    def pad(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return cell + gap if column in text_columns else gap + cell

    return "\n".join("  ".join(pad(*cell) for cell in enumerate(row)).rstrip() for row in cells)


def format_cell(value: object) -> str:
    if value is None:
        return UNDEFINED
    return f"{value:,}" if type(value) is int else printable(str(value))


@dataclass(frozen=True)
class Table:
    """A titled table, for the terminal through `str` and for a page through `table.html`."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    #: How many leading columns are text.
    left: int = 1
    note: str = ""

    def __str__(self) -> str:
        body = format_table(self.header, self.rows, left=self.left)
        return "\n".join(filter(None, [printable(self.title), body, printable(self.note)]))
