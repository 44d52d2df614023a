"""What the user sees in a Doc is what is read from it."""

import json
import warnings
from dataclasses import fields

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from ncner_spacy import Entity, InputError, InputWarning, Record, train
from ncner_spacy.asr import score_pairs
from ncner_spacy.corpus import read_corpus, to_docs, to_record
from ncner_spacy.evaluation import evaluate
from ncner_spacy.pipeline.annotations import annotate
from ncner_spacy.pipeline.doc_units import read_example
from ncner_spacy.pipeline.entity_scorer import score_entities
from ncner_spacy.pipeline.settings import Settings
from tests.release.surface import SAVED
from tests.small_models import CHINESE

pytestmark = pytest.mark.filterwarnings(r"ignore:\[W102\]", "error::ncner_spacy.InputWarning")

TEXT = "孙磊到了成都大学。"
WORDS = ["孙磊到", "了", "成都", "大学", "。"]
PER, LOC, ORG = (0, 2, "PER"), (4, 6, "LOC"), (4, 8, "ORG")
VOCAB = spacy.blank("zh").vocab


def tagged(entities=(PER, ORG), words=TEXT, alignment="expand"):
    doc = Doc(VOCAB, words=list(words), spaces=[False] * len(words))
    given = spacy.Language.get_factory_meta("ncner").default_config
    given = {**given, "alignment": alignment, "nested": True}
    settings = Settings(**{field.name: given[field.name] for field in fields(Settings)})
    annotate(doc, [(*entity, 0.9, 0.5) for entity in entities], settings)
    return doc


def through_docbin(doc, user_data):
    data = DocBin(docs=[doc], store_user_data=user_data).to_bytes()
    return next(DocBin(store_user_data=user_data).from_bytes(data).get_docs(VOCAB))


def correct(doc, entities):
    doc.ents = [doc.char_span(*entity) for entity in entities]
    return doc


def own(doc):
    return [(span["text"], span["label"], span["score"]) for span in doc._.ncner]


MAKERS = {
    "tagged": tagged,
    "converted": lambda spans: next(to_docs([Record(TEXT, tuple(Entity(*s) for s in spans))])),
    "saved": lambda spans: through_docbin(tagged(spans), True),
    "saved bare": lambda spans: through_docbin(tagged(spans), False),
    "joined": lambda spans: Doc.from_docs([tagged(spans), tagged((), "好")]),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
@pytest.mark.parametrize(
    ("before", "ents", "after"),
    [
        ([PER, ORG], [], []),
        ([PER, ORG], [PER], [PER]),
        ([PER], [PER, LOC], [PER, LOC]),
        ([PER, ORG], [(0, 2, "ORG"), LOC], [(0, 2, "ORG"), LOC]),
        ([PER], [(0, 3, "PER")], [(0, 3, "PER")]),
        ([PER, LOC, ORG], [ORG], [LOC, ORG]),
        ([LOC, ORG], [(4, 8, "FAC")], [LOC, (4, 8, "FAC")]),
        ([LOC, ORG], [LOC], [LOC]),
        ([LOC, ORG], [], []),
    ],
)
def test_corrections_win(make, before, ents, after):
    doc = correct(make(before), ents)
    for copy in (doc, through_docbin(doc, True)):
        assert list(to_record(copy).spans) == after
    learnt = read_example(Example(doc.copy(), doc), 0, unit="char", key="ncner")
    assert list(learnt.passage.gold) == after


@pytest.mark.parametrize("user_data", [True, False])
def test_a_corrected_docbin_is_read_as_corrected(tmp_path, user_data):
    DocBin(docs=[correct(tagged(), [LOC])], store_user_data=user_data).to_disk(tmp_path / "a.spacy")
    assert read_corpus(tmp_path / "a.spacy")[0].spans == (LOC,)


def test_train_learns_the_corrections(tmp_path):
    docs = [correct(tagged(), [LOC])]
    dev = [Record("去成都", (Entity(1, 3, "LOC"),))]
    with warnings.catch_warnings(action="ignore"):
        result = train(docs, tmp_path / "run", dev=dev, encoder="cnn", epochs=1)
    assert spacy.load(result.path).get_pipe("ncner").labels == ("LOC",)


def test_scores_and_asr_read_a_doc_alike(load_tiny):
    doc = correct(tagged(), [LOC])
    with warnings.catch_warnings(action="ignore"):
        assert (
            evaluate(load_tiny(), [doc]).to_dict()
            == evaluate(load_tiny(), [to_record(doc)]).to_dict()
        )
    labels = score_pairs([(doc, doc)]).labels
    assert {label: counts.total for label, counts in labels.items() if label != "O"} == {"LOC": 1}


def test_a_doc_that_the_release_saved_can_be_corrected_and_cut():
    doc = Doc(VOCAB).from_disk(SAVED / "tagged.doc")
    *_, last = doc.ents
    piece = doc[last.start - 1 :].as_doc(copy_user_data=True)
    assert [(s["start"], s["text"]) for s in piece._.ncner] == [(1, last.text)]
    doc.ents = [last]
    assert to_record(doc).spans == ((last.start_char, last.end_char, last.label_),)


def test_edits_of_the_span_group_count():
    doc = tagged()
    doc.spans["ncner"].append(doc.char_span(*LOC))
    assert to_record(doc).spans == to_record(through_docbin(doc, False)).spans == (PER, LOC, ORG)
    doc.spans["ncner"] = [doc.char_span(*LOC), doc.char_span(*ORG)]
    assert to_record(doc).spans == (LOC, ORG)


def test_a_group_from_elsewhere_is_read_and_a_disagreement_is_reported():
    doc = Doc(VOCAB, words=list(TEXT), spaces=[False] * len(TEXT))
    doc.spans["ncner"] = [doc.char_span(*LOC)]
    assert to_record(doc).spans == (LOC,)
    assert to_record(correct(doc, [ORG])).spans == (LOC, ORG)
    with pytest.warns(InputWarning, match="read as entities"):
        assert to_record(correct(doc, [PER])).spans == (PER, LOC)
    with pytest.warns(InputWarning, match="left out"):
        assert to_record(correct(Doc(VOCAB).from_json(tagged().to_json()), [PER])).spans == (PER,)


@pytest.mark.parametrize("alignment", ["expand", "strict", "split"])
def test_offsets_stay_exact_whatever_the_tokens(alignment):
    doc = tagged([PER, LOC, ORG], WORDS, alignment)
    assert to_record(doc).spans == (PER, LOC, ORG)
    assert to_record(Doc.from_docs([doc, tagged(())])).spans == (PER, LOC, ORG)


def test_two_entities_in_one_token_are_both_read():
    both = ((0, 2, "PER"), (2, 3, "LOC"))
    assert to_record(tagged(both, WORDS)).spans == both


def test_the_extension_follows_a_doc_that_is_cut_joined_or_saved():
    doc = tagged(words=WORDS)
    both = [("孙磊", "PER", 0.9), ("成都大学", "ORG", 0.9)]
    piece = doc[1:].as_doc(copy_user_data=True)
    assert own(piece) == both[1:] and to_record(piece).spans == ((1, 5, "ORG"),)
    assert own(doc[:3].as_doc(copy_user_data=True)) == both[:1]
    assert own(doc[1:2].as_doc(copy_user_data=True)) == []
    joined = Doc.from_docs([doc, piece])
    assert own(joined) == both + both[1:]
    assert [joined.text[s.start : s.end] for s in to_record(joined).spans] == [
        "孙磊",
        *["成都大学"] * 2,
    ]
    assert own(through_docbin(doc, False)) == own(Doc(VOCAB).from_bytes(doc.to_bytes())) == both
    saved = json.loads(json.dumps(doc.to_json(underscore=["ncner"])))
    assert own(Doc(VOCAB).from_json(saved)) == both
    assert own(Doc(VOCAB).from_json(tagged().to_json())) == [(*span[:2], None) for span in both]


def test_json_with_the_extension_keeps_corrections():
    saved = correct(tagged(), [ORG]).to_json(underscore=["ncner"])
    assert to_record(Doc(VOCAB).from_json(saved)).spans == (ORG,)


def test_assignment_reaches_every_view():
    doc = tagged([PER, LOC, ORG])
    doc._.ncner = [*doc._.ncner[2:], {"start": 2, "end": 4, "label": "X"}]
    assert own(doc) == [("到了", "X", None), ("成都", "LOC", 0.9)]
    assert [e.text for e in doc.ents] == [s.text for s in doc.spans["ncner"]] == ["到了", "成都"]
    assert to_record(doc).spans == ((2, 4, "X"), LOC)
    doc.ents = []
    doc._.ncner = doc._.ncner[1:]
    assert to_record(doc).spans == (LOC,)
    doc._.ncner = []
    assert (doc._.ncner, doc.ents, to_record(doc).spans) == ([], (), ())


@pytest.mark.parametrize("value", [None, [(0, 2, "PER")], [{"start": 0, "end": 99, "label": "X"}]])
def test_a_bad_assignment_is_refused_and_changes_nothing(value):
    doc = tagged()
    with pytest.raises(InputError, match="doc._.ncner"):
        doc._.ncner = value
    assert to_record(doc).spans == (PER, ORG)


def test_the_group_follows_merged_tokens(load_tiny):
    nlp = load_tiny()
    nlp.add_pipe("merge_entities")
    record = max(CHINESE, key=lambda record: len(record.spans))
    names = [record.text[start:end] for start, end, _ in record.spans]
    for doc in (nlp(record.text), Doc(nlp.vocab).from_bytes(nlp(record.text).to_bytes())):
        assert [span[0].text for span in doc.spans["ncner"]] == names
        assert to_record(doc).spans == record.spans


def test_a_saved_doc_is_read_after_its_tokens_are_merged():
    doc = spacy.pipeline.merge_entities(through_docbin(tagged([PER, LOC, ORG]), True))
    assert to_record(doc).spans == (PER, LOC, ORG)


@pytest.mark.parametrize("where", [{"first": True}, {"last": True}])
def test_tag_and_evaluate_have_a_rulers_entities(ncner, load_tiny, tmp_path, where):
    nlp, record = load_tiny(), CHINESE[0]
    nlp.add_pipe("entity_ruler", **where).add_patterns([{"label": "MARK", "pattern": "。"}])
    gold = (*record.spans, Entity(len(record.text) - 1, len(record.text), "MARK"))
    assert evaluate(nlp, [Record(record.text, gold)]).curve[0.5].f1 == 1
    nlp.to_disk(tmp_path / "ruled")
    (tmp_path / "in.txt").write_text(record.text, "utf-8")
    spans = json.loads(ncner("tag", tmp_path / "in.txt", "-m", tmp_path / "ruled").out)["spans"]
    assert [(s["start"], s["end"], s["label"]) for s in spans] == list(gold)
    assert [s["score"] is None for s in spans] == [False] * len(record.spans) + [True]


def test_a_prediction_on_a_missing_tag_is_neither_right_nor_wrong(load_tiny):
    nlp, record = load_tiny(), max(CHINESE, key=lambda record: len(record.spans))
    reference = nlp.make_doc(record.text)
    reference.set_ents([reference.char_span(*record.spans[0])], default="missing")
    example = Example(nlp(record.text), reference)
    assert len(example.predicted.ents) > 1
    assert score_entities([example])["ents_p"] == spacy.scorer.get_ner_prf([example])["ents_p"] == 1
    with warnings.catch_warnings(action="ignore"):
        assert evaluate(nlp, [reference]).total.precision == 1
    [again] = to_docs([to_record(reference)])
    assert [t.ent_iob for t in again] == [t.ent_iob for t in reference]
