"""Exact-match scores by character offsets, under the keys that spaCy's own NER uses."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example

from ..core.extension import DEFAULT_KEY, gold_entities, predicted_entities


def score_entities(
    examples: Iterable[Example],
    *,
    spans_key: str = DEFAULT_KEY,
    unmarked: Collection[str] = (),
    **_: Any,
) -> dict[str, Any]:
    """`unmarked` are labels that the references leave out, and that are therefore not scored."""
    by_label: dict[str, PRFScore] = defaultdict(PRFScore)
    for example in examples:
        gold = gold_entities(example.reference, spans_key)
        if gold is None:
            continue
        ignored = example.reference.spans.get(f"{spans_key}_ignore", ())
        found = {
            entity
            for entity in predicted_entities(example.predicted, spans_key)
            if entity in gold
            or not any(s.start_char < entity.end and entity.start < s.end_char for s in ignored)
        }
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
