"""Measure the gate where only the name is right, and where only the context is."""

import random
from collections.abc import Sequence
from statistics import fmean

from spacy.language import Language

from ncner_spacy import explain
from ncner_spacy.core.records import Record
from ncner_spacy.learning.augmentation import Augmenter
from ncner_spacy.network.passages import Passage


def gate_weights(nlp: Language, test: Sequence[Record], sentences: int = 100) -> dict[str, float]:
    """The mean name weight of each kind of edit. Names and characters come from the test split."""
    random.seed(0)
    passages = [Passage(record.text, gold=record.spans) for record in test if record.spans]
    augmenter = Augmenter({})
    for passage in passages:
        augmenter.observe(passage)
    sample = random.sample(passages, min(sentences, len(passages)))
    means = {}
    for strategy in ("mention_insertion", "random_replacement"):
        edited = filter(None, map(getattr(augmenter, strategy), sample))
        spans = (explain(nlp, p.units, ask=[p.edit[:2]], rejected=0).asked[0] for p in edited)
        means[strategy] = fmean(s.name_weight for s in spans if s.name_weight is not None)
    return means
