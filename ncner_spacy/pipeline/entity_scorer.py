"""Exact-match scores by character offsets, under the keys that spaCy's own NER uses."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example

from ..core.doc_entities import gold_entities, shown_rows, unknown_ranges
from ..core.extension import DEFAULT_KEY, has_rows, read_rows
from ..core.labels import LabelMap, apply_label_map, map_label
from ..core.records import Entity, judged


def score_entities(
    examples: Iterable[Example],
    *,
    spans_key: str = DEFAULT_KEY,
    unmarked: Collection[str] = (),
    label_map: LabelMap | None = None,
    **_: Any,
) -> dict[str, Any]:
    """`unmarked` are labels that the references leave out, and that are therefore not scored."""
    by_label: dict[str, PRFScore] = defaultdict(PRFScore)
    unmarked = [map_label(label, label_map) for label in unmarked]
    for example in examples:
        gold = gold_entities(example.reference, spans_key)
        if gold is None:
            continue
        gold = apply_label_map(gold, label_map)
        # A component is scored on its own work, whatever else the pipeline adds.
        read = read_rows if has_rows(example.predicted, spans_key) else shown_rows
        predicted = [Entity(*row[:3]) for row in read(example.predicted, spans_key)]
        found = judged(predicted, gold, unknown_ranges(example.reference, gold, spans_key))
        for label in {entity.label for entity in (*gold, *found)}.difference(unmarked):
            by_label[label].score_set(
                {entity for entity in found if entity.label == label},
                {entity for entity in gold if entity.label == label},
            )
    total = sum(by_label.values(), PRFScore())
    if not by_label:
        return dict.fromkeys(("ents_p", "ents_r", "ents_f", "ents_per_type"))
    return {
        "ents_p": total.precision,
        "ents_r": total.recall,
        "ents_f": total.fscore,
        "ents_per_type": {label: by_label[label].to_dict() for label in sorted(by_label)},
    }
