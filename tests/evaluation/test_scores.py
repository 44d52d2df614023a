import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.scorer import get_ner_prf
from spacy.training import Example

from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import to_docs
from ncner_spacy.evaluation import MatchCounts, compare_f1, evaluate, set_threshold
from ncner_spacy.evaluation.scores.mistakes import confusion_of, find_mistakes

TEXTS = [
    "[孙磊|PER]在[成都|LOC]",
    "[王芳|PER]去了[华西医院|ORG]",
    "[长江|LOC]很长，高明的办法",
    "[北京大学|ORG]开学",
]
LEXICON = [
    ["孙磊", "PER", 0.95],
    ["成都", "LOC", 0.75],
    ["高明", "PER", 0.65],
    ["王芳", "PER", 0.25],
    ["孙磊在", "PER", 0.15],
]


@pytest.fixture(scope="module")
def faulty(ruler):
    return ruler(PER=["孙磊", "长江", "高明"], LOC=["成都", "北京"], ORG=["华西"])


def test_each_kind_of_error_is_counted_once(faulty, marked):
    result = evaluate(faulty, marked(*TEXTS))
    assert result.total == MatchCounts(correct=2, predicted=6, gold=6)
    assert result.labels["PER"] == MatchCounts(correct=1, predicted=3, gold=2)
    assert set(result.mistake_counts.values()) == {1}
    assert result.partial == MatchCounts(correct=3, predicted=6, gold=6)
    assert result.confusion["LOC", "PER"] == 1
    assert result.confusion["ORG", None] == 2
    assert result.macro_f1 == pytest.approx((0.4 + 0.5 + 0) / 3)
    assert result.curve == {} and result.calibration is None


def test_docs_score_as_in_spacy_and_are_left_alone(faulty, marked):
    docs = list(to_docs(marked(*TEXTS)))
    before = [doc.to_bytes() for doc in docs]
    result = evaluate(faulty, iter(docs))
    assert [doc.to_bytes() for doc in docs] == before
    theirs = get_ner_prf([Example(faulty(doc.text), doc) for doc in docs])
    assert result.f1 == pytest.approx(theirs["ents_f"])
    for label, scores in theirs["ents_per_type"].items():
        assert result.labels[label].precision == pytest.approx(scores["p"])


def test_nested_gold_entities_all_count(ruler):
    record = Record("北京大学", (Entity(0, 2, "ORG"), Entity(0, 4, "ORG")))
    assert evaluate(ruler(ORG=["北京大学"]), to_docs([record])).total == MatchCounts(1, 1, 2)


entities = st.sets(
    st.builds(
        lambda start, width, label: Entity(start, start + width, label),
        st.integers(0, 8),
        st.integers(1, 4),
        st.sampled_from("AB"),
    )
)


@given(entities, entities)
def test_mistakes_and_confusion_account_for_every_entity(gold, found):
    mistakes = find_mistakes(Record("x" * 12, tuple(gold)), dict.fromkeys(found))
    assert sorted(m.gold for m in mistakes if m.gold) == sorted(gold - found)
    assert sorted(m.predicted for m in mistakes if m.predicted) == sorted(found - gold)
    confusion = confusion_of([entity.label for entity in gold & found], mistakes)
    assert sum(n for (label, _), n in confusion.items() if label) == len(gold)
    assert sum(n for (_, label), n in confusion.items() if label) == len(found)


@pytest.mark.parametrize(
    ("threshold", "runs"), [(0.75, 1), (0.01, 1), ({"PER": 0.9, "LOC": 0.2}, 2)]
)
def test_headline_scores_are_those_of_the_own_threshold(scored, marked, threshold, runs):
    nlp, records = scored(LEXICON, threshold), marked(TEXTS[0], "[王芳|PER]很高明")
    result = evaluate(nlp, records)
    pipe = nlp.get_pipe("ncner")
    assert (pipe.threshold, pipe.calls) == (threshold, runs * len(records))
    assert result.total.predicted == sum(len(nlp(record.text).ents) for record in records)
    for point, counts in result.curve.items():
        set_threshold(nlp, point)
        assert counts.predicted == sum(len(nlp(record.text).ents) for record in records)
    assert result.curve[0.25] == MatchCounts(correct=3, predicted=4, gold=3)
    assert result.label_curves["PER"][0.7] == MatchCounts(correct=1, predicted=1, gold=2)


def test_threshold_is_restored_after_an_error(scored, marked):
    nlp = scored(LEXICON, 0.7)
    nlp.max_length = 3
    with pytest.raises(InputError, match="5 characters"):
        evaluate(nlp, marked(TEXTS[0]))
    assert nlp.get_pipe("ncner").threshold == 0.7


def test_a_component_with_another_key_is_not_lowered(scored, marked):
    result = evaluate(scored(LEXICON, spans_key="other"), marked("[王芳|PER]和[孙磊|PER]"))
    assert result.total == MatchCounts(1, 1, 2)


def test_calibration_weighs_bins_by_their_spans(scored, marked):
    lexicon = [["孙磊", "PER", 1.0], ["高明", "PER", 0.9], ["王芳", "PER", 0.25]]
    result = evaluate(scored(lexicon), marked("[孙磊|PER]很高明", "[王芳|PER]"))
    bins = [(bin.low, bin.count, bin.accuracy) for bin in result.calibration.bins]
    assert bins == [(0.2, 1, 1.0), (0.9, 2, 0.5)]
    assert result.calibration.ece == pytest.approx((0.75 + 2 * 0.45) / 3)


def test_a_threshold_by_label_leaves_the_other_labels_alone(scored):
    nlp = scored(LEXICON, 0.7)
    set_threshold(nlp, {"PER": 0.2})
    assert nlp.get_pipe("ncner").threshold == {"PER": 0.2, "LOC": 0.7}
    with pytest.raises(InputError, match="names PERSON, but the model's labels are LOC, PER"):
        set_threshold(nlp, {"PERSON": 0.2})


def test_recall_on_unseen_mentions(faulty, marked):
    result = evaluate(faulty, marked(*TEXTS), train=marked("[孙磊|PER]和[王芳|PER]在成都"))
    assert (result.seen.found, result.seen.gold) == (1, 2)
    assert (result.unseen.found, result.unseen.gold) == (1, 4)


def test_labels_that_do_not_meet_are_named_with_a_map_that_works(ruler, marked):
    nlp, records = ruler(PERSON=["孙磊"], GPE=["成都"], DATE=["在"]), marked(TEXTS[0])
    with pytest.warns(InputWarning, match="--label-map GPE=LOC,PERSON=PER,DATE=$"):
        assert evaluate(nlp, records).f1 == 0
    assert evaluate(nlp, records, label_map={"GPE": "LOC", "PERSON": "PER", "DATE": ""}).f1 == 1


def test_text_that_is_not_annotated_is_left_out_and_reported(ruler, marked):
    nlp, bare = ruler(PER=["孙磊"]), Record("孙磊", path="a.jsonl", line=2)
    with pytest.warns(InputWarning, match="a.jsonl, line 2: 1 of 2 texts are not annotated"):
        assert evaluate(nlp, [*marked("[孙磊|PER]"), bare]).f1 == 1
    with pytest.raises(InputError, match="no text is annotated"):
        evaluate(nlp, [bare])
    with pytest.raises(InputError, match="no texts"):
        evaluate(nlp, [])


def test_rates_are_undefined_without_entities(marked):
    result = evaluate(spacy.blank("zh"), marked("没有", ""))
    assert (result.precision, result.recall, result.f1, result.f1_interval) == (None,) * 4


def test_the_corpus_tokens_are_used_only_on_request(ruler):
    nlp = ruler("en", ORG=[[{"TEXT": "Coca-Cola"}]])
    record = Record("at Coca-Cola", (Entity(3, 12, "ORG"),), tokens=((0, 2), (3, 12)))
    assert evaluate(nlp, [record], keep_tokens=True).recall == 1
    assert evaluate(nlp, [record]).recall == 0


def test_the_interval_has_the_binomial_width_and_pairing_narrows_it(ruler, marked):
    records = marked(*["[孙磊|PER]"] * 300, *["[王芳|PER]"] * 90, *["[李娜|PER]"] * 10)
    weaker = evaluate(ruler(PER=["孙磊", "王", "李"]), records)
    stronger = evaluate(ruler(PER=["孙磊", "王", "李娜"]), records)
    half = 1.96 * (0.75 * 0.25 / 400) ** 0.5
    assert weaker.f1_interval == pytest.approx((0.75 - half, 0.75 + half), abs=0.005)
    difference = compare_f1(stronger, weaker)
    assert difference.value == pytest.approx(0.025)
    assert difference.significant and stronger.f1 < weaker.f1_interval.high
    assert not compare_f1(weaker, weaker).significant
    with pytest.raises(InputError, match="different texts"):
        compare_f1(weaker, evaluate(ruler(PER=["孙磊"]), records[:5]))
