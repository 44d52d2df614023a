import json
from pathlib import Path

import pytest

from ncner_spacy.asr import score_pairs
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import to_docs

LINES = (Path(__file__).parents[1] / "cases" / "asr.jsonl").read_text("utf-8").splitlines()
CASES = {case["id"]: case for case in map(json.loads, LINES)}


def pair_of(case):
    sides = case["reference"], case["hypothesis"]
    return [Record(side["text"], tuple(Entity(**s) for s in side["spans"])) for side in sides]


def nonzero(counts):
    return {name: count for name, count in counts.items() if count and name != "total"}


def outcomes(score):
    return {label: nonzero(c.outcomes()) for label, c in score.labels.items() if label != "O"}


@pytest.mark.parametrize("as_docs", [False, True])
@pytest.mark.parametrize("name", CASES)
def test_case(name, as_docs):
    case = CASES[name]
    pair = list(to_docs(pair_of(case), lang=case["lang"])) if as_docs else pair_of(case)
    score = score_pairs([pair], lang=case["lang"])
    assert {label: counts for label, counts in outcomes(score).items() if counts} == case["expect"]
    if "edits" in case:
        assert score.edits == case["edits"]


@pytest.mark.parametrize("name", [name for name in CASES if name.startswith("paper-")])
def test_paper_case_under_tags(name):
    score = score_pairs([pair_of(CASES[name])], protocol="tags")
    expected = {
        label: nonzero(counts | {"intact": 0}) for label, counts in CASES[name]["expect"].items()
    }
    assert {label: counts for label, counts in outcomes(score).items() if counts} == expected
    assert {counts.intact for counts in score.labels.values()} == {None}


def test_only_tags_pairs_entities_that_are_far_apart():
    pair = Record("孙磊说好", (Entity(0, 2, "PER"),)), Record("王说好", (Entity(0, 1, "PER"),))
    assert score_pairs([pair], protocol="tags").overall.matched == 1
    far = (
        Record("孙磊甲乙丙丁", (Entity(0, 2, "PER"),)),
        Record("子丑寅孙磊甲乙丙丁", (Entity(0, 3, "PER"),)),
    )
    assert score_pairs([far], protocol="tags").overall.matched == 1
    assert score_pairs([far], protocol="words").overall.matched == 0
