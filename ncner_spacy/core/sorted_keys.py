"""Look up many keys in a large sorted table."""

import numpy
from numpy import ndarray


def find_keys(table: ndarray, keys: ndarray) -> tuple[ndarray, ndarray]:
    """For each key: a row of `table`, and whether that row holds it."""
    order = keys.argsort()  # Sorted keys keep the search in the cache.
    rows = numpy.empty_like(order)
    rows[order] = numpy.minimum(table.searchsorted(keys.take(order)), len(table) - 1)
    return rows, table.take(rows) == keys
