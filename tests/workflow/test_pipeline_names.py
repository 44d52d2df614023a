"""A pipeline's name means one thing, and its files count as inputs."""

import shutil
import sys

import pytest

from ncner_spacy import InputWarning
from ncner_spacy.models.loading import load_pipeline, pipeline_folder
from tests.release.surface import SAVED
from tests.small_models import CHINESE

NAME = "zh_shadow"


@pytest.fixture
def package(tmp_path, monkeypatch):
    """An installed pipeline, and an empty working folder."""
    site = tmp_path / "site"
    data = shutil.copytree(SAVED / "pipeline", site / NAME / "data")
    (site / NAME / "__init__.py").write_text(
        f"import spacy\ndef load(**options): return spacy.load({str(data)!r}, **options)"
    )
    (site / f"{NAME}-1.dist-info").mkdir()
    (site / f"{NAME}-1.dist-info/METADATA").write_text(f"Name: {NAME}\nVersion: 1\n")
    monkeypatch.syspath_prepend(site)
    monkeypatch.chdir(tmp_path)
    yield data
    sys.modules.pop(NAME, None)


def test_a_folder_comes_before_a_package_of_its_name(package, tiny_folder, tmp_path):
    (tmp_path / NAME).mkdir()
    assert load_pipeline(NAME).path == pipeline_folder(NAME) == package
    folder = shutil.copytree(tiny_folder, tmp_path / NAME / "model-best")
    with pytest.warns(InputWarning, match="The folder is used"):
        assert load_pipeline(NAME).path.resolve() == pipeline_folder(NAME).resolve() == folder
    assert load_pipeline(f"./{NAME}").path.resolve() == folder


def test_a_run_named_like_its_base_keeps_that_base(package, ncner, tmp_path):
    corpus = SAVED / "corpus.jsonl"
    code, _, err = ncner(
        "train", corpus, "--dev", corpus, "--base", NAME, "-o", NAME, "--epochs", 1
    )
    assert code == 0 and "The folder is used" not in err
    assert "data" in (tmp_path / NAME / "config.cfg").read_text().split("base = ")[1].split("\n")[0]


def test_base_takes_settings_and_weights_from_the_same_place(
    package, train, same_dev, load_tiny, tmp_path
):
    load_tiny(forbid=["成都"]).to_disk(tmp_path / NAME)
    assert train(CHINESE, "--base", NAME, "--epochs", 1, *same_dev).code == 0
    doc = load_pipeline(tmp_path / "run")(CHINESE[0].text)
    assert [ent.text for ent in doc.ents] == ["孙磊", "华西医院"]


@pytest.mark.parametrize("file", ["config.cfg", "meta.json", "ncner/model"])
@pytest.mark.parametrize(
    "command",
    [
        "evaluate CORPUS --html",
        "invariance CORPUS --failures",
        "explain 孙磊 --html",
        "asr CORPUS CORPUS --csv",
    ],
)
def test_no_report_replaces_a_file_of_the_model(package, ncner, command, file):
    words = [SAVED / "corpus.jsonl" if word == "CORPUS" else word for word in command.split()]
    for model in (package, NAME):
        code, _, err = ncner(*words, package / file, "--model", model)
        assert code == 2 and "also the input" in err
    assert (package / file).read_bytes() == (SAVED / "pipeline" / file).read_bytes()
