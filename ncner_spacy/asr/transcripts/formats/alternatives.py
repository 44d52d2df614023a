"""NIST's notation for other right wordings: `{ a / b / @ }`, and `(uh)` for an optional word."""

import re
from collections.abc import Iterable

from ....core.errors import quote
from ..pieces import Piece
from ..transcript import Choice
from ..transcript_file import TranscriptFile

_MARKED = re.compile(r"\{([^{}]*)\}|(?<![A-Za-z])\(\(?([^(){}]*)\)?\)")
#: The number of a word's pronunciation, as TED-LIUM and Sphinx write it: `the(2)`.
_PRONUNCIATION = re.compile(r"(?<=[A-Za-z'])\(\d\)")


def parse_alternatives(marked: str, file: TranscriptFile, line: int) -> Piece:
    """The text with the first wording of each choice."""
    marked = _PRONUNCIATION.sub("", marked)
    if re.search("[{}]", _MARKED.sub("", marked)):
        cause = f"the braces in {quote(marked)} are nested, or not closed."
        raise file.error(cause, line, remedy="Write alternatives as { a / b c / @ }.")
    parts, choices, position, done = [], [], 0, 0
    for match in _MARKED.finditer(marked):
        inside = match[2] if match[1] is None else match[1]
        # With no slash, braces hold a noise, such as {COUGH}.
        wordings = inside.split("/") if match[1] and "/" in inside else [inside, "@"]
        chosen = choose(wordings)
        position += match.start() - done
        choices += [c._replace(start=position, end=position + c.end) for c in chosen.choices]
        parts += [marked[done : match.start()], chosen.text]
        position, done = position + len(chosen.text), match.end()
    text = "".join([*parts, marked[done:]])
    cut = len(text) - len(text.lstrip())
    moved = tuple(Choice(start - cut, end - cut, others) for start, end, others in choices)
    return Piece(text.strip(), line=line, choices=moved)


def choose(wordings: Iterable[str]) -> Piece:
    """The first wording that has words, with the others as its choice."""
    found: list[str] = []
    for wording in wordings:
        kept, dropped = _MARKED.sub(r"\2", wording), _MARKED.sub("", wording)
        found += (" ".join(w for w in text.split() if w != "@") for text in (kept, dropped))
    first = next(filter(None, found), "")
    others = tuple(wording for wording in dict.fromkeys(found) if wording != first)
    return Piece(first, choices=(Choice(0, len(first), others),) if others else ())
