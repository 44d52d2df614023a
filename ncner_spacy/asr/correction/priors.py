"""What the rest of the input says of a match: which names it is about, and how often they slip."""

import numpy
from numpy import ndarray

#: A list counts as at least this long: one with a single name is no promise that it is said.
SHORTEST_LIST = 20
#: A name that is right elsewhere counts as one of a list no longer than this.
_LONG_LIST = 400
#: Scores hold as they are for an input with this many misheard names to a character, or more.
_USUAL_RATE = 0.003
#: That rate weighs as much as this many misheard names, so a short input hardly moves it.
_TRUST = 5.0
#: The most that the odds of a repair are divided by.
_MOST_DOUBT = 20.0


def is_known(list_sizes: ndarray, names: ndarray, right_names: ndarray) -> ndarray:
    """For each match, whether its list is long and its name is right elsewhere. Names are rows.

    Most of a long list is never said, and a name that was said once is likely to be said again.
    """
    return (list_sizes > _LONG_LIST) & numpy.isin(names, right_names)


def effective_sizes(list_sizes: ndarray, names: ndarray, right_names: ndarray) -> ndarray:
    """For each match, among how many names its own is one."""
    known = is_known(list_sizes, names, right_names)
    return numpy.where(known, _LONG_LIST, list_sizes.clip(min=SHORTEST_LIST))


def at_own_rate(scores: ndarray, characters: int) -> ndarray:
    """Lower the scores of an input that shows few misheard names for its length.

    This is the usual EM for a shifted prior. A match in a long clean text is mostly chance:

    >>> [at_own_rate(numpy.array([0.8, 0.999]), size).round(2).tolist() for size in (30, 100_000)]
    [[0.8, 1.0], [0.17, 0.98]]
    """
    shifted = scores
    for _ in range(10):
        rate = (shifted.sum() + _TRUST) / (_USUAL_RATE * characters + _TRUST)
        rate = min(max(rate, 1 / _MOST_DOUBT), 1)
        shifted = rate * scores / (rate * scores + 1 - scores)
    return shifted
