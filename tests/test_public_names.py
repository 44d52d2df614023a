"""Every public name is explained, in its docstring and in the manual."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODULES = ("ncner_spacy", "ncner_spacy.corpus", "ncner_spacy.evaluation", "ncner_spacy.asr")


def undocumented(value):
    """A dataclass or a named tuple with no docstring is given its signature as one."""
    return not value.__doc__ or value.__doc__.startswith(f"{value.__name__}(")


@pytest.mark.parametrize("module", MODULES)
def test_each_name_has_a_docstring(module):
    public = import_module(module)
    values = {name: getattr(public, name) for name in public.__all__}
    assert [name for name, value in values.items() if callable(value) and undocumented(value)] == []


@pytest.fixture(scope="module")
def api_page(tmp_path_factory):
    """The site's API page, from a strict build in which PyTorch and spaCy cannot be imported."""
    pytest.importorskip("mkdocs", reason="the extra `docs` is not installed")
    site = tmp_path_factory.mktemp("site")
    build = "import sys; sys.modules.update(torch=None, spacy=None)\n"
    build += "from mkdocs.__main__ import cli; cli()"
    subprocess.run([sys.executable, "-c", build, "build", "-d", site], cwd=ROOT, check=True)
    return (site / "docs/api.html").read_text("utf-8")


@pytest.mark.parametrize("module", MODULES)
def test_the_manual_shows_the_names_of_each_module_and_no_others(module, api_page):
    shown = re.findall(rf'<h3 id="{re.escape(module)}\.(\w+)"', api_page)
    assert sorted(shown) == sorted(import_module(module).__all__)


def test_the_manual_lists_a_functions_arguments(api_page):
    assert "<code>forbid</code>: Names never to mask." in api_page
