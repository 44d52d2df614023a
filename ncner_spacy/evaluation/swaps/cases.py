"""The cases of the invariance test: each name of a label, put in each of its contexts."""

import hashlib
import json
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ...core.errors import InputError
from ...core.labels import LabelMap, synonym
from ...core.records import Entity, Record, labels_of
from ..references import Corpus, annotated_records

DEFAULT_SENTENCES = 200


@dataclass(frozen=True)
class Context:
    """A sentence, and the mention in it that names replace."""

    record: Record
    slot: Entity

    @property
    def before(self) -> str:
        return self.record.text[: self.slot.start]

    @property
    def after(self) -> str:
        return self.record.text[self.slot.end :]

    def excerpt(self, margin: int) -> str:
        """At most `margin` characters on each side of a blank for the name."""
        opening, closing = "…" * (len(self.before) > margin), "…" * (len(self.after) > margin)
        return f"{opening}{self.before[-margin:]}___{self.after[:margin]}{closing}"

    def target(self, name: str) -> Entity:
        """What the model must return when `name` fills the slot."""
        return self.slot._replace(end=self.slot.start + len(name))

    def fill(self, name: str) -> Record:
        """The sentence with `name` in the slot. Entities inside the old name go with it."""
        target = self.target(name)
        shift = target.end - self.slot.end
        spans = [target]
        for start, end, label in self.record.spans or ():
            if end <= self.slot.start:
                spans.append(Entity(start, end, label))
            elif start >= self.slot.end:
                spans.append(Entity(start + shift, end + shift, label))
            elif (
                start <= self.slot.start and end >= self.slot.end and (start, end) != self.slot[:2]
            ):
                spans.append(Entity(start, end + shift, label))
        text = self.before + name + self.after
        return replace(self.record, text=text, spans=tuple(sorted(spans)), tokens=None)


@dataclass(frozen=True, eq=False)
class Grid:
    """One label's cases: a row for each name, and a column for each context."""

    names: tuple[str, ...]
    contexts: tuple[Context, ...]
    #: (names, contexts): which cases are run. Without a cap, all are.
    chosen: np.ndarray

    def cells(self) -> Iterator[tuple[int, int]]:
        """(row, column), a context at a time, so that a batch holds texts of like length."""
        for column in range(len(self.contexts)):
            yield from ((int(row), column) for row in np.flatnonzero(self.chosen[:, column]))


@dataclass(frozen=True, eq=False)
class SwapCases:
    """The cases of one test. The same corpus, settings and seed always give the same ones."""

    grids: dict[str, Grid] = field(repr=False)
    sentences: int
    seed: int
    label_map: LabelMap | None

    def __len__(self) -> int:
        return sum(int(grid.chosen.sum()) for grid in self.grids.values())

    @property
    def possible(self) -> int:
        """How many cases there are without a cap."""
        return sum(grid.chosen.size for grid in self.grids.values())

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal cases, so that results from separate runs can be paired."""
        digest = hashlib.sha256()
        for label, grid in self.grids.items():
            contexts = [(context.before, context.after) for context in grid.contexts]
            digest.update(json.dumps([label, grid.names, contexts]).encode())
            digest.update(grid.chosen.tobytes())
        return digest.hexdigest()[:16]


def swap_cases(
    docs: Corpus,
    *,
    labels: Iterable[str] | None = None,
    sentences: int = DEFAULT_SENTENCES,
    seed: int = 0,
    names: Mapping[str, Iterable[str]] | None = None,
    max_cases: int | None = None,
    label_map: LabelMap | None = None,
) -> SwapCases:
    """Sample annotated sentences, and cross each label's names with its contexts.

    docs: Reference Docs or records.
    labels: The labels to test. By default those of `names`, or all in the sample.
    sentences, seed: How many sentences to sample, and the seed of every random choice.
    names: Each label's names, in place of the sample's own.
    max_cases: Keep a random choice of this many cases.
    label_map: Renames or drops labels. `labels` and `names` use the new ones.
    Returns the SwapCases that `invariance` takes.
    """
    if sentences < 1 or (max_cases is not None and max_cases < 1):
        raise InputError("--sentences and --max-cases must be at least 1.")
    records = annotated_records(docs, label_map)
    rng = random.Random(seed)
    drawn = rng.sample(range(len(records)), min(sentences, len(records)))
    sample = [records[index] for index in sorted(drawn)]
    wanted = sorted(set(labels or names or labels_of(sample)))
    _check_labels(wanted, records, sample)
    grids = {label: _grid(label, sample, names) for label in wanted}
    if max_cases is not None:
        _cap(list(grids.values()), max_cases, rng)
    return SwapCases(grids, len(sample), seed, label_map)


def _check_labels(wanted: list[str], records: Sequence[Record], sample: Sequence[Record]) -> None:
    known, path = labels_of(records), records[0].path
    if not known:
        raise InputError("the corpus has no entities, so there is nothing to swap.", path)
    for label in sorted(set(wanted) - known):
        guess = synonym(label, known)
        fix = f"Did you mean {guess}? " if guess else ""
        raise InputError(
            f"the corpus has no {label}.",
            path,
            remedy=f"{fix}Its labels are {', '.join(sorted(known))}. Choose among those with "
            "--labels, or rename them with --label-map.",
        )
    absent = sorted(set(wanted) - labels_of(sample))
    if absent or not wanted:
        missing = " or ".join(absent) or "an entity"
        raise InputError(
            f"none of the {len(sample):,} sampled sentences has {missing}.",
            path,
            remedy="Raise --sentences, or try another --seed.",
        )


def _grid(label: str, sample: Sequence[Record], given: Mapping[str, Iterable[str]] | None) -> Grid:
    contexts, mentions = [], []
    for record in sample:
        entities = [entity for entity in record.spans or () if entity.label == label]
        entities.sort(key=lambda entity: (entity.start, -entity.end))
        mentions += [record.text[start:end] for start, end, _ in entities]
        contexts += [Context(record, entity) for entity in entities[:1]]
    if given is not None:
        own = given.get(label, ())
        stripped = map(str.strip, [own] if isinstance(own, str) else own)
        if not (mentions := list(filter(None, stripped))):
            raise InputError(
                f"No name is given for {label}.", remedy="Add some, or leave out that label."
            )
    names = tuple(dict.fromkeys(mentions))
    return Grid(names, tuple(contexts), np.ones((len(names), len(contexts)), dtype=bool))


def _cap(grids: Sequence[Grid], limit: int, rng: random.Random) -> None:
    """Give every case the same chance, so that the failure rate keeps its expected value."""
    total = sum(grid.chosen.size for grid in grids)
    if limit >= total:
        return
    kept = np.array(rng.sample(range(total), limit))
    for grid in grids:
        grid.chosen[:] = False
        grid.chosen.flat[kept[(kept >= 0) & (kept < grid.chosen.size)]] = True
        kept -= grid.chosen.size
