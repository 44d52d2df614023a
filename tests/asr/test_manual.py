import doctest
from pathlib import Path

from ncner_spacy.asr import FORMATS

MANUAL = Path(__file__).parents[2] / "docs" / "asr.md"


def test_the_examples_run():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_help_and_manual_name_every_format(ncner):
    usage, manual = ncner("asr", "--help").out, MANUAL.read_text("utf-8")
    assert all(name in usage and f"`{name}`" in manual for name in FORMATS)
