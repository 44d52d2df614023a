"""Choose the wordings of a reference and a hypothesis that leave the fewest edits between them.

Each side is a graph of words, as in sclite. The search is a full table, so it runs only in the
windows of the plain alignment that hold both an error and a fork.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..normalisation.words import Fork, Wording
from .alignment import GAP, Alignment

Taken = tuple[Fork, Wording]

#: An edit costs more than all the forks of a window, which only break ties.
_EDIT = 10_000
#: Where edits are equal, the words as written win, and the reference is the last to change.
_HYPOTHESIS_FORK, _REFERENCE_FORK = 1, 2
#: A window ends between two matches on each side. Past these lengths it ends at one match, then
#: anywhere outside a fork, and then anywhere.
_LONG, _LONGER, _LONGEST = 40, 80, 600
#: Where a window's table would be larger, as in a list of dates, each number keeps a few readings.
_MOST_CELLS, _FEW = 1_000_000, 3


class _Way(NamedTuple):
    """One way into a node where wordings meet."""

    source: int
    cost: int
    taken: Taken | None


#: A word and the node before it, or "" and the ways in. Node 0 is the start.
_Node = tuple[str, int, Sequence[_Way]]


def best_wordings(
    units: tuple[Sequence[str], Sequence[str]],
    forks: tuple[Sequence[Fork], Sequence[Fork]],
    alignment: Alignment,
) -> tuple[list[Taken], list[Taken]]:
    """The forks to take in the reference and in the hypothesis, in order, with their wordings.

    `alignment` is that of the two sides' `units` as they are.
    """
    by_first: list[dict[int, list[Fork]]] = [defaultdict(list), defaultdict(list)]
    for side in (0, 1):
        for fork in forks[side]:
            by_first[side][fork.first].append(fork)
    taken: tuple[list[Taken], list[Taken]] = ([], [])
    for windows in _windows(units, forks, alignment):
        ours, theirs = (
            [f for at in range(low, high + 1) for f in found.get(at, ()) if f.last <= high]
            for found, (low, high) in zip(by_first, windows, strict=True)
        )
        ours, theirs = (
            _usable(ours, theirs, units, windows[1]),
            _usable(theirs, ours, units[::-1], windows[0]),
        )
        if _size(ours, windows[0]) * _size(theirs, windows[1]) > _MOST_CELLS:
            ours, theirs = (
                _likeliest(ours, theirs, units[1][slice(*windows[1])]),
                _likeliest(theirs, ours, units[0][slice(*windows[0])]),
            )
        if ours or theirs:
            our_graph = _graph(units[0], *windows[0], ours, _REFERENCE_FORK)
            their_graph = _graph(units[1], *windows[1], theirs, _HYPOTHESIS_FORK)
            for so_far, more in zip(taken, _cheapest(our_graph, their_graph), strict=True):
                so_far += more
    return taken


def _windows(
    units: tuple[Sequence[str], Sequence[str]],
    forks: tuple[Sequence[Fork], Sequence[Fork]],
    alignment: Alignment,
) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """The range of each side's words, for each window that holds an error."""
    columns = list(alignment.columns())
    same = [
        units[0][i] if GAP not in (i, j) and units[0][i] == units[1][j] else "" for i, j in columns
    ]
    places = [[0, *accumulate(column[side] != GAP for column in columns)] for side in (0, 1)]
    # A fork over no words would belong to both windows, so no cut falls on one.
    inside = [
        {at for f in side for at in range(f.first + (f.first < f.last), max(f.last, f.first + 1))}
        for side in forks
    ]
    start = 0
    for cut in range(1, len(columns) + 1):
        length = cut - start
        if cut < len(columns) and length < _LONGEST:
            if places[0][cut] in inside[0] or places[1][cut] in inside[1]:
                continue
            # Matches in a run of one word, such as 0000, may be out of step.
            anchored = len(set(same[max(cut - 2, 0) : cut + 2]) - {""}) == 4
            if not (
                anchored or length >= _LONGER or (length >= _LONG and same[cut] and same[cut - 1])
            ):
                continue
        if not all(same[start:cut]):
            yield (places[0][start], places[0][cut]), (places[1][start], places[1][cut])
        start = cut


def _usable(
    forks: Sequence[Fork],
    others: Sequence[Fork],
    units: tuple[Sequence[str], Sequence[str]],
    other_window: tuple[int, int],
) -> list[Fork]:
    """One side's forks, with the wordings that the other side gives some ground for.

    A reading must share a word with the other side, or a number that was lost would count in its
    shortest one. And a loose reading must not make $2.50 equal to the other side's 250.
    """
    heard = set(units[1][slice(*other_window)]).union(*(w for f in others for w in f.wordings))
    rivals = [(tuple(units[1][f.first : f.last]), f.loose) for f in others if f.loose]
    usable = []
    for fork in forks:
        written = tuple(units[0][fork.first : fork.last])
        barred = {written}.union(*(fork.loose & loose for said, loose in rivals if said != written))
        wordings = [
            wording
            for wording in fork.wordings
            if wording not in barred
            and (fork.given or not wording or not heard.isdisjoint(wording))
        ]
        usable += [fork._replace(wordings=wordings)] if wordings else []
    return usable


def _size(forks: Sequence[Fork], window: tuple[int, int]) -> int:
    return window[1] - window[0] + sum(len(wording) for f in forks for wording in f.wordings)


def _likeliest(forks: Sequence[Fork], others: Sequence[Fork], heard: Sequence[str]) -> list[Fork]:
    """Each number with a few of its readings: one that `others` have, and those nearest `heard`."""
    shared = {wording for fork in others for wording in fork.wordings}
    parts = {*heard, *pairwise(heard)}

    def distance(wording: Wording) -> int:
        return sum(part not in parts for part in (*wording, *pairwise(wording)))

    def few(wordings: Sequence[Wording]) -> list[Wording]:
        nearest = sorted(wordings, key=lambda wording: (distance(wording), -len(wording)))
        return [*nearest[:_FEW], *[wording for wording in wordings if wording in shared][:1]]

    return [fork if fork.given else fork._replace(wordings=few(fork.wordings)) for fork in forks]


def _graph(
    units: Sequence[str], low: int, high: int, forks: Sequence[Fork], cost: int
) -> list[_Node]:
    """The nodes of a window, each after those that lead to it. Wordings share their beginnings."""
    # At each place, the forks that end there meet. Then comes each fork over no words, in turn.
    ending: dict[int, dict[int, list[Fork]]] = defaultdict(lambda: defaultdict(list))
    for fork in forks:
        ending[fork.last][fork.start if fork.first == fork.last else -1].append(fork)
    nodes: list[_Node] = [("", 0, ())]
    known: dict[tuple[int, str], int] = {}

    def follow(node: int, wording: Sequence[str]) -> int:
        for word in wording:
            if (node, word) not in known:
                known[node, word] = len(nodes)
                nodes.append((word, node, ()))
            node = known[node, word]
        return node

    at = {low: 0}
    for place in range(low, high + 1):
        if place > low:
            at[place] = follow(at[place - 1], [units[place - 1]])
        for _, meeting in sorted(ending[place].items()):
            ways = [
                _Way(follow(at[fork.first], wording), cost, (fork, wording))
                for fork in meeting
                for wording in fork.wordings
            ]
            if ways:
                nodes.append(("", 0, [_Way(at[place], 0, None), *ways]))
                at[place] = len(nodes) - 1
    return nodes


def _cheapest(ours: Sequence[_Node], theirs: Sequence[_Node]) -> tuple[list[Taken], list[Taken]]:
    """The forks on a cheapest path through the two graphs."""
    table = _table(ours, theirs)
    taken: tuple[list[Taken], list[Taken]] = ([], [])
    i, j = len(ours) - 1, len(theirs) - 1
    while i or j:
        (word, up, our_ways), (other, left, their_ways), cost = ours[i], theirs[j], table[i][j]
        if our_ways:
            i, _, fork = next(way for way in our_ways if table[way.source][j] + way.cost == cost)
            taken[0].extend([fork] if fork else [])
        elif their_ways:
            j, _, fork = next(way for way in their_ways if table[i][way.source] + way.cost == cost)
            taken[1].extend([fork] if fork else [])
        elif i and j and table[up][left] + _EDIT * (word != other) == cost:
            i, j = up, left
        elif i and table[up][j] + _EDIT == cost:
            i = up
        else:
            j = left
    return taken[0][::-1], taken[1][::-1]


def _table(ours: Sequence[_Node], theirs: Sequence[_Node]) -> list[list[int]]:
    """The least cost of reaching each pair of nodes."""
    table: list[list[int]] = []
    rest = theirs[1:]
    for word, up, ways in ours:
        if ways:
            forked = map(min, zip(*(table[way.source] for way in ways[1:]), strict=True))
            extra, plain = ways[1].cost, table[ways[0].source]
            table.append([min(a, b + extra) for a, b in zip(plain, forked, strict=True)])
            continue
        above = table[up] if table else [_EDIT * _EDIT] * len(theirs)
        row = [above[0] + _EDIT if table else 0]
        for (other, left, their_ways), straight in zip(rest, above[1:], strict=True):
            if their_ways:
                row.append(min([row[source] + cost for source, cost, _ in their_ways]))
                continue
            diagonal, beside = above[left], row[left]
            gap = (straight if straight < beside else beside) + _EDIT
            if word != other:
                diagonal += _EDIT
            row.append(diagonal if diagonal < gap else gap)
        table.append(row)
    return table
