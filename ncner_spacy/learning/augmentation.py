"""The five strategies that teach the name head, the context head and the gate apart."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace

from ..core.errors import InputError
from ..core.records import Entity
from ..network.passages import Passage, Target, Units

STRATEGIES = (
    "boundary_movement",
    "mention_replacement",
    "random_replacement",
    "mention_insertion",
    "random_insertion",
)
_KEPT_PASSAGES = 20_000


class Augmenter:
    """Edits a passage in at most one place.

    Mentions and random units come from the passages that it has been shown, so from the training
    split alone. It draws from `random`, which spaCy seeds from the config.
    """

    def __init__(self, rates: Mapping[str, float]) -> None:
        unknown = sorted(set(rates) - set(STRATEGIES))
        if unknown:
            raise InputError(
                f"augment has no strategy {unknown[0]}.", remedy=f"Use {', '.join(STRATEGIES)}."
            )
        if min(rates.values(), default=0) < 0 or sum(rates.values()) > 1 + 1e-9:
            raise InputError(f"The augment rates are shares that sum to at most 1, not {rates}.")
        self.rates = dict(rates)
        self._mentions: dict[str, list[Units]] = {}
        self._known: set[tuple[Units, str]] = set()
        self._texts: list[Units] = []

    def observe(self, passage: Passage) -> None:
        for start, end, label in passage.gold:
            mention = passage.units[start:end]
            if (mention, label) not in self._known:
                self._known.add((mention, label))
                self._mentions.setdefault(label, []).append(mention)
        if len(self._texts) < _KEPT_PASSAGES:
            self._texts.append(passage.units)

    def __call__(self, passage: Passage, *, keep_text: bool = False) -> Passage:
        """`keep_text` leaves only boundary movement, for an encoder that others share."""
        draw = random.random()
        for strategy in STRATEGIES[:1] if keep_text else STRATEGIES:
            draw -= self.rates.get(strategy, 0.0)
            if draw < 0:
                edit: Callable[[Passage], Passage | None] = getattr(self, strategy)
                return edit(passage) or passage
        return passage

    def boundary_movement(self, passage: Passage) -> Passage | None:
        if not passage.gold:
            return None
        start, end, _ = random.choice(passage.gold)
        moved = [(start + by, end) for by in (-2, -1, 1, 2)]
        moved += [(start, end + by) for by in (-2, -1, 1, 2)]
        taken = {span[:2] for span in passage.gold}
        options = [
            (low, high)
            for low, high in moved
            if 0 <= low < high <= len(passage.units)
            and (low, high) not in taken
            and not any(low < other[1] and other[0] < high for other in passage.ignored)
        ]
        if not options:
            return None
        return replace(passage, edit=Target(*random.choice(options), False, "", "", ""))

    def mention_replacement(self, passage: Passage) -> Passage | None:
        span = _lone_entity(passage)
        if span is None:
            return None
        mention = random.choice(self._mentions[span.label])
        if mention == passage.units[span.start : span.end]:
            return None
        label = span.label
        return _splice(passage, Target(span.start, span.end, True, label, label, label), mention)

    def random_replacement(self, passage: Passage) -> Passage | None:
        span = _lone_entity(passage)
        if span is None:
            return None
        target = Target(span.start, span.end, None, "", span.label, None, gate=0)
        return _splice(passage, target, self._random_units(span.end - span.start))

    def mention_insertion(self, passage: Passage) -> Passage | None:
        if not self._mentions:
            return None
        label = random.choice(list(self._mentions))
        mention = random.choice(self._mentions[label])
        if any(passage.units[start:end] == mention for start, end, _ in passage.gold):
            return None
        place = _free_place(passage)
        return _splice(passage, Target(place, place, None, label, "", None, gate=1), mention)

    def random_insertion(self, passage: Passage) -> Passage | None:
        place = _free_place(passage)
        units = self._random_units(random.randint(2, 6))
        return _splice(passage, Target(place, place, None, "", "", None), units)

    def _random_units(self, count: int) -> Units:
        units = self._texts[0][:0]
        for text in random.choices(self._texts, k=count):
            place = random.randrange(len(text))
            units += text[place : place + 1]
        return units


def _lone_entity(passage: Passage) -> Entity | None:
    """A gold span that nothing overlaps, so that swapping it falsifies no other label."""
    ranges = [*(span[:2] for span in passage.gold), *passage.ignored]
    lone = [
        span
        for span in passage.gold
        if sum(low < span.end and span.start < high for low, high in ranges) == 1
    ]
    return random.choice(lone) if lone else None


def _free_place(passage: Passage) -> int:
    ranges = [*(span[:2] for span in passage.gold), *passage.ignored]
    inside = {place for low, high in ranges for place in range(low + 1, high)}
    return random.choice([p for p in range(len(passage.units) + 1) if p not in inside])


def _splice(passage: Passage, target: Target, units: Units) -> Passage:
    """Put `units` where `target` stands, and move what follows."""
    start, end = target.start, target.end
    shift = len(units) - (end - start)

    def move(low: int, high: int) -> tuple[int, int]:
        return (low + shift, high + shift) if low >= end else (low, high)

    edit = target._replace(end=end + shift)
    kept = [span for span in passage.gold if span[:2] != (start, end)]
    ignored = [move(*span) for span in passage.ignored]
    if edit.finder is None:
        ignored.append((edit.start, edit.end))
    return Passage(
        passage.units[:start] + units + passage.units[end:],
        gold=tuple(Entity(*move(low, high), label) for low, high, label in kept),
        ignored=tuple(ignored),
        edit=edit,
    )
