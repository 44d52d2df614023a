import random
from collections import Counter

import pytest
import torch

from ncner_spacy import InputError
from ncner_spacy.learning.augmentation import STRATEGIES, Augmenter
from ncner_spacy.learning.targets import make_targets, passage_targets
from ncner_spacy.network.batching import FinderRules, Group
from ncner_spacy.network.passages import Passage
from ncner_spacy.network.span_network import SpanNetwork, make_batch
from tests.small_models import CHINESE

PASSAGES = [Passage(record.text, 0, gold=record.spans) for record in CHINESE]
MENTIONS = {(p.units[start:end], label) for p in PASSAGES for start, end, label in p.gold}
LABELS = ["LOC", "ORG", "PER"]
# finder, name, context, combined, gate. "" is None, None is no loss, and "type" the entity's label.
TABLE = {
    "boundary_movement": (0, "", "", "", None),
    "mention_replacement": (1, "type", "type", "type", None),
    "random_replacement": (None, "", "type", None, 0),
    "mention_insertion": (None, "type", "", None, 1),
    "random_insertion": (None, "", "", None, None),
}


def edits(rates, count=60):
    random.seed(0)
    augment = Augmenter(rates)
    for passage in PASSAGES:
        augment.observe(passage)
    return [edited for _ in range(count) if (edited := augment(PASSAGES[0])).edit]


def named(passage):
    return Counter((passage.units[start:end], label) for start, end, label in passage.gold)


def losses_by_span(passage):
    """What reaches the loss for each span that the classifier sees."""
    sizes = dict.fromkeys(("input_width", "width", "finder_width", "embed_width", "lstm_width"), 4)
    network = SpanNetwork(labels=3, alphabet=4, context=True, **sizes)
    forced = passage_targets(passage)
    group, rules = Group([passage], len(passage.units)), FinderRules(25, "", 1000, 0)
    batch = make_batch(group, rules, torch.device("cpu"), [[span[:2] for span in forced]])
    scores = network(torch.zeros(1, group.padded, 4), batch)
    targets = make_targets(scores, [forced], LABELS)
    rows = {}
    for n, (first, last) in enumerate(zip(scores.first[0], scores.last[0], strict=True)):
        heads = (head[0, n] for head in (targets.name, targets.context, targets.combined))
        labels = [["", *LABELS][head.argmax()] if head.any() else None for head in heads]
        finder, gate = (
            None if t[0, n] < 0 else int(t[0, n]) for t in (targets.finder, targets.gate)
        )
        assert (int(first), int(last) + 1) not in rows
        rows[int(first), int(last) + 1] = (finder, *labels, gate)
    return rows


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_strategy_gives_the_targets_of_the_table(strategy):
    edited = edits({strategy: 1.0}, 20)
    assert len(edited) > 5
    for passage in edited:
        start, end = passage.edit[:2]
        label = passage.edit.name or passage.edit.context
        rows = losses_by_span(passage)
        assert rows.pop((start, end)) == tuple(label if x == "type" else x for x in TABLE[strategy])
        overlapping = [span for span in rows if span[0] < end and start < span[1]]
        assert bool(overlapping) == (TABLE[strategy][0] is not None)
        for low, high, gold in passage.gold:
            assert rows.pop((low, high)) == (1, gold, gold, gold, None)
        assert set(rows.values()) == {(0, "", "", "", None)}


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_other_entities_keep_their_text_and_label(strategy):
    for passage in edits({strategy: 1.0}):
        gone = named(PASSAGES[0]) - named(passage)
        assert named(passage) <= named(PASSAGES[0])
        assert [label for _, label in gone] == [passage.edit.context] * ("replace" in strategy)
        if strategy.startswith("mention"):
            assert (passage.units[slice(*passage.edit[:2])], passage.edit.name) in MENTIONS


def test_boundary_movement_moves_one_edge():
    for passage in edits({"boundary_movement": 1.0}):
        start, end = passage.edit[:2]
        assert any((start == low) != (end == high) for low, high, _ in passage.gold)


def test_rates_are_followed_and_the_seed_fixes_the_draw():
    rates = {"random_insertion": 0.1, "random_replacement": 0.3}
    gates = Counter(passage.edit.gate for passage in edits(rates, 2000))
    assert gates == {None: pytest.approx(200, rel=0.2), 0: pytest.approx(600, rel=0.1)}
    assert edits(rates) == edits(rates)


@pytest.mark.parametrize("rates", [{"swap": 0.1}, dict.fromkeys(STRATEGIES, 0.3)])
def test_bad_rates_are_refused(rates):
    with pytest.raises(InputError, match="augment"):
        Augmenter(rates)
