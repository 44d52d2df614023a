import doctest

import numpy
import pytest

from ncner_spacy.asr import NameList
from ncner_spacy.asr.correction import latin, priors, results, spoken_text, syllables
from ncner_spacy.asr.correction.matches import align
from ncner_spacy.asr.correction.readings import NEVER, readings
from ncner_spacy.asr.correction.sound_index import GAP, PREFIX, Budget
from ncner_spacy.asr.correction.spoken_text import SpokenText, code_points
from ncner_spacy.asr.correction.syllables import FAR


def costs(name, heard):
    """By stretch of `heard`: what it costs as `name`."""
    index, text = NameList([name]).sounds, SpokenText.of([heard])
    starts = numpy.flatnonzero(text.codes)
    budget = Budget(numpy.full((len(starts), PREFIX + 2), 99), 0 * starts, numpy.array([False]))
    hits = index.search(text, starts, 0 * starts, budget)
    found = align(hits, index, text)
    spans = (text.locate(*span)[1:] for span in zip(found.start, found.end, strict=True))
    return {heard[slice(*span)]: cost for span, cost in zip(spans, found.cost, strict=True)}


def test_costs_rise_with_the_distance():
    cost = readings().cost(code_points("张张张张张一"), code_points("章沾脏昌李七")).tolist()
    assert cost == [0, 1.5, 2, 3.5, FAR, NEVER]


@pytest.mark.parametrize(("name", "own", "usual"), ["单善丹", "曾增层", "仇球愁", "解谢姐"])
def test_a_surname_has_its_own_reading(name, own, usual):
    assert costs(f"{name}小平", f"{own}小平")[f"{own}小平"] == 0
    assert costs(f"{name}小平", f"{usual}小平")[f"{usual}小平"] == 1


@pytest.mark.parametrize(
    ("name", "heard", "cost"),
    [
        ("张生林", "脏森您", 2 + 3.5 + 2),
        ("华西医院", "华医院", GAP),
        ("华西医院", "华西的医院", GAP),
        ("华西医院", "华东医院", FAR),
        ("中国石油化工集团", "中国石油化工团", GAP),
        ("中国石油化工集团", "中国油化工集团", GAP),
        ("中央8台", "中央八台", 0),
    ],
)
def test_the_index_finds_a_name_through_slips_and_gaps(name, heard, cost):
    assert costs(name, f"，{heard}，")[heard] == cost


@pytest.mark.parametrize(
    ("name", "heard"),
    [
        ("北京市", "北京"),
        ("王小明", "王小虎"),
        ("3号线", "13号线"),
        ("地铁一号线", "地铁十一号线"),
        ("A股", "B股"),
    ],
)
def test_another_name_is_no_mishearing(name, heard):
    assert costs(name, heard) == {}


@pytest.mark.parametrize("module", [latin, priors, results, spoken_text, syllables])
def test_the_examples_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed
