"""Find again, anywhere in a text, what is known from one mention, one cell or a list."""

import re
from collections.abc import Iterable, Iterator

import ahocorasick

from ...core.han import HAN
from ...rules.cues.name_forms import SURNAME
from ...rules.cues.people import PERSON
from ...rules.plain_text import ScoredSpan

_FULL_NAME = re.compile(f"({SURNAME})([{HAN}]{{1,2}})")
_SPACED = re.compile(f"(?<=[{HAN}]) +(?=[{HAN}])")
# Without its surname, a name is more often an ordinary word.
_GIVEN_NAME_SCORE = 0.4


def spelling(plain: str) -> str:
    """One form for 高远 and the 高　远 of a signature."""
    return _SPACED.sub("", plain.strip())


def name_parts(name: str) -> list[str]:
    """What a person may be called for short.

    >>> name_parts("欧阳子涵"), name_parts("安娜·伊万诺娃"), name_parts("王某")
    (['欧阳', '子涵'], ['安娜', '伊万诺娃'], ['王'])
    """
    if "·" in name or " " in name:
        return re.split("[· ]+", name)
    full = _FULL_NAME.fullmatch(name)
    return [part for part in full.groups() if "某" not in part] if full else []


class Known:
    """Strings of plain text, each with a label and a score."""

    def __init__(self, values: Iterable[tuple[str, str, float]], *, parts: bool = True) -> None:
        best: dict[str, tuple[float, str]] = {}
        for plain, label, score in values:
            name = spelling(plain)
            forms = [(name, score), (plain, score)]
            if parts and label == PERSON:
                short = min(score, _GIVEN_NAME_SCORE)
                forms += [(part, short) for part in name_parts(name) if len(part) > 1]
            for form, value in forms:
                best[form] = max(best.get(form, (0.0, "")), (value, label))
        self._automaton = ahocorasick.Automaton()
        for form, (score, label) in best.items():
            self._automaton.add_word(form, (len(form), label, score))
        self._automaton.make_automaton()

    def mentions(self, plain: str) -> Iterator[ScoredSpan]:
        """`amy` is not found in `dreamy`."""
        for last, (size, label, score) in self._automaton.iter(plain) if self._automaton else ():
            start, end = last + 1 - size, last + 1
            edges = (plain[max(start - 1, 0) : start + 1], plain[end - 1 : end + 1])
            if not any(len(p) == 2 and p.isascii() and (p.isalpha() or p.isdigit()) for p in edges):
                yield ScoredSpan(start, end, label, score)
