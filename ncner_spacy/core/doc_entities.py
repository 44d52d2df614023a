"""The entities that a Doc shows, whoever put them there: a model, a rule or a person.

`doc.ents` has the last word. The component's rows add exact offsets, scores, and the spans that
`doc.ents` cannot hold. An edit of `doc.spans["ncner"]` counts too.
"""

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .errors import InputWarning
from .extension import (
    DEFAULT_KEY,
    OFFSETS,
    AnyRow,
    Place,
    has_own_rows,
    has_rows,
    place_of,
    read_rows,
    text_order,
)
from .records import Entity

if TYPE_CHECKING:
    from spacy.tokens import Doc, SpanGroup


def shown_rows(doc: "Doc", key: str = DEFAULT_KEY) -> list[AnyRow]:
    """The Doc's entities in text order, nested ones included, with a score where one is known."""
    spans, group = doc.ents, doc.spans.get(key)
    entities = [(span.start_char, span.end_char, span.label_) for span in spans]
    if group is None and not has_rows(doc, key):
        return [(*entity, None, None) for entity in entities]
    rows = read_rows(doc, key)
    members = _members(group) if group else []
    if [row[:3] for row in rows] == entities and (group is None or members == entities):
        return rows  # The three agree, so nothing is nested or corrected.
    ents = {(s.start, s.end, e[2]): Entity(*e) for s, e in zip(spans, entities, strict=True)}
    views = _Views(doc, key, ents, rows, members)
    found: dict[tuple[int, int, str], AnyRow] = {row[:3]: row for row in views.standing_rows()}
    for entity in views.others():
        found.setdefault(entity, (*entity, None, None))
    return sorted(found.values(), key=text_order)


def shown_entities(doc: "Doc", key: str = DEFAULT_KEY) -> list[Entity]:
    return sorted([Entity(*row[:3]) for row in shown_rows(doc, key)])


def gold_entities(doc: "Doc", key: str = DEFAULT_KEY) -> list[Entity] | None:
    """As `shown_entities`, but None where the Doc is not annotated."""
    annotated = (
        key in doc.spans or has_rows(doc, key) or (len(doc) and doc.has_annotation("ENT_IOB"))
    )
    return shown_entities(doc, key) if annotated else None


def unknown_ranges(
    doc: "Doc", entities: Iterable[Entity], key: str = DEFAULT_KEY
) -> list[tuple[int, int]]:
    """The characters of which a reference says nothing: missing tags, and `ncner_ignore` spans."""
    ranges = [(span.start_char, span.end_char) for span in doc.spans.get(f"{key}_ignore", ())]
    if doc.has_annotation("ENT_IOB") and not doc.has_annotation("ENT_IOB", require_complete=True):
        known = {place for start, end, _ in entities for place in range(start, end)}
        missing = (token for token in doc if not token.ent_iob and token.idx not in known)
        ranges += [(token.idx, token.idx + len(token)) for token in missing]
    return ranges


def _members(group: "SpanGroup") -> list[Entity]:
    from .span_groups import group_entities

    return group_entities(group)


class _Views:
    """The three places where a Doc keeps entities, compared on its present tokens."""

    def __init__(
        self,
        doc: "Doc",
        key: str,
        ents: dict[Place, Entity],
        rows: Iterable[AnyRow],
        members: Iterable[Entity],
    ) -> None:
        self.doc, self.key, self.ents = doc, key, ents
        self.rows = {row: place_of(doc, row) for row in rows}
        self.group = group = doc.spans.get(key)
        attrs = {} if group is None else group.attrs
        self.listed = {place_of(doc, entity): entity for entity in members}
        self.written = set(map(tuple, attrs[OFFSETS])) if OFFSETS in attrs else None
        #: Whether we wrote the rows and doc.ents together, so that a difference is a correction.
        self.ours = has_rows(doc, key) or self.written is not None or "scores" in attrs
        self.own = {place: row for row, place in self.rows.items()}
        self.deleted = {place for row, place in self.rows.items() if self._left_the_group(row)}
        self.ent_at = {token: place for place in ents for token in range(*place[:2])}
        self.nested = _nested(self.rows)

    def others(self) -> list[Entity]:
        """What a rule, another model or a person added."""
        added = (*self.ents.items(), *self.listed.items())
        return [entity for place, entity in added if place not in self.own]

    def standing_rows(self) -> list[AnyRow]:
        rows = [row for row, place in self.rows.items() if place not in self.deleted]
        if all(self.rows[row] in self.ents for row in rows) or not self.doc.has_annotation(
            "ENT_IOB"
        ):
            return rows
        return [row for row in rows if self._stands(row) or (not self.ours and self._meant(row))]

    def _left_the_group(self, row: AnyRow) -> bool:
        place = self.rows[row]
        if self.group is None or place in self.listed:
            return False
        if self.written is not None:
            return row[:3] in self.written
        return has_own_rows(self.doc, self.key) and (place in self.ents or self._on_tokens(row))

    def _on_tokens(self, row: AnyRow) -> bool:
        return self.doc.char_span(row[0], row[1]) is not None

    def _over(self, place: Place) -> set[Place]:
        """The entities of doc.ents that share a token with a place."""
        return {self.ent_at[token] for token in range(*place[:2]) if token in self.ent_at}

    def _stands(self, row: AnyRow) -> bool:
        """Whether a row is in doc.ents, or is left out only since doc.ents cannot hold it."""
        place = self.rows[row]
        if place in self.ents:
            return True
        over = self._over(place)
        if self.group is not None and place not in self.listed and not self._on_tokens(row):
            return over <= self.own.keys()  # alignment = "strict"
        if row in self.nested and any(_holds(self.ents[ent], row) for ent in over):
            return True
        return any(ent in self.own and self._could_hide(self.own[ent], row) for ent in over)

    def _could_hide(self, winner: AnyRow, row: AnyRow) -> bool:
        """Not where a person has put an inner span in the place of its outer one."""
        return not _holds(row, winner) or self.rows[winner][:2] == self.rows[row][:2]

    def _meant(self, row: AnyRow) -> bool:
        """For a group from elsewhere: whether a span that doc.ents lacks is still an entity."""
        place = self.rows[row]
        over = self._over(place)
        if not any(token.ent_iob for token in self.doc[place[0] : place[1]]):
            return True
        if any(_holds(self.ents[ent], row) and ent[2] != row[2] for ent in over):
            return True
        # A group that repeats doc.ents is a copy, which a correction has left behind.
        kept = not over and self.own.keys().isdisjoint(self.ents)
        warnings.warn(
            f"doc.spans[{self.key!r}] has spans that doc.ents does not. They are "
            f"{'read as entities' if kept else 'left out'}. Make the two agree.",
            InputWarning,
            stacklevel=1,
        )
        return kept


def _holds(outer: AnyRow | Entity, inner: AnyRow) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1] and outer[:2] != inner[:2]


def _nested(rows: Iterable[AnyRow]) -> set[AnyRow]:
    """The rows that lie inside another."""
    inside: set[AnyRow] = set()
    outer = None
    for row in sorted(rows, key=text_order):
        if outer and _holds(outer, row):
            inside.add(row)
        else:
            outer = row
    return inside
