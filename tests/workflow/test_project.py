import hashlib
import runpy
import shlex
import shutil
import subprocess
import sys
from functools import partial
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

import pytest
import srsly
from spacy.cli.debug_config import debug_config
from weasel.util import load_project_config

from ncner_spacy import InputError
from ncner_spacy.corpus import read_corpus, write_corpus
from ncner_spacy.learning.progress import STEPS_DONE
from scripts import convert, fetch
from scripts.paper import run as paper
from scripts.paper.systems import SYSTEMS
from tests.small_models import CHINESE

ROOT = Path(__file__).parents[2]


def test_every_entry_point_loads():
    points = distribution("ncner-spacy").entry_points
    assert len(points) > 10
    assert all(callable(point.load()) for point in points)


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import ncner_spacy.cli", ["spacy", "torch", "numpy"]),
        (
            "import spacy; spacy.blank('en')",
            ["ncner_spacy.network", "ncner_spacy.corpus", "opencc"],
        ),
    ],
)
def test_starting_imports_nothing_heavy(code, absent):
    assert all(map(find_spec, absent)), "a module that was renamed would always be absent"
    check = f"{code}; import sys; print([name for name in {absent} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"


@pytest.mark.parametrize("name", ["cpu", "paper", "cnn", "small"])
def test_spacy_accepts_each_config(name, capsys):
    debug_config(ROOT / f"configs/{name}.cfg", overrides={"paths.train": "a", "paths.dev": "b"})
    assert "Config is valid" in capsys.readouterr().out


def test_workflows_name_commands_and_scripts_that_exist():
    project = load_project_config(ROOT)
    modules = {line.split()[2] for command in project["commands"] for line in command["script"]}
    paths = [ROOT / module.replace(".", "/") for module in modules]
    assert all(path.is_dir() or path.with_suffix(".py").is_file() for path in paths)


def test_arguments_are_the_same_where_quotes_are_not_removed(monkeypatch):
    project = load_project_config(ROOT, overrides={"vars.corpus": "my corpus"})
    lines = [line for command in project["commands"] for line in command["script"] if '"' in line]
    assert len(lines) > 5
    for line in lines:
        _, _, module, *expected = shlex.split(line)
        monkeypatch.setattr(sys, "argv", shlex.split(line, posix=False)[2:])
        given = []
        monkeypatch.setattr("typer.Typer.__call__", lambda _, args, to=given, **__: to.extend(args))
        monkeypatch.delitem(sys.modules, module, raising=False)
        runpy.run_module(module, run_name="__main__")
        assert given == expected


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "assets").mkdir()
    for name in ("project.yml", "assets/checksums", "configs"):
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NCNER_DATA", raising=False)
    return tmp_path


def test_a_download_is_verified_and_a_failure_says_what_to_do(project):
    source = project / "remote.txt"
    asset = fetch.Asset(Path("x/train.txt"), source.as_uri(), hashlib.md5(b"right").hexdigest())
    with pytest.raises(InputError, match="cannot be fetched.*NCNER_DATA"):
        fetch.fetch_asset(asset, project)
    source.write_bytes(b"wrong")
    with pytest.raises(InputError, match="its MD5 is.*NCNER_DATA"):
        fetch.fetch_asset(asset, project)
    assert list((project / "x").iterdir()) == []
    source.write_bytes(b"right")
    fetch.fetch_asset(asset, project)
    assert (project / "x/train.txt").read_bytes() == b"right"


def test_a_folder_of_ones_own_gets_a_dev_split(project):
    records = read_corpus(ROOT / "assets/sample/dev.jsonl")
    write_corpus(records, project / "mine/onto.train.jsonl")
    with pytest.raises(InputError, match="no file has test"):
        fetch.main([str(project / "mine")])
    write_corpus(CHINESE, project / "mine/test.bmes")
    fetch.main([str(project / "mine")])
    convert.main(str(project / "mine"), project / "out")
    assert [len(read_corpus(project / f"out/{name}.spacy")) for name in fetch.SPLITS] == [95, 5, 6]


@pytest.fixture
def tiny_paper(project, tiny_bert):
    for split in fetch.SPLITS:
        write_corpus(CHINESE, project / f"corpus/tiny/{split}.spacy")
    config = (
        Path("configs/cpu.cfg").read_text().replace("google-bert/bert-base-chinese", str(tiny_bert))
    )
    Path("tiny.cfg").write_text(config)
    return partial(paper.main, "tiny", "tiny.cfg", epochs=2, layers=2, frozen_layers=1)


@pytest.mark.filterwarnings("ignore::ncner_spacy.InputWarning")
def test_the_paper_workflow_writes_its_table_and_resumes(tiny_paper, monkeypatch):
    tiny_paper()
    table = Path("metrics/tiny/paper.md").read_text()
    assert all(f"| {system.title} |" in table for system in SYSTEMS.values())
    monkeypatch.setattr(paper, "train", lambda *_, **__: pytest.fail("It trained again."))
    tiny_paper()
    assert Path("metrics/tiny/paper.md").read_text() == table


@pytest.mark.filterwarnings("ignore::ncner_spacy.InputWarning")
def test_seeds_that_were_trained_apart_make_one_table_with_no_weights(tiny_paper, monkeypatch):
    short = partial(tiny_paper, only=["nc"], epochs=50, max_steps=2)
    for seed in (1, 0):
        short(first_seed=seed)
        folder = Path(f"training/tiny/paper/nc-{seed}")
        assert srsly.read_json(folder / "model-last/meta.json")[STEPS_DONE] == 3
        for weights in folder.glob("model-*"):
            shutil.rmtree(weights)
    monkeypatch.setattr(paper, "train", lambda *_, **__: pytest.fail("It trained again."))
    short(seeds=2)
    assert "Means over 2 seed(s)" in Path("metrics/tiny/paper.md").read_text()


@pytest.mark.filterwarnings("ignore::ncner_spacy.InputWarning")
def test_a_table_that_was_stopped_pairs_only_whole_seeds(tiny_paper, monkeypatch):
    train = paper.train

    def stop_at_the_last(nlp, folder, **options):
        if folder.name == "pure-1":
            raise KeyboardInterrupt
        train(nlp, folder, **options)

    monkeypatch.setattr(paper, "train", stop_at_the_last)
    with pytest.raises(KeyboardInterrupt):
        tiny_paper(only=["pure"], seeds=2)
    table = Path("metrics/tiny/paper.md").read_text()
    assert "| PURE-CN |" in table and "Means over 1 seed(s)" in table
