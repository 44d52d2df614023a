import math

import pytest
import spacy

from ncner_spacy.asr import Tagger, Transcript, score_asr, score_pairs
from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import parse_brackets


def marked(text, key=None):
    return Record(*parse_brackets(text), key)


def score(*pairs, **options):
    return score_pairs([tuple(map(marked, pair)) for pair in pairs], **options)


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("zh")
    names = {"孙磊": "PER", "孙蕾": "PER", "成都": "LOC"}
    patterns = [{"label": label, "pattern": name} for name, label in names.items()]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    return nlp


def test_each_miss_has_its_cause_and_what_was_heard():
    result = score(
        ("请[孙磊]签字", "请[孙蕾]签字"),
        ("请[孙磊]签字", "请松了签字"),
        ("请[孙磊]签字", "请孙磊签字"),
        ("请[孙磊]签字", "请[孙磊签]字"),
        ("请[孙磊]签字", "请[孙磊]签字"),
        ("请[孙磊]签字", "请签字"),
    )
    assert [(e.outcome, e.cause, e.heard) for e in result.entities] == [
        ("matched", "homophone", "孙蕾"),
        ("lost", "misheard", "松了"),
        ("lost", "model", "孙磊"),
        ("matched", "model", "孙磊"),
        ("matched", None, "孙磊"),
        ("deleted", "misheard", ""),
    ]
    assert result.damaged == [("孙磊", "PER", 3, 6, [("孙蕾", 1), ("松了", 1), ("", 1)])]


def test_extra_words_beside_a_misheard_name_are_part_of_what_was_heard():
    [entity] = score(("in (Cleveland) today", "in clean land today")).entities
    assert entity.heard == "clean land"


def test_rates():
    result = score(("[孙磊]在(成都)的<华西医院>", "[孙蕾]在<成都>的华西大医院[王芳]"))
    overall = result.overall
    assert (result.edits, result.reference_units) == (4, 10)
    assert (overall.precision, overall.recall, overall.f1) == pytest.approx((1 / 3,) * 3)
    assert overall.slot_error_rate == 3 / 3
    rates = {label: counts.error_rate for label, counts in result.labels.items()}
    assert rates == {"LOC": 0, "ORG": 1 / 4, "PER": 1 / 2, "O": None}


def test_undefined_rates_are_none():
    result = score(("", "谢谢")).to_dict()
    assert result["edits"] == 2
    assert {result[rate] for rate in ("error_rate", "wwer", "ker", "wker")} == {None}
    assert result["entities"]["f1"] is None


def test_weighted_rates_by_hand():
    result = score(("a a b", "a a x"), ("a c", "a c b"), keywords=["B", "c"], lang="en")
    common, rare = math.log(3 / 2.5), math.log(3 / 1.5)
    whole = 2 * (1 + math.log(2)) * common + common + 2 * rare
    assert result.weighted == pytest.approx((2 * rare / whole, 2 / 2, 2 * rare / (2 * rare)))


def test_a_keyword_counts_only_where_the_whole_phrase_is():
    assert score(("成都很成功", "成都很城功"), keywords=["成都"]).weighted.ker == 0
    assert score(("成都很成功", "城都很成功"), keywords=["成都"]).weighted.ker == 1 / 2
    assert score(("(成都)很成功", "城都很城功")).weighted.ker == 1 / 2


def test_pairing_prefers_the_same_label_to_the_larger_overlap():
    result = score(("<华西医院>", "(华西医)<院>"))
    assert [(e.outcome, e.label) for e in result.entities] == [
        ("matched", "ORG"),
        ("inserted", "LOC"),
    ]


def test_an_entity_with_no_words_is_reported_and_not_counted():
    with pytest.warns(InputWarning, match="no words once normalised, not counted: '。' in 1"):
        assert score(("好[。]", "好")).overall.total == 0


def test_label_map_applies_to_both_sides():
    result = score(("[孙磊]在(成都)", "[孙磊]在<成都>"), label_map={"ORG": "LOC", "PER": ""})
    assert list(result.labels) == ["LOC", "O"]
    assert result.overall.intact == 1


def test_gold_entities_and_a_model_give_a_baseline(nlp):
    references = [marked("[孙磊]和[王芳]在(成都)", "a")]
    systems = {"x": [Record("孙 磊 和 王芳 在 城都", id="a")]}
    result = score_asr(references, systems, nlp=nlp)
    assert [e.cause for e in result.systems[0].entities] == [None, "model", "homophone"]
    assert result.systems[0].entities[0].heard == "孙 磊"
    assert (result.baseline.edits, result.baseline.overall.recall) == (0, 2 / 3)

    paper = score_asr(references, systems, nlp=nlp, reference_entities="model")
    assert (paper.baseline, paper.systems[0].overall.total) == (None, 2)


def test_docs_pair_in_order_and_stay_as_they_were(nlp):
    reference, hypothesis = nlp("孙磊在成都"), nlp.make_doc("孙蕾在成都")
    result = score_asr([reference], {"x": [hypothesis]}, nlp=nlp)
    assert (result.systems[0].overall.matched, result.systems[0].overall.intact) == (2, 1)
    assert not hypothesis.ents


def test_a_recording_is_tagged_in_passages_at_its_own_offsets(nlp):
    text = "  " + "孙 磊在成都。\n" * 2000
    [entities] = Tagger(nlp).entities([text])
    assert [text[e.start : e.end] for e in entities] == ["孙 磊", "成都"] * 2000


def test_channels_pair_apart_and_in_any_order():
    def call(channel, text):
        return Transcript(text, (), "call", channel=channel)

    both = [call("A", "你好"), call("B", "再见")]
    assert score_asr(both, {"x": both[::-1]}).systems[0].edits == 0
    assert score_asr([call(None, "你好")], {"x": both[:1]}).systems[0].edits == 0
    with pytest.warns(InputWarning, match="call:B"):
        assert score_asr(both, {"x": both[:1]}).systems[0].missing == ["call:B"]
    with pytest.raises(InputError, match="the reference has 'call:A', and x has 'call:B'"):
        score_asr(both[:1], {"x": both[1:]})


def compare_systems(errors_of_a, errors_of_b, size):
    def system(errors):
        return [marked("[孙蕾]到了" if i < errors else "[孙磊]到了", str(i)) for i in range(size)]

    result = score_asr(system(0), {"a": system(errors_of_a), "b": system(errors_of_b)})
    return result, result.comparisons[0]


def test_a_large_gap_is_significant_and_a_small_one_is_not():
    result, test = compare_systems(40, 10, 100)
    assert (test.better, test.difference) == ("b", pytest.approx(-30 / 400))
    # 40 of 100 is binomial: 0.4 ± 1.96 × 0.049, over four characters.
    assert result.systems[0].intervals["error_rate"] == pytest.approx((0.076, 0.124), abs=0.004)
    _, test = compare_systems(10, 13, 100)
    assert (test.better, test.p_value) == (None, pytest.approx(2 / 2**3, abs=0.02))


def test_one_utterance_proves_nothing():
    result, test = compare_systems(0, 1, 1)
    assert (test.better, test.interval, result.systems[0].intervals["f1"]) == (None, None, None)


@pytest.mark.parametrize(
    "references, hypotheses, options, message",
    [
        ([], [], {}, "no transcripts"),
        (["好"], ["好"], {}, "Pass nlp="),
        ("好", ["好"], {}, "Put it in a list"),
        (["好", "好"], ["好"], {}, "no ids to pair them by"),
        ([marked("好", "a"), marked("好")], [], {}, "has no id"),
        ([marked("好", "a"), marked("好", "a")], [], {}, "'a' is given twice"),
        ([Record("好", (Entity(0, 5, "PER"),))], [marked("好")], {}, "does not fit"),
        ([Record("好", (Entity(0, 1, "O"),))], [marked("好")], {}, "--label-map O="),
        (["好"], ["好"], {"protocol": "word"}, "words or tags"),
    ],
)
def test_bad_input_names_its_cause(references, hypotheses, options, message):
    with pytest.raises(InputError, match=message):
        score_asr(references, {"x": hypotheses}, **options)
