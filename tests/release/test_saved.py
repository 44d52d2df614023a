"""What the release saved opens whole, and gives the results that it gave then."""

import json

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from ncner_spacy.corpus import read_corpus, to_record
from ncner_spacy.evaluation import compare_invariance, invariance, swap_cases
from tests.release.surface import SAVED

RESULTS = json.loads((SAVED / "results.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(SAVED / "pipeline")


def assert_as_then(docs, expected=RESULTS["docs"]):
    """Scores have four decimals, and the last may differ between processors."""
    for doc, then in zip(docs, expected, strict=True):
        assert doc.text == then["text"]
        assert [[e.start_char, e.end_char, e.label_] for e in doc.ents] == then["ents"]
        assert [[s.start_char, s.end_char, s.label_] for s in doc.spans["ncner"]] == then["ents"]
        assert list(doc.spans["ncner"].attrs["scores"]) == pytest.approx(then["scores"], abs=1e-3)
        for span, old in zip(doc._.ncner, then["ncner"], strict=True):
            assert {key: span[key] for key in old} == pytest.approx(old, abs=1e-3)


def test_the_pipeline_finds_what_it_found(nlp):
    texts = [doc["text"] for doc in RESULTS["docs"]]
    assert_as_then(map(nlp, texts))
    assert_as_then(nlp.pipe(texts))
    assert nlp.get_pipe("ncner").labels == ("LOC", "ORG", "PER")


def test_the_pipeline_can_be_saved_again(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert_as_then(spacy.load(tmp_path).pipe(doc["text"] for doc in RESULTS["docs"]))


def test_the_threshold_can_be_set_at_loading_and_later():
    nlp = spacy.load(SAVED / "pipeline", config={"components": {"ncner": {"threshold": 0.8}}})
    assert nlp.get_pipe("ncner").threshold == 0.8
    nlp.get_pipe("ncner").threshold = {"PER": 0.0}
    assert "PER" in {e.label_ for e in nlp(RESULTS["docs"][0]["text"]).ents}


@pytest.mark.parametrize("name", ["converted.spacy", "converted.jsonl"])
def test_a_converted_corpus_opens_whole(name):
    records = read_corpus(SAVED / name)
    assert json.loads(json.dumps([[r.id, r.text, r.spans] for r in records])) == RESULTS["corpus"]


def test_a_column_file_opens_whole():
    read = [[r.text, list(map(list, r.spans))] for r in read_corpus(SAVED / "corpus.bmes")]
    assert read == [[text, spans] for name, text, spans in RESULTS["corpus"] if name]


def test_tagged_docs_keep_their_entities_and_scores():
    vocab = spacy.blank("en").vocab
    docs = list(DocBin().from_disk(SAVED / "tagged.spacy").get_docs(vocab))
    assert_as_then(docs)
    assert_as_then([Doc(vocab).from_disk(SAVED / "tagged.doc")], RESULTS["docs"][:1])
    expected = [doc["ents"] for doc in RESULTS["docs"]]
    for records in (map(to_record, docs), read_corpus(SAVED / "tagged.spacy")):
        assert [list(map(list, record.spans)) for record in records] == expected


def test_a_saved_invariance_result_pairs_with_a_new_run(nlp):
    result = invariance(nlp, swap_cases(read_corpus(SAVED / "corpus.jsonl")))
    assert compare_invariance(result, RESULTS["invariance"]).value == 0
