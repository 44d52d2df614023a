"""SwNE: a dialogue's `sentences` as tokens, and `named_entities` as token ranges."""

from collections.abc import Iterator
from typing import Any

from ...core.errors import quote
from ...files.findings import Malformed, Source
from ...files.json_text import expect, expect_offset
from ..tokens import join_tokens
from .drafts import Draft, Mark, make_mark, parse_id


def read_swne(value: dict[str, Any], source: Source, line: int | None) -> Iterator[Draft]:
    name = parse_id(value.get("doc_id"))
    drafts = []
    for number, words in enumerate(expect(value.get("sentences"), list, '"sentences"')):
        words = [expect(word, str, "a token") for word in expect(words, list, "a sentence")]
        text, tokens = join_tokens(words, "all")
        drafts.append(Draft(text, None, f"{name}-{number}" if name else None, tokens, line))
    marks: list[list[Mark]] = [[] for _ in drafts]
    for entity in expect(value.get("named_entities"), list, '"named_entities"'):
        if not isinstance(entity, list) or len(entity) != 4:
            raise Malformed(f"{quote(entity)} is not [sentence, first token, end token, label].")
        number, first, end = (expect_offset(n, "an entity's position") for n in entity[:3])
        tokens = (drafts[number].tokens or ()) if 0 <= number < len(drafts) else ()
        if 0 <= first < end <= len(tokens):
            marks[number].append(make_mark(tokens[first][0], tokens[end - 1][1], entity[3]))
        else:
            cause = f"the entity {quote(entity)} lies outside the dialogue's tokens."
            source.fault("offset-mismatch", cause, "Fix the offsets", "leave the span out", line)
    for draft, own in zip(drafts, marks, strict=True):
        draft.marks = own
        if draft.text:
            yield draft
