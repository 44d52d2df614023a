"""A file as cells of text that can be changed, whatever its format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from ...core.errors import InputError
from ..table_rows import Row
from ..table_writing import MAX_ROWS
from ..tables import Table


class Cell(NamedTuple):
    #: Its column or JSON key, or "" in plain text.
    column: str
    text: str
    #: Where it is, in its format's own terms.
    place: Any = None
    #: Spans that came with the text: start, end, label and score.
    given: Sequence[tuple[int, int, str, float]] = ()


class Item(NamedTuple):
    """A row, a JSON record or a text."""

    line: int
    cells: tuple[Cell, ...]
    #: Its cells that are only there to be read.
    beside: tuple[Cell, ...] = ()
    sheet: str | None = None


class Edit(NamedTuple):
    """New text for a range of characters, neither of which holds a line break."""

    start: int
    end: int
    text: str


class Change(NamedTuple):
    cell: Cell
    #: In text order, without overlaps.
    edits: Sequence[Edit]


@dataclass(frozen=True)
class Selection:
    #: The columns or keys that may be changed.
    columns: Sequence[str]
    #: Whether another column is to be read as well.
    is_telling: Callable[[str], bool]


class Editable(Protocol):
    items: list[Item]

    def saved(self, changes: Sequence[Change]) -> Iterable[bytes]:
        """The file with these changes, which come in the order of `items`."""


def edited(text: str, edits: Iterable[Edit]) -> str:
    """
    >>> edited("孙磊到了", [Edit(0, 2, "**")])
    '**到了'
    """
    return "".join(spliced(text, edits))


def spliced(text: str, edits: Iterable[Edit]) -> Iterator[str]:
    done = 0
    for start, end, new in edits:
        yield text[done:start]
        yield new
        done = end
    yield text[done:]


def within_limit(items: Iterable[Item], path: str) -> list[Item]:
    kept = []
    for item in items:
        kept.append(item)
        if len(kept) > MAX_ROWS:
            cause = f"there are more rows than the limit of {MAX_ROWS:,}."
            raise InputError(cause, path, remedy="Split the file.")
    return kept


def table_items(
    table: Table,
    selection: Selection,
    places: Callable[[Row], Sequence[Any]],
    sheet: str | None = None,
) -> Iterator[Item]:
    """`places` gives the place of each cell of a row."""
    names = table.columns
    if not selection.columns:
        raise table.needs_column()
    chosen = sorted({table.column(name) for name in selection.columns})
    telling = [
        at for at, name in enumerate(names) if at not in chosen and selection.is_telling(name)
    ]
    for row in table.rows:
        where = places(row)
        cells = tuple(Cell(names[at], row.cells[at], where[at]) for at in chosen if row.cells[at])
        beside = tuple(Cell(names[at], row.cells[at]) for at in telling if row.cells[at])
        yield Item(row.line, cells, beside, sheet)
