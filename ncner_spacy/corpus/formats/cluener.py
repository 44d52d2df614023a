"""CLUENER: {"text": ..., "label": {label: {mention: [[first, last]]}}}, with inclusive ends."""

from collections.abc import Iterator
from typing import Any

from ...core.errors import quote
from ...files.findings import Malformed, Source
from ...files.json_text import expect, expect_offset
from .drafts import Draft, make_mark, other_keys, parse_id


def read_cluener(value: dict[str, Any], source: Source, line: int | None) -> Iterator[Draft]:
    text = expect(value.get("text"), str, '"text"')
    labels = value.get("label")
    marks = []
    for label, mentions in ({} if labels is None else expect(labels, dict, '"label"')).items():
        for mention, places in expect(mentions, dict, f"the label {quote(label)}").items():
            for place in expect(places, list, f"the mention {quote(mention)}"):
                if not isinstance(place, list) or len(place) != 2:
                    raise Malformed(f"{quote(mention)} is at {quote(place)}, not [first, last].")
                end = expect_offset(place[1], "a span's end") + 1
                marks.append(make_mark(place[0], end, label, mention))
    name, extra = parse_id(value.get("id")), other_keys(value, ("id", "text", "label"))
    yield Draft(text, None if labels is None else marks, name, line=line, extra=extra)
