"""Every public name is explained, in its docstring and in the manual."""

import re
from importlib import import_module
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[1] / "docs" / "api.md").read_text("utf-8")
MODULES = ("ncner_spacy", "ncner_spacy.corpus", "ncner_spacy.evaluation", "ncner_spacy.asr")


def undocumented(value):
    """A dataclass or a named tuple with no docstring is given its signature as one."""
    return not value.__doc__ or value.__doc__.startswith(f"{value.__name__}(")


@pytest.mark.parametrize("module", MODULES)
def test_each_name_has_a_docstring(module):
    public = import_module(module)
    values = {name: getattr(public, name) for name in public.__all__}
    assert [name for name, value in values.items() if callable(value) and undocumented(value)] == []


@pytest.mark.parametrize("module", MODULES)
def test_the_manual_lists_the_names_of_each_module_and_no_others(module):
    [section] = [part for part in MANUAL.split("\n## ") if f"\nIn `{module}`" in part]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", " ".join(cells))) == set(import_module(module).__all__)
