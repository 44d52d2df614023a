"""Pair a text's wrong entities with its missed ones, to say what kind of error each is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from typing import Literal, get_args

from ...core.records import Entity, Record
from ...models.predictions import Found

MistakeKind = Literal["missed", "spurious", "wrong_label", "wrong_boundary", "wrong_both"]
MISTAKE_KINDS: tuple[MistakeKind, ...] = get_args(MistakeKind)

#: Counts by (gold label, predicted label) of the same span. None stands for no entity.
Confusion = Counter[tuple[str | None, str | None]]


@dataclass(frozen=True)
class Mistake:
    """A gold entity, a predicted one, or one of each that overlap and do not agree."""

    record: Record = field(repr=False)
    gold: Entity | None
    predicted: Entity | None
    score: float | None = None

    @property
    def kind(self) -> MistakeKind:
        if self.predicted is None:
            return "missed"
        if self.gold is None:
            return "spurious"
        if self.gold[:2] == self.predicted[:2]:
            return "wrong_label"
        return "wrong_boundary" if self.gold.label == self.predicted.label else "wrong_both"

    @property
    def extent(self) -> tuple[int, int]:
        """The start and the end of the text that the mistake covers."""
        sides = [entity for entity in (self.gold, self.predicted) if entity]
        return min(entity.start for entity in sides), max(entity.end for entity in sides)


def find_mistakes(record: Record, found: Found) -> list[Mistake]:
    """Pair one to one: the same span first, then the same label, then the larger overlap."""
    gold = set(record.spans or ())
    missed, wrong = gold - found.keys(), found.keys() - gold
    mistakes = []
    for ours, theirs in sorted(_overlapping(missed, wrong), key=_closeness):
        if ours in missed and theirs in wrong:
            missed.remove(ours)
            wrong.remove(theirs)
            mistakes.append(Mistake(record, ours, theirs, found[theirs]))
    mistakes += [Mistake(record, entity, None) for entity in sorted(missed)]
    mistakes += [Mistake(record, None, entity, found[entity]) for entity in sorted(wrong)]
    return sorted(mistakes, key=lambda mistake: mistake.extent)


def confusion_of(correct: Iterable[str], mistakes: Iterable[Mistake]) -> Confusion:
    """A wrong boundary counts twice here: as a gold span missed, and as a spurious one."""
    confusion: Confusion = Counter((label, label) for label in correct)
    for mistake in mistakes:
        gold, predicted = (e.label if e else None for e in (mistake.gold, mistake.predicted))
        if mistake.kind in ("wrong_boundary", "wrong_both"):
            confusion.update([(gold, None), (None, predicted)])
        else:
            confusion[gold, predicted] += 1
    return confusion


def _overlapping(gold: Set[Entity], predicted: Set[Entity]) -> Iterator[tuple[Entity, Entity]]:
    covering = defaultdict(list)
    for entity in predicted:
        for position in range(entity.start, entity.end):
            covering[position].append(entity)
    for entity in gold:
        met = {other for at in range(entity.start, entity.end) for other in covering.get(at, ())}
        yield from ((entity, other) for other in met)


def _closeness(pair: tuple[Entity, Entity]) -> tuple[bool, bool, int, tuple[Entity, Entity]]:
    gold, predicted = pair
    overlap = min(gold.end, predicted.end) - max(gold.start, predicted.start)
    return gold[:2] != predicted[:2], gold.label != predicted.label, -overlap, pair
