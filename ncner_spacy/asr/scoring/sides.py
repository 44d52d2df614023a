"""One side of a pair: a text, its normalised words, and its entities placed on those words."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ...core.records import Entity
from ..normalisation.words import Words
from ..transcripts.transcript import Choice


class Mention(NamedTuple):
    """An entity, with the words that it touches: `first` up to but not including `last`."""

    first: int
    last: int
    label: str
    start: int
    end: int


class Side(NamedTuple):
    text: str
    words: Words
    mentions: Sequence[Mention] = ()
    #: Entities that normalisation left with no words. They are not counted.
    wordless: Sequence[Entity] = ()
    #: The alternatives and optional words that its file gives.
    choices: Sequence[Choice] = ()

    def units_of(self, mention: Mention) -> tuple[str, ...]:
        return tuple(self.words.units[mention.first : mention.last])

    def covered(self) -> set[int]:
        """The indices of the words inside entities."""
        return {word for mention in self.mentions for word in range(mention.first, mention.last)}

    def with_words(self, words: Words) -> "Side":
        """The same text and entities, in another of the text's wordings."""
        entities = [Entity(mention.start, mention.end, mention.label) for mention in self.mentions]
        return make_side(self.text, words, [*entities, *self.wordless], self.choices)


def make_side(
    text: str, words: Words, entities: Sequence[Entity], choices: Sequence[Choice] = ()
) -> Side:
    """Place a text's entities on its words."""
    if not entities:
        return Side(text, words, (), (), choices)
    mentions, wordless = [], []
    for entity in sorted(set(entities)) if len(entities) > 1 else entities:
        start, end, label = entity
        first, last = bisect_right(words.ends, start), bisect_left(words.starts, end)
        if first < last:
            mentions.append(Mention(first, last, label, start, end))
        else:
            wordless.append(entity)
    return Side(text, words, mentions, wordless or (), choices)
