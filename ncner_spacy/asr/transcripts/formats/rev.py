"""Rev's .nlp: a token a line, with entity ids that a JSON file gives the types of."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ....core.errors import InputError
from ....core.records import Entity
from ....corpus import read_text
from ..pieces import file_name
from ..transcript import Segment, Transcript
from ..transcript_file import TranscriptFile

_HEADER = re.compile(r"(?i)token\s*[|\t].*")

_TAG = re.compile(r"[\w:.-]+")


class _Token(NamedTuple):
    start: int
    end: int
    line: int
    cells: dict[str, str]


def is_nlp(file: TranscriptFile) -> bool:
    return bool(_HEADER.fullmatch(next(file.rows(), (0, ""))[1]))


def read_nlp(file: TranscriptFile) -> list[Transcript]:
    words, tokens, position = [], [], 0
    for number, cells in _rows(file):
        word = cells["token"] + (cells.get("punctuation", "") if file.punctuation else "")
        tokens.append(_Token(position, position + len(cells["token"]), number, cells))
        words.append(word)
        position += len(word) + 1
    text = " ".join(words)
    whole = Transcript(text, _entities(tokens, file), file_name(file), path=str(file.path))
    return [replace(whole, named=file.in_folder, segments=_turns(tokens, len(text), file))]


def _turns(tokens: Sequence[_Token], length: int, file: TranscriptFile) -> tuple[Segment, ...]:
    turns = [list(turn) for _, turn in groupby(tokens, lambda token: token.cells.get("speaker"))]
    ends = [turn[0].start - 1 for turn in turns[1:]]
    return tuple(
        Segment(
            turn[0].start,
            end,
            file.seconds(turn[0].cells.get("ts"), turn[0].line),
            file.seconds(turn[-1].cells.get("endts"), turn[-1].line),
            turn[0].cells.get("speaker") or None,
            turn[0].line,
        )
        for turn, end in zip(turns, [*ends, length], strict=False)
    )


def _rows(file: TranscriptFile) -> Iterator[tuple[int, dict[str, str]]]:
    rows = list(file.rows())
    if not rows:
        return
    number, header = rows[0]
    if not _HEADER.fullmatch(header):
        cause = "a .nlp file starts with its header, `token|speaker|...`."
        remedy = "Add it, or check --format."
        raise file.error(cause, number, remedy=remedy)
    separator = "|" if "|" in header else "\t"
    columns = [name.strip().lower() for name in header.split(separator)]
    for number, line in rows[1:]:
        cells = [cell.strip() for cell in line.split(separator)]
        # Empty cells at the end of a tab-separated row went with its trailing whitespace.
        if len(cells) > len(columns) or (len(cells) < len(columns) and separator == "|"):
            cause = f"the row has {len(cells)} fields and the header {len(columns)}."
            remedy = "Fix the row."
            raise file.error(cause, number, remedy=remedy)
        if line != header and any(cells):
            yield number, dict(zip(columns, cells, strict=False))


def _entities(tokens: Sequence[_Token], file: TranscriptFile) -> tuple[Entity, ...] | None:
    """From `wer_tags` and its JSON, or else from `tags`, whose items are `id:TYPE`."""
    runs = _runs(tokens, "wer_tags")
    name = f"{file.path.stem}.wer_tag.json"
    folders = (file.path.parent, file.path.resolve().parent.parent / "wer_tags")
    path = next((folder / name for folder in folders if (folder / name).is_file()), None)
    if path and tokens and "wer_tags" in tokens[0].cells:
        types = _types(path)
    else:
        if runs:
            file.warn(f"wer_tags is not read: {name} is neither beside it nor in ../wer_tags.")
        runs = _runs(tokens, "tags")
        types = {tag: tag.partition(":")[2] for tag, _, _ in runs}
        if not runs:
            return None
    for tag, first, _ in runs:
        if not types.get(tag):
            where = f" in {path.name}" if path else ""
            file.warn(f"the tag {tag} has no type{where}, so it is left out.", first.line)
    entities = {Entity(a.start, b.end, types[tag]) for tag, a, b in runs if types.get(tag)}
    return tuple(sorted(entity for entity in entities if entity.start < entity.end))


def _runs(tokens: Sequence[_Token], column: str) -> list[tuple[str, _Token, _Token]]:
    """Each tag with the first and the last token of a stretch that carries it."""
    runs = []
    started: dict[str, _Token] = {}
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        for tag in dict.fromkeys(_TAG.findall(token.cells.get(column, ""))):
            started.setdefault(tag, token)
            if not following or tag not in _TAG.findall(following.cells.get(column, "")):
                runs.append((tag, started.pop(tag), token))
    return runs


def _types(path: Path) -> dict[str, str]:
    text = read_text(path)
    try:
        return {tag: str(entry["entity_type"]) for tag, entry in json.loads(text).items()}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        cause = 'this is not JSON of the form {"0": {"entity_type": "PERSON"}}.'
        remedy = "Fix the file."
        raise InputError(cause, path, getattr(error, "lineno", None), remedy=remedy) from error
