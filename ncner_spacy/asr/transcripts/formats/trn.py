"""sclite's trn: the words, then the utterance's id in brackets."""

import re
from collections.abc import Iterator
from itertools import islice

from ....core.errors import quote
from ..transcript import Transcript
from ..transcript_file import TranscriptFile
from .alternatives import parse_alternatives

#: Sphinx puts a score after the id.
_LINE = re.compile(r"(.*)\(\s*([^()\s]+)(?: -?\d+)?\s*\)")
_LIKE_ID = re.compile(r"(?=.*[\d_-])[\w./:#@+=-]+", re.ASCII)


def is_trn(file: TranscriptFile) -> bool:
    head = [line for _, line in islice(file.rows(";;"), 50)]
    ids = {m[2] for m in map(_LINE.fullmatch, head) if m and _LIKE_ID.fullmatch(m[2])}
    if len(head) == 1:  # Sales rose (2020), and he spoke (off-mic).
        return any(re.search(r"\d", name) and not name.isdigit() for name in ids)
    return 2 * len(ids) > len(head)


def read_trn(file: TranscriptFile) -> Iterator[Transcript]:
    for number, line in file.rows(";;"):
        if not (match := _LINE.fullmatch(line)):
            remedy = "End each line of trn with `(id)`, or check --format."
            raise file.error(f"{quote(line)} has no id.", number, remedy=remedy)
        words = match[1]
        if "<space>" in words:  # ESPnet's letters
            words = "".join(words.split()).replace("<space>", " ")
        said = parse_alternatives(words, file, number)
        yield Transcript(
            said.text, None, match[2], None, str(file.path), number, choices=said.choices
        )
