"""The settings `label_map`, `nested` by label, and `consistent`."""

from pathlib import Path

import pytest
import spacy

from ncner_spacy import InputError
from ncner_spacy.models.label_agreement import declared_labels
from ncner_spacy.pipeline.decoding import resolve_overlaps
from ncner_spacy.pipeline.repeated_names import _joined, _makes_room, with_other_mentions
from tests.small_models import CHINESE, examples_for

READY_MADE = Path(__file__).parents[2] / "assets/zh_ncner/zh_ncner/pipeline"


def ready_made(**settings):
    return spacy.load(READY_MADE, config={"components": {"ncner": settings}})


def test_labels_are_renamed_and_dropped_wherever_they_are_written(tmp_path):
    ready_made(label_map={"PER": "PERSON", "ORG": ""}).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    doc = nlp("孙磊在成都的华西医院工作。")
    assert [ent.label_ for ent in doc.ents] == ["PERSON", "LOC"]
    assert [span.label_ for span in doc.spans["ncner"]] == ["PERSON", "LOC"]
    assert [span["label"] for span in doc._.ncner] == ["PERSON", "LOC"]
    assert declared_labels(nlp, None) == {"PERSON", "LOC"}


def test_renaming_does_not_change_the_score_on_the_models_own_labels(load_tiny):
    plain, renamed = load_tiny(), load_tiny(label_map={"PER": "PERSON"})
    before, after = (nlp.evaluate(examples_for(nlp, CHINESE)) for nlp in (plain, renamed))
    assert after["ents_per_type"]["PERSON"] == before["ents_per_type"]["PER"]
    assert after["ents_f"] == before["ents_f"] > 0.5


@pytest.mark.parametrize("settings", [{"label_map": {"PERSON": "PER"}}, {"nested": ["PERSON"]}])
def test_a_label_that_the_model_lacks_is_refused(load_tiny, settings):
    with pytest.raises(InputError, match="PERSON"):
        load_tiny(**settings)("孙磊到了")


def test_only_the_listed_labels_hold_others():
    address, town, part = (0, 9, "ADDRESS", 0.7, 0), (0, 3, "GPE", 0.9, 0), (0, 2, "GPE", 0.6, 0)
    shorter, firm = (0, 7, "ADDRESS", 0.6, 0), (0, 12, "ORG", 0.5, 0)
    rows = [address, town, part, shorter, firm]
    assert resolve_overlaps(rows, nested=["ADDRESS"]) == [address, town]


@pytest.fixture(scope="module")
def consistent():
    return ready_made(consistent=True)


def people(doc):
    return [(ent.start_char, ent.text) for ent in doc.ents if ent.label_ == "PER"]


@pytest.mark.parametrize(
    ("name", "other", "is_name"),
    [
        ("成功", "成功曾口头承诺发放奖金。", True),
        ("成功", "双方经过多次协商，最终调解成功。", False),
        ("成功", "这次手术非常成功。", False),
        ("高峰", "据高峰介绍，货已经发了。", True),
        ("高峰", "请避开早晚高峰出行。", False),
        ("张明", "他的主张明显不能成立。", False),
    ],
)
def test_a_sure_name_gets_only_the_mentions_that_mean_it(consistent, name, other, is_name):
    first = f"原告{name}先生，男，汉族。"
    doc = consistent.make_doc(first + other)
    pipe = consistent.get_pipe("ncner")
    pipe.set_annotations([doc], [with_first(pipe, doc, (2, 2 + len(name), "PER", 0.99, 0.5))])
    assert ((len(first) + other.index(name), name) in people(doc)) == is_name


def with_first(pipe, doc, row):
    """The rows of a text in which the network found this one alone."""
    units, thresholds = pipe.units_of(doc), dict.fromkeys(pipe.labels, 0.5)
    passages, runner = list(pipe.cut(units, 0)), pipe.runner([doc])
    return with_other_mentions(
        [[row]], [units], passages, runner, thresholds=thresholds, holders=()
    )[0]


def test_mentions_are_found_in_every_window_of_a_long_sentence(consistent):
    doc = consistent.make_doc("单丹丹对此予以证实，" * 90)
    rows = with_first(consistent.get_pipe("ncner"), doc, (0, 3, "PER", 0.99, 0.5))
    assert [row[:3] for row in rows] == [(at, at + 3, "PER") for at in range(0, 900, 10)]
    assert all(0.5 <= row[3] <= 0.99 for row in rows)


def test_one_text_says_nothing_of_another(consistent):
    texts = [
        "法定代表人：成功，总经理。成功曾口头承诺。",
        "",
        "成功曾口头承诺。",
        "孙磊说，孙磊来了",
    ]
    assert [people(doc) for doc in consistent.pipe(texts)] == [people(consistent(t)) for t in texts]


@pytest.mark.parametrize(
    ("row", "gives_way"),
    [
        ((4, 7, "LOC", 0.6, 0.5), True),
        ((4, 7, "LOC", 0.9, 0.5), False),
        ((5, 7, "PER", 0.9, 0.5), True),
        ((5, 7, "PER", 1.0, None), False),
        ((4, 8, "PER", 0.6, 0.5), False),
        ((2, 9, "ORG", 0.6, 0.5), False),
        ((2, 9, "ADDRESS", 0.6, 0.5), True),
    ],
)
def test_what_a_further_mention_may_replace(row, gives_way):
    mention = (4, 7, "PER", 0.9, 0.5)
    assert _makes_room(row, 4, 7, "PER", ["ADDRESS"]) == gives_way
    if gives_way:
        assert _joined([row], [mention]) == [row] * (row[2] == "ADDRESS") + [mention]
