"""`ncner train` costs no file of the user's, and no model before there is a new one."""

import json
import shutil
from pathlib import Path

import pytest

from ncner_spacy.pipeline.component import NameContextRecognizer
from ncner_spacy.workflow.run_folder import RunFolder
from tests.small_models import CHINESE


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def put(path, text="mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.fixture
def quickly(train, same_dev):
    return lambda *options: train(CHINESE, "--encoder", "cnn", "--epochs", 2, *same_dev, *options)


def test_overwrite_leaves_the_users_files_in_the_runs_folders(quickly, tmp_path):
    names = ["corpus/mine.jsonl", "earlier/notes.txt", "earlier/model-best/meta.json"]
    own = [put(tmp_path / "run" / name) for name in names]
    assert quickly("--overwrite").code == quickly("--overwrite").code == 0
    assert [path.read_text() for path in own] == ["mine"] * 3


@pytest.mark.parametrize("name", ["config.cfg", "corpus/train.spacy", "finished", "model-best/a"])
def test_a_users_file_with_the_name_of_one_of_ours_is_refused(quickly, tmp_path, name):
    config = (Path(__file__).parents[2] / "configs/cnn.cfg").read_text()
    put(tmp_path / "run" / name, config.replace("train = null", 'train = "corpus/train.spacy"'))
    before = contents(tmp_path / "run")
    code, _, err = quickly("--overwrite")
    assert code == 2 and "no run of `ncner train` made this" in err
    assert contents(tmp_path / "run") == before


@pytest.mark.parametrize("stop", [KeyboardInterrupt, OSError])
def test_the_old_run_stays_until_the_new_one_has_finished(quickly, tmp_path, monkeypatch, stop):
    def fail(*_):
        raise stop

    run = tmp_path / "run"
    quickly()
    before = contents(run)
    with monkeypatch.context() as patch:
        patch.setattr(NameContextRecognizer, "finish_update", fail, raising=False)
        assert quickly("--overwrite", "--seed", 7).code in (2, 130)
    assert before.items() <= contents(run).items()
    code, out, _ = quickly("--resume", "--json")
    assert code == 0 and json.loads(out)["path"] == str(run / "model-best")
    assert contents(run).keys() == before.keys()
    for config in (run / "config.cfg", run / "model-best/config.cfg"):
        assert "seed = 7" in config.read_text()


@pytest.mark.parametrize("options", [[], ["--overwrite"], ["--resume"]])
def test_a_second_run_is_kept_out(quickly, tmp_path, monkeypatch, options):
    second, finish = [], NameContextRecognizer.finish_update

    def meanwhile(self, sgd):
        second.append(quickly(*options))
        finish(self, sgd)

    monkeypatch.setattr(NameContextRecognizer, "finish_update", meanwhile, raising=False)
    # The inner command's capture would swallow the outer one's, so only its code is looked at.
    assert quickly().code == 0 and second
    assert all(run.code == 2 and "another run is using" in run.err for run in second)
    assert RunFolder(tmp_path / "run").finished.exists()


def test_the_base_is_never_the_output(train, tiny_folder, tmp_path):
    before = contents(shutil.copytree(tiny_folder, tmp_path / "run"))
    code, _, err = train(CHINESE, "--base", tmp_path / "run", "--overwrite")
    assert code == 2 and "would replace" in err and contents(tmp_path / "run") == before
