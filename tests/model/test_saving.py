"""What a user has set on a pipeline survives saving and pickling."""

import pickle
import subprocess
import sys

import numpy
import pytest
import spacy
import srsly

from ncner_spacy import InputError
from tests.small_models import CHINESE, blank, component_config, examples_for, learnt, optimizer

TEXT = "A$AP和Bada$$在成都"


def reloaded(nlp, folder, **settings):
    nlp.to_disk(folder)
    return spacy.load(folder, config={"components": {"ncner": settings}})


def names(nlp, label):
    return [ent.text for ent in nlp(TEXT).ents if ent.label_ == label]


@pytest.mark.parametrize("configured", [{}, 0.7, {"LOC": 0.6}])
@pytest.mark.parametrize("threshold", [0.9, 0.5, {"PER": numpy.float32(0.75)}])
def test_a_threshold_that_was_set_is_saved(load_tiny, tmp_path, configured, threshold):
    nlp = load_tiny(threshold=configured)
    nlp.get_pipe("ncner").threshold = threshold
    host = blank()
    host.add_pipe("ncner", source=reloaded(nlp, tmp_path))
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for other in (reloaded(host, tmp_path), from_bytes):
        assert other.get_pipe("ncner").threshold == threshold


def test_a_threshold_changed_in_place_is_saved_and_loading_overrules_it(load_tiny, tmp_path):
    nlp = load_tiny(threshold={"LOC": 0.6})
    nlp.get_pipe("ncner").threshold["PER"] = 0.9
    assert reloaded(nlp, tmp_path).get_pipe("ncner").threshold == {"LOC": 0.6, "PER": 0.9}
    overruled = reloaded(nlp, tmp_path, threshold=0.2)
    assert reloaded(overruled, tmp_path).get_pipe("ncner").threshold == 0.2


def test_a_dollar_sign_in_a_listed_name_stays_as_it_is(load_tiny, tmp_path):
    nlp = load_tiny(force={"STAR": ["A$AP", "Bada$$"]}, forbid=["Ke$ha"])
    for _ in range(3):
        nlp = reloaded(nlp, tmp_path)
        lists = nlp.get_pipe("ncner").lists
        assert names(nlp, "STAR") == ["A$AP", "Bada$$"]
        assert lists.forbids("Ke$ha") and not lists.forces("A$$AP")
    assert names(reloaded(nlp, tmp_path, force={"CITY": ["成都"]}), "STAR") == ["A$AP", "Bada$$"]


def test_format_1_gets_its_dollar_sign_back(load_tiny, tmp_path):
    load_tiny(force={"STAR": ["A$AP"]}).to_disk(tmp_path)
    cfg = srsly.read_json(tmp_path / "ncner/cfg")
    old = {key: cfg[key] for key in ("labels", "unit", "max_width", "delimiters")}
    srsly.write_json(tmp_path / "ncner/cfg", {**old, "format_version": 1})
    assert names(spacy.load(tmp_path), "STAR") == ["A$AP"]


def test_a_name_that_a_config_cannot_hold_is_refused():
    nlp = blank()
    nlp.add_pipe("ncner", config=component_config(forbid=["${x}"]))
    with pytest.raises(InputError, match="cannot be saved"):
        nlp.to_bytes()


@pytest.mark.parametrize("folder", ["tiny_folder", "bert_folder"])
def test_a_pipeline_pickles_in_the_middle_of_training(request, folder):
    nlp = spacy.load(request.getfixturevalue(folder))
    nlp.resume_training(sgd=optimizer(learn_rate=1e-5, encoder_rate=1e-5, steps=9))
    nlp.update(examples_for(nlp, CHINESE))
    copy = pickle.loads(pickle.dumps(nlp))
    copy.update(examples_for(copy, CHINESE))
    assert learnt(copy, CHINESE)
    for one in (nlp, copy):
        one.resume_training().step_schedules()
    assert copy.resume_training().learn_rate == nlp.resume_training().learn_rate < 1e-5


def test_an_unpickled_pipeline_has_its_extension_in_a_new_process(load_tiny):
    code = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer)('成都')._.names))"
    nlp = load_tiny(spans_key="names", force={"LOC": ["成都"]})
    out = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(nlp))
    assert out.strip() == b"1"
