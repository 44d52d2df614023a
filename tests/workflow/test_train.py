import json

import pytest
import spacy
from spacy.cli.train import train as spacy_train

from ncner_spacy import Entity, Record
from ncner_spacy.corpus import write_corpus
from ncner_spacy.pipeline.component import NameContextRecognizer
from tests.small_models import CHINESE, ENGLISH, learnt, marked


def meta(folder):
    return json.loads((folder / "meta.json").read_text())


def test_it_ends_with_scores_and_a_config_that_spacy_trains(train, same_dev, tmp_path):
    code, out, err = train(CHINESE, "--encoder", "cnn", "--epochs", 60, *same_dev)
    assert code == 0 and "ORG" in out and "also in the training data" in err
    assert learnt(eval(out.split("nlp = ")[1]), CHINESE)
    spacy_train(
        tmp_path / "run/config.cfg", tmp_path / "again", overrides={"training.max_steps": 2}
    )
    assert spacy.load(tmp_path / "again/model-best").pipe_names == ["ncner"]


@pytest.mark.parametrize("encoder", ["cnn", "bert"])
def test_english_trains_by_tokens(train, same_dev, tmp_path, tiny_bert, encoder):
    encoder = tiny_bert if encoder == "bert" else encoder
    assert train(ENGLISH, "--encoder", encoder, "--epochs", 2, *same_dev).code == 0
    nlp = spacy.load(tmp_path / "run/model-best")
    assert (nlp.lang, nlp.get_pipe_config("ncner")["unit"], len(nlp("New York"))) == (
        "en",
        "token",
        2,
    )


def test_a_dev_split_is_held_out_and_nesting_is_noticed(train, tmp_path, tiny_bert):
    spans = (Entity(0, 2, "LOC"), Entity(0, 4, "ORG"))
    records = [Record(f"成都大学第{number}届", spans) for number in range(20)]
    out = train(records, "--encoder", tiny_bert, "--epochs", 1, "--json").out
    assert json.loads(out)["scores"]["labels"]["LOC"]["gold"] == 2
    assert spacy.load(tmp_path / "run/model-best").get_pipe_config("ncner")["nested"]


def test_a_folder_is_never_overwritten_unasked(train, same_dev, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/notes.txt").write_text("mine")
    options = ["--encoder", "cnn", "--epochs", 1, *same_dev]
    code, _, err = train(CHINESE, *options)
    assert code == 2 and "--overwrite" in err
    assert train(CHINESE, *options, "--overwrite").code == 0
    assert (tmp_path / "run/notes.txt").read_text() == "mine"
    code, _, err = train(CHINESE, "--base", tmp_path / "run", "--overwrite")
    assert code == 2 and "would replace" in err


def test_an_interrupted_run_keeps_its_best_and_resumes(train, same_dev, tmp_path, monkeypatch):
    updates = []
    finish = NameContextRecognizer.finish_update

    def counted(self, sgd):
        updates.append(sgd.learn_rate)
        if len(updates) == 30:
            raise KeyboardInterrupt
        finish(self, sgd)

    monkeypatch.setattr(NameContextRecognizer, "finish_update", counted, raising=False)
    code, _, err = train(CHINESE, "--encoder", "cnn", "--epochs", 49, *same_dev)
    assert code == 130 and "--resume" in err
    before = meta(tmp_path / "run/model-best")["performance"]["ents_f"]
    assert "other data" in train(CHINESE[1:], "--resume").err
    assert train(CHINESE, "--resume").code == 0
    assert len(updates) == 50 and updates[30] == updates[29] > updates[31]
    assert meta(tmp_path / "run/model-best")["performance"]["ents_f"] >= before > 0
    assert train(CHINESE, "--resume").code == 0 and len(updates) == 50


def test_a_checkpoint_cut_short_by_a_kill_is_not_used(train, same_dev, tmp_path):
    train(CHINESE, "--encoder", "cnn", "--epochs", 3, *same_dev)
    (tmp_path / "run/finished").unlink()
    weights = tmp_path / "run/model-last/ncner/model"
    weights.write_bytes(weights.read_bytes()[:1000])
    assert train(CHINESE, "--resume").code == 0


@pytest.mark.parametrize(
    ("records", "options", "message"),
    [
        ([Record("好", ())], [], "no entities"),
        (CHINESE, ["--base", "blank:zh"], "no ncner component"),
        (CHINESE, ["--base", "zh_ncner", "--encoder", "cnn"], "its own encoder"),
        (CHINESE, ["--encoder", "./no/such/folder"], "--encoder cnn"),
        (CHINESE, ["--encoder", "cnn", "--replay", __file__], "is for fine-tuning"),
        (CHINESE, ["--no-replay", "--replay", __file__], "not both"),
        (CHINESE, ["--resume"], "no run here"),
    ],
)
def test_bad_input_leaves_no_folder(train, tmp_path, records, options, message):
    code, _, err = train(records, *options)
    assert code == 2 and message in err
    assert not (tmp_path / "run").exists()


def test_labels_that_the_splits_do_not_share_are_told_in_its_own_flags(train, tmp_path):
    write_corpus([marked("[记者 JOB]到了[上海 LOC]。")], tmp_path / "dev.jsonl")
    code, _, err = train(
        CHINESE, "--encoder", "cnn", "--epochs", 3, "--dev", tmp_path / "dev.jsonl"
    )
    assert code == 0 and "training split has no JOB" in err and "dev split has no ORG, PER" in err
    assert "--label-map" not in err


def test_resume_takes_the_runs_own_options_and_refuses_others(
    train, same_dev, tmp_path, tiny_folder
):
    options = ["--encoder", "cnn", "--epochs", 1, "--seed", 3, *same_dev]
    assert train(CHINESE, *options).code == train(CHINESE, *options, "--resume").code == 0
    write_corpus(CHINESE[:2], tmp_path / "dev.jsonl")
    for flag, value, own in [
        ("--epochs", 5, "--epochs 1"),
        ("--seed", 0, "--seed 3"),
        ("--encoder", "bert-base-chinese", "--encoder cnn"),
        ("--base", tiny_folder, "--encoder cnn"),
        ("--dev", tmp_path / "dev.jsonl", "other dev texts"),
        ("--replay", __file__, "other texts to replay"),
    ]:
        code, _, err = train(CHINESE, "--resume", flag, value)
        assert code == 2 and f"started with {own}" in err and f"Leave out {flag}" in err


def test_a_missing_cupy_names_the_extra(train, monkeypatch):
    for owner in ("thinc.compat", "thinc.util"):
        monkeypatch.setattr(f"{owner}.has_cupy", False)
    monkeypatch.setattr("sys.platform", "linux")
    code, _, err = train(CHINESE, "--gpu-id", 0)
    assert code == 2 and "'.[gpu]'" in err
