"""The results of scoring: one system's, and those of several side by side."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import combinations
from statistics import mode
from typing import Any, NamedTuple

import numpy as np

from ...core.rates import ratio
from ...core.resampling import Interval
from ..normalisation.normaliser import Normaliser
from . import significance
from .biasing import Biasing
from .confusions import Confusion, count_confusions
from .groups import GroupScore
from .outcome_counts import LabelCounts, count_labels
from .protocols import OUTSIDE
from .significance import Comparison
from .utterances import EntityResult, UtteranceScore, WordCounts, count_words
from .weights import WeightedRates

_CONFUSIONS_IN_JSON = 100


class DamagedEntity(NamedTuple):
    """A name that the recogniser got wrong at least once."""

    text: str
    label: str
    damaged: int
    total: int
    #: What was heard in its place and how often, commonest first. "" is nothing at all.
    heard: list[tuple[str, int]]


@dataclass(frozen=True)
class SystemScore:
    """One recogniser against the reference. Every rate comes from pooled counts."""

    name: str
    #: The ids of references with no hypothesis, which count as deleted.
    missing: list[str]
    #: The ids of hypotheses with no reference, which are not scored.
    extra: list[str]
    weighted: WeightedRates
    protocol: str
    seed: int
    utterances: Sequence[UtteranceScore] = field(repr=False)
    #: What became of the hotwords, or None where there are none.
    biasing: Biasing | None = None
    #: For each way of grouping, such as "accent", the figures of each group.
    groups: Mapping[str, Mapping[str, GroupScore]] = field(default_factory=dict)

    @cached_property
    def substitutions(self) -> int:
        return sum(self._counts.substitutions)

    @cached_property
    def deletions(self) -> int:
        return sum(self._counts.deletions)

    @cached_property
    def insertions(self) -> int:
        return sum(self._counts.insertions)

    @property
    def edits(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @cached_property
    def reference_units(self) -> int:
        return sum(self._counts.reference_units)

    @property
    def error_rate(self) -> float | None:
        return ratio(self.edits, self.reference_units)

    @cached_property
    def entities(self) -> list[EntityResult]:
        """Every reference entity, and every hypothesis entity that has no partner."""
        return [entity for utterance in self.utterances for entity in utterance.entities]

    @cached_property
    def labels(self) -> dict[str, LabelCounts]:
        """Counts for each label, and last for `O`, the words outside every entity."""
        outside = zip(*(utterance.outside for utterance in self.utterances), strict=True)
        matched, deleted, lost, inserted = map(sum, outside)
        words = LabelCounts(matched, deleted, 0, lost, inserted, intact=self._zero.intact)
        return {**count_labels(self.entities, self._zero), OUTSIDE: words}

    @cached_property
    def overall(self) -> LabelCounts:
        """The counts of all entity labels together."""
        return sum((c for label, c in self.labels.items() if label != OUTSIDE), self._zero)

    @cached_property
    def damaged(self) -> list[DamagedEntity]:
        """The names that were misheard, the most often damaged first."""
        groups = defaultdict(list)
        misheard = set()
        for utterance in self.utterances:
            for entity in utterance.entities:
                if entity.reference:
                    units = utterance.reference.units_of(entity.reference)
                    groups[units].append(entity)
                    if entity.edits and not entity.survived:
                        misheard.add(units)
        names = [_damage(group) for units, group in groups.items() if units in misheard]
        return sorted(names, key=lambda name: (-name.damaged, name.total, name.text))

    @cached_property
    def confusions(self) -> list[Confusion]:
        """Every distinct word error, the commonest first."""
        return count_confusions(self.utterances)

    @cached_property
    def intervals(self) -> dict[str, Interval | None]:
        """95% bootstrap intervals, or None where there is only one utterance to draw."""
        return significance.intervals(self._samples)

    def metric(self, name: str) -> float | None:
        """The value that `intervals[name]` is about."""
        return self.error_rate if name == "error_rate" else getattr(self.overall, name)

    def to_dict(self) -> dict[str, Any]:
        counts = ("edits", "substitutions", "deletions", "insertions", "reference_units")
        return {
            **{name: getattr(self, name) for name in ("name", "error_rate", *counts)},
            **self.weighted._asdict(),
            "missing": self.missing,
            "extra": self.extra,
            "entities": self.overall.to_dict(),
            "labels": {
                label: counts.outcomes() if label == OUTSIDE else counts.to_dict()
                for label, counts in self.labels.items()
            },
            "intervals": self.intervals,
            "damaged": [{**name._asdict(), "heard": dict(name.heard)} for name in self.damaged],
            "biasing": self.biasing.to_dict() if self.biasing else None,
            "groups": {
                by: {name: score.to_dict() for name, score in groups.items()}
                for by, groups in self.groups.items()
            },
            "confusions": [
                c.to_dict() for c in count_confusions(self.utterances, _CONFUSIONS_IN_JSON)
            ],
            "utterances": [utterance.to_dict() for utterance in self.utterances],
        }

    @property
    def _zero(self) -> LabelCounts:
        return LabelCounts(intact=0 if self.protocol == "words" else None)

    @cached_property
    def _counts(self) -> WordCounts:
        return count_words(self.utterances)

    @cached_property
    def _table(self) -> np.ndarray:
        return significance.tabulate(self.utterances, self._counts)

    @cached_property
    def _samples(self) -> np.ndarray:
        return significance.bootstrap(self._table, self.seed)


def _damage(group: Sequence[EntityResult]) -> DamagedEntity:
    if len(group) == 1:
        return DamagedEntity(group[0].said, group[0].label, 1, 1, [(group[0].heard, 1)])
    heard = Counter([entity.heard for entity in group if not entity.survived])
    text, label = mode([(entity.said, entity.label) for entity in group])
    return DamagedEntity(text, label, heard.total(), len(group), heard.most_common())


@dataclass(frozen=True)
class AsrResult:
    """Several recognisers against one reference, and the settings that they were scored with."""

    systems: list[SystemScore]
    #: The model on the reference text against the gold entities: NER's errors with perfect ASR.
    baseline: SystemScore | None
    protocol: str
    normaliser: Normaliser
    #: WER, CER or MER, by the kinds of word in the reference. By speaker, cpWER and so on.
    rate_name: str
    #: Where the reference's entities came from: `file`, `model` or `mixed`.
    reference_entities: str
    #: The pipeline that found entities, or None where the files gave them all.
    model: str | None
    #: How many keywords were listed, or None where the entities stood for them.
    keywords: int | None
    #: The share of the reference's speech in which speakers overlap, where that is known.
    overlap: float | None = None

    @property
    def transcripts(self) -> int:
        """How many references there are."""
        return len(self.systems[0]._table)

    @property
    def has_entities(self) -> bool:
        """Whether the reference or any hypothesis has an entity."""
        return any(system.entities for system in [*self.systems, *filter(None, [self.baseline])])

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """Each pair of systems on each metric, with a paired permutation test."""
        return [
            comparison
            for a, b in combinations(self.systems, 2)
            for comparison in significance.compare(
                (a.name, b.name), a._table, b._table, b._samples - a._samples, a.seed
            )
        ]

    def to_dict(self) -> dict[str, Any]:
        settings = ("protocol", "rate_name", "reference_entities", "model", "keywords", "overlap")
        return {
            "lang": self.normaliser.lang,
            "normalisation": self.normaliser.name,
            "normalisation_steps": self.normaliser.description,
            **{name: getattr(self, name) for name in settings},
            "utterances": self.transcripts,
            "systems": [system.to_dict() for system in self.systems],
            "baseline": self.baseline.to_dict() if self.baseline else None,
            "comparisons": [{**asdict(c), "better": c.better} for c in self.comparisons],
        }
