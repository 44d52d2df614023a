"""The component's own entities on a Doc: `doc._.ncner`, and the plain `user_data` behind it."""

from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

from .errors import InputError, quote

if TYPE_CHECKING:
    from spacy.tokens import Doc

DEFAULT_KEY = "ncner"
#: A span group's attribute with each span's exact characters and label, as they were written. It
#: tells a later correction from the original, even in a DocBin that was saved without user data.
OFFSETS = "offsets"

#: start, end, label, score, name_weight. Saved Docs hold these rows, so fields are only appended.
Row = tuple[int, int, str, float, float | None]
#: The same, for an entity that may come from a rule or a person, and so have no score.
AnyRow: TypeAlias = tuple[int, int, str, float | None, float | None]
#: The first token, the token after the last, and the label.
Place: TypeAlias = tuple[int, int, str]


def _slot(key: str) -> str:
    return f"ncner:{key}"


def _anchors(doc: "Doc", key: str) -> list[Any]:
    """Keys in the form of a Span's extension, which spaCy moves as it cuts and joins Docs."""
    prefix = ("._.", _slot(key))
    return [name for name in doc.user_data if isinstance(name, tuple) and name[:2] == prefix]


def store_rows(doc: "Doc", rows: Iterable[AnyRow], key: str = DEFAULT_KEY) -> None:
    """Keep the rows in `user_data`: as one list, and each with its text at its own anchor."""
    data, slot = doc.user_data, _slot(key)
    for old in _anchors(doc, key):
        del data[old]
    data[slot] = [tuple(row) for row in rows]
    text = doc.text if data[slot] else ""
    for start, end, *values in data[slot]:
        anchor: Any = ("._.", slot, start, end)
        data[anchor] = (*data.get(anchor, ()), (text[start:end], *values))


def has_rows(doc: "Doc", key: str = DEFAULT_KEY) -> bool:
    """Whether the component tagged this Doc, or a Doc that it was cut from or joined of."""
    return has_own_rows(doc, key) or bool(_anchors(doc, key))


def has_own_rows(doc: "Doc", key: str = DEFAULT_KEY) -> bool:
    """As `has_rows`, but False for a Doc that `Doc.from_docs` joined."""
    return _slot(key) in doc.user_data


def text_order(row: tuple[Any, ...]) -> tuple[int, int]:
    """By start, and an outer span before those inside it."""
    return row[0], -row[1]


def place_of(doc: "Doc", row: tuple[Any, ...]) -> Place:
    """The tokens that a row's characters touch. There are none for the space after a token."""
    span = doc.char_span(row[0], row[1], alignment_mode="expand")
    return (0, 0, row[2]) if span is None else (span.start, span.end, row[2])


def read_rows(doc: "Doc", key: str = DEFAULT_KEY) -> list[AnyRow]:
    """What the component wrote, from the most exact copy that the Doc still has."""
    anchors = _anchors(doc, key)
    rows = _anchored_rows(doc, anchors) if anchors else []
    if has_own_rows(doc, key):
        rows = rows if anchors else _unanchored_rows(doc, key)
    elif (group := doc.spans.get(key)) is not None and (group or group.attrs.get(OFFSETS)):
        from .span_groups import written_rows

        places = {place_of(doc, row) for row in rows}
        rest = written_rows(group)
        rows += [row for row in rest if not places or place_of(doc, row) not in places]
    return sorted(rows, key=text_order)


def _anchored_rows(doc: "Doc", anchors: Iterable[Any]) -> list[AnyRow]:
    text = doc.text
    # `Span.as_doc` also copies the anchors that lie outside the span.
    return [
        (anchor[2], anchor[3], label, score, name_weight)
        for anchor in anchors
        for mention, label, score, name_weight, *_ in doc.user_data[anchor]
        if anchor[2] >= 0 and text[anchor[2] : anchor[3]] == mention
    ]


def _unanchored_rows(doc: "Doc", key: str) -> list[AnyRow]:
    """The first release's list. `Span.as_doc` copies it unmoved, and leaves out the span group."""
    rows = [tuple(row[:5]) for row in doc.user_data[_slot(key)]]
    if key in doc.spans or not rows:
        return rows
    ents = {(ent.start, ent.end, ent.label_): ent for ent in doc.ents}
    if all(place_of(doc, row) in ents for row in rows):
        return rows
    return [(ent.start_char, ent.end_char, ent.label_, None, None) for ent in ents.values()]


def as_dicts(doc: "Doc", rows: list[AnyRow]) -> list[dict[str, Any]]:
    text = doc.text if rows else ""
    return [
        {
            "start": start,
            "end": end,
            "label": label,
            "text": text[start:end],
            "score": score,
            "name_weight": name_weight,
        }
        for start, end, label, score, name_weight in rows
    ]


def read_spans(doc: "Doc", key: str = DEFAULT_KEY) -> list[dict[str, Any]]:
    """The value of `doc._.ncner`."""
    return as_dicts(doc, read_rows(doc, key))


def write_spans(doc: "Doc", spans: Iterable[Mapping[str, Any]], key: str = DEFAULT_KEY) -> None:
    """Assign `doc._.ncner`. The span group and the component's part of `doc.ents` follow."""
    from .span_groups import first_come, write_group

    if spans is None or isinstance(spans, str | Mapping):
        raise InputError(f"doc._.{key} takes a list of spans, not {quote(spans)}.")
    size = len(doc.text)
    rows = sorted(dict.fromkeys(_row(span, size, key) for span in spans), key=text_order)
    before = {place_of(doc, row) for row in read_rows(doc, key)}
    from_json = not has_rows(doc, key) and key in doc.spans and not doc.spans[key].attrs
    store_rows(doc, rows, key)
    now = {(span.start, span.end, span.label_): span for span in write_group(doc, rows, key)}
    if from_json and before == now.keys():
        return  # Only the scores come back. doc.ents may hold corrections.
    ents = {(ent.start, ent.end, ent.label_): ent for ent in doc.ents}
    # A new span displaces the entities of other components. One that they had displaced does not.
    ours = [ents.get(place, now[place]) for place in now if place in ents or place not in before]
    theirs = [ent for place, ent in ents.items() if place not in before]
    rest = sorted(now.values(), key=len, reverse=True)
    doc.set_ents(first_come([*sorted(ours, key=len, reverse=True), *theirs, *rest]))


def _row(span: Any, size: int, key: str) -> AnyRow:
    fields: Any = span if isinstance(span, Mapping) else {}
    start, end, label = (fields.get(name) for name in ("start", "end", "label"))
    whole = isinstance(start, Integral) and isinstance(end, Integral)
    if not (whole and 0 <= int(start) < int(end) <= size and isinstance(label, str) and label):
        raise InputError(
            f"doc._.{key} cannot hold {quote(span, 80)} in a text of {size:,} characters.",
            remedy='Give each span as {"start": 0, "end": 2, "label": "PER"}.',
        )
    return int(start), int(end), label, fields.get("score"), fields.get("name_weight")


def register_extension(key: str = DEFAULT_KEY) -> None:
    from spacy.tokens import Doc

    if not Doc.has_extension(key):
        getter, setter = partial(read_spans, key=key), partial(write_spans, key=key)
        Doc.set_extension(key, getter=getter, setter=setter)
