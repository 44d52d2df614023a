"""A small model in ONNX Runtime against the same one in PyTorch, with proof of which ran."""

import pickle

import numpy
import pytest
import spacy

from ncner_spacy import explain, export_int8
from ncner_spacy.network.runtime import FastModel
from ncner_spacy.pipeline.fast_path import FastPredictor
from ncner_spacy.pipeline.runner import Runner
from tests.small_models import (
    CHAR_ENCODER,
    CHINESE,
    count_calls,
    examples_for,
    learnt,
    optimizer,
    trained,
)

TEXTS = [record.text for record in CHINESE] + ["京", "，", "😀𠮷 Ab", "孙磊在成都工作" * 60]
AUTO = {"components": {"ncner": {"precision": "auto"}}}


@pytest.fixture
def ran(monkeypatch):
    """Says which of the two has run since it was last asked."""
    calls = {
        "onnx": count_calls(monkeypatch, FastModel, "__call__"),
        "pytorch": count_calls(monkeypatch, Runner, "predict"),
    }

    def since():
        names = {name for name, each in calls.items() if each}
        for each in calls.values():
            each.clear()
        return names

    return since


def by_span(predictor, passages, asked):
    table = {}
    for group, chances in predictor.predict(passages, asked):
        parts = (chances.finder, chances.combined, chances.name, chances.context, chances.gate)
        for row, passage in enumerate(group.passages):
            own = range(len(chances.row))[chances.of_row(row)]
            edges = [(chances.first[span], chances.last[span] + 1) for span in own]
            assert edges[: len(asked[passage])] == asked[passage]
            for span, edge in zip(own, edges, strict=True):
                table[passage, edge] = numpy.hstack([x[span] for x in parts if x is not None])
    return table


def assert_same_scores(nlp):
    pipe = nlp.get_pipe("ncner")
    units = (pipe.units_of(nlp.make_doc(text)) for text in TEXTS)
    passages = [passage for index, each in enumerate(units) for passage in pipe.cut(each, index)]
    asked = {passage: [(2, 5), (0, 1)] * (12 < len(passage.units) < 20) for passage in passages}
    assert isinstance(pipe.predictor([]), FastPredictor)
    fast, plain = (by_span(x, passages, asked) for x in (pipe.predictor([]), pipe.runner([])))
    # A repeated sentence has spans of equal score, of which θ may keep either.
    short = [key for key in fast.keys() | plain.keys() if len(key[0].units) < 20]
    assert len(short) > 10 and all(key in fast and key in plain for key in short)
    for key in fast.keys() & plain.keys():
        assert fast[key] == pytest.approx(plain[key], abs=1e-4)


@pytest.mark.parametrize("finder_floor", [0.0, 0.01])
@pytest.mark.parametrize("whole", [True, False], ids=["every-part", "fewest-parts"])
def test_every_head_scores_as_in_pytorch(tmp_path, whole, finder_floor):
    (tmp_path / "words.tsv").write_text("成都\tplace\n华西医院\tfirm\n华西\tplace\n", "utf-8")
    parts = {"depth": 3, "lstm_width": 8, "lexicon": str(tmp_path / "words.tsv")}
    encoder = CHAR_ENCODER | (parts if whole else {})
    settings = {"precision": "auto", "finder_floor": finder_floor, "model": {"context": whole}}
    assert_same_scores(trained(steps=10, encoder=encoder, **settings))


def test_the_graphs_follow_training_and_a_new_label(tiny_folder):
    nlp = spacy.load(tiny_folder, config=AUTO)
    before = nlp(TEXTS[0])._.ncner
    nlp.update(examples_for(nlp, CHINESE), sgd=optimizer())
    assert nlp(TEXTS[0])._.ncner != before
    assert_same_scores(nlp)
    nlp.get_pipe("ncner").add_label("NEW")
    assert_same_scores(nlp)


def test_precision_chooses_the_path_and_explain_stays_in_pytorch(tiny_folder, ran, monkeypatch):
    nlp = spacy.load(tiny_folder, config=AUTO)
    assert learnt(nlp, CHINESE) and ran() == {"onnx"}
    assert learnt(spacy.load(tiny_folder), CHINESE) and ran() == {"pytorch"}
    inspected = count_calls(monkeypatch, Runner, "inspect")
    assert explain(nlp, TEXTS[0]).spans and inspected


def test_a_pipeline_that_was_saved_without_graphs_gets_them(tiny_folder, tmp_path, ran):
    spacy.load(tiny_folder).to_disk(tmp_path)
    (tmp_path / "ncner/graphs").unlink()
    nlp = spacy.load(tmp_path, config=AUTO)
    assert learnt(nlp, CHINESE) and ran() == {"onnx"}
    nlp.to_disk(tmp_path)
    assert (tmp_path / "ncner/graphs").read_bytes() == (tiny_folder / "ncner/graphs").read_bytes()


def test_an_export_is_in_int8_however_it_is_carried(tiny_folder, tmp_path, ran):
    export_int8(tiny_folder, tmp_path / "int8")
    nlp = spacy.load(tmp_path / "int8")
    assert learnt(nlp, CHINESE)
    expected = [doc._.ncner for doc in nlp.pipe(TEXTS)]
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for other in (from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert [doc._.ncner for doc in other.pipe(TEXTS)] == expected
    forked = [doc._.ncner for doc in nlp.pipe(TEXTS, n_process=2, batch_size=4)]
    assert forked == [[pytest.approx(span, abs=2e-4) for span in spans] for spans in expected]
    assert ran() == {"onnx"}
    assert [doc._.ncner for doc in spacy.load(tiny_folder, config=AUTO).pipe(TEXTS)] != expected
