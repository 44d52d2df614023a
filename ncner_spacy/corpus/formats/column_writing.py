"""Records as a column file: Chinese by character, other text by word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...core.errors import InputError, locate, quote
from ...core.han import mostly_chinese
from ...core.records import Entity, Record, flatten
from ...files.findings import warn

#: The prefix of a one-token entity, and of a longer one's first, middle and last token.
SCHEMES = {"bio": "BBII", "bmes": "SBME", "bioes": "SBIE", "biluo": "UBIL"}

_LINE = re.compile("[^\r\n]+")
_WORD = re.compile(r"\w+|\S")
_LOSSES = {
    "id": "the ids of {} records are not kept",
    "empty": "{} texts with no tokens are left out",
    "lines": "{} texts are cut at their line breaks",
    "spacing": "{} texts will read back with one space between tokens",
}


def column_lines(records: Sequence[Record], scheme: str) -> Iterator[str]:
    by_character = mostly_chinese(record.text for record in records)
    losses: Counter[str] = Counter()
    for record in records:
        entities = _flat_entities(record)
        sentences = _sentences(record, entities, by_character)
        tags = _tags(record, sentences, entities, SCHEMES[scheme])
        words = [record.text[start:end] for tokens in sentences for start, end in tokens]
        losses["id"] += record.id is not None
        losses["empty"] += not words
        losses["lines"] += "\n" in record.text or "\r" in record.text
        losses["spacing"] += not by_character and " ".join(words) != record.text
        for tokens in sentences:
            for start, end in tokens:
                yield f"{record.text[start:end]}\t{tags.get(start, 'O')}\n"
            yield "\n"
    if lost := [_LOSSES[kind].format(f"{count:,}") for kind, count in losses.items() if count]:
        warn(f"In a column file {', and '.join(lost)}. Write .jsonl to keep everything.")


def _flat_entities(record: Record) -> list[Entity]:
    if record.spans is None:
        cause = "the text is not annotated, which a column file cannot say."
        remedy = "Write .jsonl instead."
        raise InputError(cause, record.path, record.line, remedy=remedy)
    kept = flatten(record.spans)
    for entity in sorted(set(record.spans) - set(kept)):
        _report(record, entity, "overlaps another, so it is left out")
    return kept


def _sentences(
    record: Record, entities: list[Entity], by_character: bool
) -> list[list[tuple[int, int]]]:
    text = record.text
    if by_character:
        return [list(pairwise(range(m.start(), m.end() + 1))) for m in _LINE.finditer(text)]
    tokens = record.tokens or [match.span() for match in _WORD.finditer(text)]
    spaces = [match.span() for match in re.finditer(r"\s+", text)]
    cuts = sorted({0, len(text)} | {at for s in (*tokens, *entities, *spaces) for at in s[:2]})
    sentences: list[list[tuple[int, int]]] = [[]]
    for start, end in pairwise(cuts):
        if text[start:end].strip():
            sentences[-1].append((start, end))
        elif not _LINE.fullmatch(text, start, end):
            sentences.append([])
    return [tokens for tokens in sentences if tokens]


def _tags(
    record: Record, sentences: list[list[tuple[int, int]]], entities: list[Entity], prefixes: str
) -> dict[int, str]:
    """The tag of each token in an entity, by the token's start."""
    places = {start: (n, end) for n, tokens in enumerate(sentences) for start, end in tokens}
    tags: dict[int, str] = {}
    for entity in entities:
        if re.search(r"[\t\r\n]", entity.label):
            cause = f"the label {quote(entity.label)} cannot be a tag."
            remedy = "Rename it."
            raise InputError(cause, record.path, record.line, remedy=remedy)
        runs: dict[int, list[int]] = {}
        for start in filter(places.__contains__, range(entity.start, entity.end)):
            runs.setdefault(places[start][0], []).append(start)
        if [(run[0], places[run[-1]][1]) for run in runs.values()] != [entity[:2]]:
            _report(record, entity, "holds a line break or has a space at an edge, so it is cut")
        for run in runs.values():
            single, first, middle, last = tuple(prefixes)
            roles = single if len(run) == 1 else first + middle * (len(run) - 2) + last
            tags |= {start: f"{r}-{entity.label}" for start, r in zip(run, roles, strict=True)}
    return tags


def _report(record: Record, entity: Entity, what: str) -> None:
    mention = quote(record.text[entity.start : entity.end])
    cause = f"the entity {mention} {what} in a column file. Write .jsonl to keep it."
    warn(locate(cause, record.path, record.line))
