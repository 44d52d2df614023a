import pickle
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from ncner_spacy import InputError
from ncner_spacy.core.doc_entities import shown_entities
from ncner_spacy.models.thresholds import set_threshold
from ncner_spacy.rules.merging import RULE_LABELS, with_rules


def pipeline(**settings):
    config = {"nlp": {"tokenizer": {"@tokenizers": "ncner.CharTokenizer.v1"}}}
    nlp = spacy.blank("zh", config=config)
    nlp.add_pipe("ncner_rules", config=settings)
    nlp.add_pipe("ncner_sentences")
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def ents(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


def tagged(nlp, text, *names):
    doc = nlp.make_doc(text)
    doc._.ncner = [
        {"start": (at := text.index(name)), "end": at + len(name), "label": label, "score": 0.8}
        for name, label in names
    ]
    return nlp(doc)


@pytest.mark.parametrize(
    "sentences",
    [
        ["你好。", "吃了吗？！", "没有"],
        ["他说：“走吧。”", "“好！”她说。", "于是走了……就这样。"],
        ["\n标题\r\n\r\n", "涨了3.5%。", "见https://example.com/a?b=1。"],
        ["《你好！李焕英》上映了.", "好看!", "Really good.", "Mr. Sun agrees"],
        ["好"],
        [],
    ],
)
def test_sentences(nlp, sentences):
    text = "".join(part + " " * part.endswith("good.") for part in sentences)
    assert [sent.text for sent in nlp(text).sents] == sentences


def test_a_sentence_ends_in_no_entity_and_given_ones_stay(nlp):
    assert len(list(tagged(nlp, "雅虎！日本上市", ("雅虎！日本", "ORG")).sents)) == 1
    doc = Doc(nlp.vocab, words=list("好。走吧"), sent_starts=[True, False, False, True])
    assert [sent.start for sent in nlp(doc).sents] == [0, 3]


def test_an_address_is_the_entity_and_its_parts_stay_in_the_spans(nlp):
    doc = tagged(nlp, "杭州市文三路100号3栋", ("杭州市", "GPE"), ("文三路100号", "FAC"))
    assert ents(doc) == [(doc.text, "ADDRESS")]
    assert [span.label_ for span in doc.spans["ncner"]] == ["ADDRESS", "GPE", "FAC"]
    assert [span["score"] for span in doc._.ncner] == doc.spans["ncner"].attrs["scores"]
    assert len(shown_entities(doc)) == 3


def test_an_identifier_takes_its_characters_from_a_name(nlp):
    doc = tagged(nlp, "周全15900001111，京A12345", ("周全159", "PERSON"), ("京", "GPE"))
    assert ents(doc) == [("周全", "PERSON"), ("15900001111", "PHONE"), ("京A12345", "PLATE")]
    assert len(doc._.ncner) == 3


def test_entities_of_other_components_stay(nlp):
    doc = nlp.make_doc("13812345678，15900001111")
    doc.ents = [doc.char_span(0, 11, "ORDER")]
    assert ents(nlp(doc)) == [("13812345678", "ORDER"), ("15900001111", "PHONE")]


def test_a_second_run_changes_nothing(nlp):
    doc = tagged(nlp, "明天寄到杭州市文三路100号，13812345678", ("杭州市", "GPE"))
    first = ents(doc), doc._.ncner
    assert (ents(nlp(doc)), doc._.ncner) == first


def test_labels_are_chosen_renamed_and_dropped():
    nlp = pipeline(labels=["PHONE", "EMAIL"], label_map={"PHONE": "电话", "EMAIL": ""})
    assert ents(nlp("13812345678 a@example.com 京A12345")) == [("13812345678", "电话")]


def test_the_threshold_lets_doubtful_spans_in():
    nlp, text = pipeline(labels=["BANK_CARD"]), "6222020200112233447"
    assert not nlp(text).ents
    set_threshold(nlp, {"BANK_CARD": 0.3})
    assert ents(nlp(text)) == ents(pickle.loads(pickle.dumps(nlp))(text)) == [(text, "BANK_CARD")]


@pytest.mark.parametrize(
    ("alignment", "expected"),
    [("expand", ["打13812345678"]), ("split", ["13812345678"]), ("strict", [])],
)
def test_alignment_with_words(alignment, expected):
    nlp = pipeline(alignment=alignment)
    doc = nlp(Doc(nlp.vocab, words=["请", "打13812345678"], spaces=[False, False]))
    assert [ent.text for ent in doc.ents] == expected
    assert [span["text"] for span in doc._.ncner] == ["13812345678"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"labels": ["FAX"]}, "No rule finds FAX"),
        ({"threshold": {"PER": 0.2}}, "threshold names PER"),
        ({"label_map": {"TEL": "PHONE"}}, "label_map names TEL"),
        ({"alignment": "wide"}, "expand, strict, split"),
    ],
)
def test_a_wrong_setting_is_named(settings, message):
    with pytest.raises(InputError, match=message):
        pipeline(**settings)


PIECES = ["13812345678", "20", "杭州", "京A", "a.com", *"1一两年月点半号路栋村组元%第@-.，😀𠮷"]


@given(st.lists(st.sampled_from([*PIECES, " ", "\n"]), max_size=30).map("".join))
def test_rows_lie_in_the_text_and_do_not_overlap(text):
    _, found = with_rules(text, [], dict.fromkeys(RULE_LABELS, 0.0))
    edges = [edge for row in sorted(found) for edge in row[:2]]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    assert all(text[a:b] and text[a:b] == text[a:b].strip() for a, b, *_ in found)


def test_the_components_import_nothing_that_needs_pytorch():
    code = (
        "import sys, ncner_spacy.pipeline.rule_components\n"
        "ours = [m for name, m in sys.modules.items() if name.startswith('ncner_spacy')]\n"
        "sys.exit(any(hasattr(m, 'torch') or hasattr(m, 'nn') for m in ours))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
