"""Prodigy's `db-out` JSONL."""

from collections.abc import Iterator
from typing import Any

from ...core.errors import quote
from ...files.findings import Source
from ...files.json_text import expect
from .drafts import Draft, other_keys, parse_id, parse_mark

_OWN_KEYS = ("id", "text", "spans", "tokens", "answer", "_input_hash")


def read_prodigy(value: dict[str, Any], source: Source, line: int | None) -> Iterator[Draft]:
    text = expect(value.get("text"), str, '"text"')
    answer = str(value.get("answer", "accept")).lower()
    if answer != "accept":
        cause = f"the answer for {quote(text)} is {quote(answer)}, so the task is left out."
        source.warn("left-out", cause, "Accept it in Prodigy to use it.", line)
        return
    spans = expect(value.get("spans") or [], list, '"spans"')
    kept = [s for s in spans if not isinstance(s, dict) or s.get("answer", "accept") == "accept"]
    if len(kept) < len(spans):
        cause = f"{len(spans) - len(kept)} spans were not accepted, and are left out."
        source.warn("left-out", cause, "Accept them in Prodigy to use them.", line)
    if value.get("_is_binary") is True:
        cause = "this is a yes-or-no answer, so the text may have entities that are not marked."
        source.warn("partial", cause, "Complete it with ner.silver-to-gold.", line)
    # Prodigy drops the key from a task that was accepted with no entities.
    marks = [parse_mark(span) for span in kept] if "spans" in value or "answer" in value else None
    name, tokens = parse_id(value.get("id")), _tokens(value.get("tokens"), text)
    yield Draft(text, marks, name, tokens, line, extra=other_keys(value, _OWN_KEYS))


def _tokens(tokens: Any, text: str) -> tuple[tuple[int, int], ...] | None:
    """The task's tokens, if they match its text."""
    offsets = []
    for token in tokens if isinstance(tokens, list) else ():
        start, end = (token.get("start"), token.get("end")) if isinstance(token, dict) else (0, "")
        if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
            return None
        if text[start:end] != token.get("text"):
            return None
        offsets.append((start, end))
    return tuple(offsets) or None
