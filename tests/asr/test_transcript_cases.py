"""The command on files in the shapes that toolkits and vendors write."""

import csv
import json
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases" / "transcripts"
EXPECTED = list(
    csv.DictReader((CASES / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")
)
ZH_NCNER = Path(__file__).parents[2] / "assets" / "zh_ncner" / "zh_ncner" / "pipeline"


@pytest.fixture
def asr(ncner, monkeypatch):
    """The one system's figures, and what went to stderr."""
    monkeypatch.chdir(CASES)

    def run(arguments, model="blank:zh"):
        outcome = ncner("asr", *arguments.split(), "--json", "--model", model)
        assert outcome.code == 0, outcome.err
        [system] = json.loads(outcome.out)["systems"]
        return system, outcome.err

    return run


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["arguments"])
def test_edits_and_reference_units(asr, row):
    system, _ = asr(row["arguments"], f"blank:{row['lang']}")
    assert (system["edits"], system["missing"], system["extra"]) == (int(row["edits"]), [], [])
    assert row["reference_units"] in ("", str(system["reference_units"]))


def test_channels_that_are_counted_differently_are_named(asr):
    assert "channel A is 1 and B is 2" in asr("stereo.ref.stm stereo.hyp.ctm")[1]


def test_one_laugh_does_not_make_a_file_annotated(asr):
    assert asr("laugh.ref.txt laugh.hyp.txt", ZH_NCNER)[0]["entities"]["f1"] == 1


def test_chunks_are_no_line_breaks(asr):
    assert asr("word-chunks.ref.txt word-chunks.json", ZH_NCNER)[0]["entities"]["recall"] == 1


def test_a_stray_byte_is_refused_or_counted(asr, ncner):
    files = "stray-byte.ref.txt stray-byte.hyp.vtt"
    code, _, err = ncner("asr", *files.split())
    assert code == 2 and "line 7" in err and "--lenient" in err
    system, err = asr(f"{files} --lenient")
    assert system["edits"] == 0 and "line 7: left out 1 byte that is not utf-8" in err
