"""What the network says of a group's spans, as probabilities in NumPy."""

from dataclasses import dataclass

import numpy
from numpy import ndarray


@dataclass(frozen=True)
class Chances:
    """One entry a span, passage by passage. A passage's forced spans come before the finder's."""

    #: The index of the span's passage in its group, and its first and last unit there.
    row: ndarray
    first: ndarray
    last: ndarray
    finder: ndarray
    #: (spans, classes). Class 0 is no entity.
    combined: ndarray
    #: These three are None in a plain span model, and may be so where there are no spans.
    name: ndarray | None = None
    context: ndarray | None = None
    gate: ndarray | None = None

    @classmethod
    def none(cls) -> "Chances":
        places = numpy.zeros(0, dtype=numpy.int64)
        return cls(places, places, places, numpy.zeros(0), numpy.zeros((0, 2)))

    def of_row(self, row: int) -> slice:
        """The entries of one passage."""
        return slice(*self.row.searchsorted([row, row + 1]).tolist())
