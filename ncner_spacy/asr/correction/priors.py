"""What the rest of the input says of a match: which names it is about, and how often they slip."""

import numpy
from numpy import ndarray

#: A list counts as at least this long: one with a single name is no promise that it is said.
SHORTEST_LIST = 20
#: A name that is known from elsewhere counts as one of a list no longer than this.
LONG_LIST = 400
#: A repair with this score makes its name known, as a right mention does.
SURE = 0.9
#: Scores hold as they are for an input with this many misheard names to a character, or more.
_USUAL_RATE = 0.003
#: That rate weighs as much as this many misheard names, so a short input hardly moves it.
_TRUST = 5.0
#: The most that the odds of a repair are divided by.
_MOST_DOUBT = 20.0
_BEYOND_CHANCE = 0.98
#: The power of a long list's length. It buys recall, at the price of more wrong repairs.
_GIVEN_BACK = 0.25


def effective_sizes(list_sizes: ndarray, known: ndarray | bool) -> ndarray:
    """Among how many names one is. It is `known` where the input holds it somewhere else.

    Most of a long list is never said, and a name that was said once is likely to be said again.
    """
    return numpy.where(known, list_sizes.clip(max=LONG_LIST), list_sizes).clip(min=SHORTEST_LIST)


def at_own_rate(scores: ndarray, list_sizes: ndarray, characters: int) -> ndarray:
    """Lower the scores of an input that shows few misheard names for its length.

    About half of an input's misheard names get a score that chance hardly ever gives, so those
    are counted. A match in a long clean text is mostly chance:

    >>> scores, short, long = numpy.array([0.4, 0.999]), numpy.array(400), numpy.array(10_000)
    >>> [at_own_rate(scores, short, size).round(2).tolist() for size in (30, 100_000)]
    [[0.4, 1.0], [0.03, 0.98]]

    Where many are misheard, a long list gets back a part of what its length took from the odds:

    >>> many = numpy.append(0.4, [0.999] * 200)
    >>> [round(at_own_rate(many, size, 100_000).item(0), 2) for size in (short, long)]
    [0.4, 0.59]
    """
    misheard = 2 * (scores >= _BEYOND_CHANCE).sum()
    rate = min(max((misheard + _TRUST) / (_USUAL_RATE * characters + _TRUST), 1 / _MOST_DOUBT), 1)
    shown = rate * misheard / (misheard + 4 * _TRUST)
    odds = rate * numpy.maximum(list_sizes / LONG_LIST, 1) ** (_GIVEN_BACK * shown)
    return odds * scores / (odds * scores + 1 - scores)
