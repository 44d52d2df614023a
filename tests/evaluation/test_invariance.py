import json

import numpy as np
import pytest

from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import to_docs
from ncner_spacy.evaluation import FailureCounts, compare_invariance, invariance, swap_cases
from ncner_spacy.evaluation.swaps.cases import Context
from ncner_spacy.evaluation.swaps.outcomes import Outcome, failure_interval

TEXTS = [
    "[孙磊|PER]到了[成都|LOC]",
    "请[王芳|PER]和[欧阳明|PER]来",
    "[孙磊|PER]走了",
    "我是[𠮷田|PER]",
    "没有名字",
]
CROWD = [f"第{n}位是[{chr(0x5F20 + n)}伟|PER]" for n in range(40)]


def test_a_ruler_fails_exactly_the_share_of_names_that_it_lacks(ruler, marked):
    cases = swap_cases(to_docs(marked(*TEXTS)), labels=["PER"])
    assert cases.grids["PER"].names == ("孙磊", "王芳", "欧阳明", "𠮷田")
    result = invariance(ruler(PER=["孙磊", "欧阳明", "𠮷田"]), cases)
    assert result.total == FailureCounts(passed=12, missed=4)
    assert result.failure_rate == 0.25
    assert [(w.text, w.counts.failure_rate) for w in result.worst_names()] == [("王芳", 1)]


def test_failures_split_by_kind_label_and_novelty(ruler, marked):
    nlp = ruler(PER=["孙磊", "欧阳"], LOC=["成都", "王芳"])
    result = invariance(nlp, swap_cases(marked(*TEXTS)), train=marked("[孙磊|PER]和[王芳|PER]"))
    assert result.labels == {"LOC": FailureCounts(passed=1), "PER": FailureCounts(4, 4, 4, 4)}
    assert result.failure_rate == 12 / 17
    assert result.seen == FailureCounts(passed=4, wrong_label=4)
    assert result.unseen == FailureCounts(passed=1, wrong_boundary=4, missed=4)


def test_a_context_that_breaks_every_name_is_the_worst(ruler, marked):
    names = ["孙磊", "王芳", "欧阳明", "𠮷田"]
    nlp = ruler(PER=[*names, *(name + "走" for name in names)])
    result = invariance(nlp, swap_cases(marked(*TEXTS), labels=["PER"]))
    assert [(w.text, w.counts.wrong_boundary) for w in result.worst_contexts()] == [("___走了", 4)]


def test_english_keeps_its_spacing_and_failed_cases_keep_all_entities(ruler, marked):
    records = marked("Ask  [Al|PER], in [Rome|LOC].", "[Mary Ann|PER]'s here")
    result = invariance(ruler("en", PER=["Al"]), swap_cases(records, labels=["PER"]))
    failed = [(record.text, record.spans) for record in result.failed_cases()]
    expected = marked("Ask  [Mary Ann|PER], in [Rome|LOC].", "[Mary Ann|PER]'s here")
    assert failed == [(record.text, record.spans) for record in expected]


def test_an_outer_entity_stretches_and_an_inner_one_goes():
    inner, outer = Entity(0, 2, "LOC"), Entity(0, 4, "ORG")
    record = Record("北京大学", (inner, outer))
    stretched = Context(record, inner).fill("哈尔滨")
    assert stretched.spans == (Entity(0, 3, "LOC"), Entity(0, 5, "ORG"))
    assert Context(record, outer).fill("华为").spans == (Entity(0, 2, "ORG"),)


def test_the_seed_fixes_the_sample_and_the_cap(ruler, marked):
    def draw(seed):
        return swap_cases(marked(*CROWD), sentences=20, max_cases=50, seed=seed)

    assert draw(1).fingerprint == draw(1).fingerprint != draw(2).fingerprint
    assert (len(draw(1)), draw(1).possible) == (50, 400)
    assert invariance(ruler(PER=["无"]), draw(1)).total == FailureCounts(missed=50)


def test_the_cap_is_shared_between_labels(marked):
    assert [len(swap_cases(marked(*TEXTS), max_cases=n)) for n in (1, 16, 99)] == [1, 16, 17]


def test_own_names_replace_those_of_the_corpus(ruler, marked):
    cases = swap_cases(marked(*TEXTS), names={"PER": ["李娜", " 赵云", "李娜"]})
    assert invariance(ruler(PER=["李娜"]), cases).labels == {"PER": FailureCounts(4, missed=4)}


def test_the_interval_resamples_names_and_contexts_not_cases():
    grid = np.full((50, 200), Outcome.PASSED, dtype=np.uint8)
    grid[:25] = Outcome.MISSED
    half = 1.96 * (0.25 / 50) ** 0.5  # Single cases would give a fourteenth of this.
    for outcomes in (grid, grid.T):
        assert failure_interval([outcomes]) == pytest.approx((0.5 - half, 0.5 + half), abs=0.02)


def test_a_paired_difference_is_the_same_from_saved_json(ruler, marked):
    names = swap_cases(marked(*CROWD)).grids["PER"].names
    first, second = (invariance(ruler(PER=names[:n]), swap_cases(marked(*CROWD))) for n in (20, 26))
    difference = compare_invariance(first, second)
    assert difference.value == pytest.approx(6 / 40)
    assert difference.significant and first.interval.low < second.interval.high
    assert compare_invariance(json.loads(json.dumps(first.to_dict())), second) == difference
    other = invariance(ruler(PER=names), swap_cases(marked(*CROWD), sentences=3))
    with pytest.raises(InputError, match="different cases"):
        compare_invariance(first, other)


def test_labels_are_mapped_on_both_sides(ruler, marked):
    nlp, records = ruler(PERSON=["孙磊"]), marked("[孙磊|NAME]到了")
    with pytest.warns(InputWarning, match="--label-map PERSON=NAME"):
        assert invariance(nlp, swap_cases(records)).total == FailureCounts(wrong_label=1)
    cases = swap_cases(records, labels=["PER"], label_map={"PERSON": "PER", "NAME": "PER"})
    assert invariance(nlp, cases).failure_rate == 0


@pytest.mark.parametrize(
    ("texts", "settings", "message"),
    [
        (["[孙磊|NAME]"], {"labels": ["PER"]}, "no PER. Did you mean NAME?"),
        (["没有"], {}, "no entities"),
        (["[孙磊|PER]", *["没有"] * 99], {"sentences": 1}, "Raise --sentences"),
        (TEXTS, {"labels": ["LOC"], "names": {"PER": ["李娜"]}}, "No name is given for LOC"),
        (TEXTS, {"max_cases": 0}, "at least 1"),
    ],
)
def test_a_test_with_no_cases_is_refused(marked, texts, settings, message):
    with pytest.raises(InputError, match=message):
        swap_cases(marked(*texts), **settings)
