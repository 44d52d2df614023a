"""pyproject.toml gives a new environment all that the code needs."""

import re
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
CONFIG = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
EXTRAS = CONFIG["project"]["optional-dependencies"]
IMPORT = re.compile(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", re.M)
DISTRIBUTIONS = {
    "ahocorasick": "pyahocorasick",
    "stdnum": "python-stdnum",
    "griffe": "griffelib",
    "yaml": "pyyaml",
}


def requirements(*extras):
    lines = CONFIG["project"]["dependencies"] + [line for name in extras for line in EXTRAS[name]]
    return {each.name: each.specifier for each in map(Requirement, lines)}


@pytest.mark.parametrize(
    ("folder", "extras"),
    [("ncner_spacy", ["ray"]), ("scripts", EXTRAS), ("tests", ["dev", "ray"])],
)
def test_every_import_is_declared(folder, extras):
    code = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))
    modules = set(map("".join, IMPORT.findall(code)))
    others = modules - sys.stdlib_module_names - {"ncner_spacy", "scripts", "tests"}
    assert "spacy" in others
    assert {DISTRIBUTIONS.get(name, name) for name in others} <= requirements(*extras).keys()


def test_the_light_install_lacks_only_what_training_and_packaging_need():
    lines = (ROOT / "requirements-light.txt").read_text(encoding="utf-8").splitlines()
    light = {r.name: r.specifier for r in map(Requirement, (x for x in lines if x[0] != "#"))}
    heavy = ("torch", "transformers", "spacy-transformers", "onnx", "build")
    assert light == {name: limits for name, limits in requirements().items() if name not in heavy}


def test_every_data_file_is_package_data():
    patterns = CONFIG["tool"]["setuptools"]["package-data"]["*"]
    files = [path for folder in ("ncner_spacy", "configs") for path in (ROOT / folder).rglob("*.*")]
    data = [path for path in files if path.suffix not in ("", ".py", ".pyc")]
    assert "replay_zh.txt" in {path.name for path in data}
    assert [path for path in data if not any(map(path.match, patterns))] == []


def test_a_transformers_on_which_training_fails_is_ruled_out():
    assert "4.49.0" not in requirements()["transformers"]


def test_the_gpu_extra_installs_cupy():
    assert any(name.startswith("cupy") for name in requirements("gpu"))
