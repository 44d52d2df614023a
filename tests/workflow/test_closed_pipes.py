"""A reader that has gone changes neither a command's exit code nor the files that it makes."""

import os
import sys

import pytest

from ncner_spacy.cli import main
from tests.release.surface import SAVED

CORPUS, MODEL = SAVED / "corpus.jsonl", SAVED / "pipeline"


@pytest.fixture
def unread(tmp_path, monkeypatch):
    """Run a command as in `2>&1 | true`, and return its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        reader, writer = os.pipe()
        os.close(reader)
        with (
            os.fdopen(writer, "w", encoding="utf-8") as out,
            os.fdopen(os.dup(writer), "w", buffering=1, encoding="utf-8") as err,
            monkeypatch.context() as patch,
            pytest.raises(SystemExit) as stop,
        ):
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            main([str(arg).replace("STDOUT", f"/dev/fd/{writer}") for arg in args])
        return stop.value.code or 0

    return run


@pytest.mark.parametrize(
    ("args", "made"),
    [
        (
            ["train", CORPUS, "--dev", CORPUS, "--base", MODEL, "--epochs", 1, "-o", "a"],
            "a/finished",
        ),
        (["evaluate", CORPUS, "-m", MODEL, "--html", "a.html"], "a.html"),
        (["explain", "孙磊", "-m", MODEL, "--html", "a.html"], "a.html"),
        (
            ["invariance", CORPUS, "-m", MODEL, "--html", "STDOUT", "--failures", "a.jsonl"],
            "a.jsonl",
        ),
        (["asr", CORPUS, SAVED / "heard.jsonl", "-m", MODEL, "--csv", "a.csv"], "a.csv"),
        (["convert", CORPUS, "a.spacy"], "a.spacy"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_the_work_is_finished(unread, tmp_path, args, made):
    assert unread(*args) == 0 and (tmp_path / made).exists()


@pytest.mark.parametrize("args", [["check"], ["check", "--all", "--json"], ["tag", "-m", MODEL]])
def test_bad_input_still_exits_2(unread, tmp_path, args):
    bad = (
        '{"text": "孙磊", "spans": [[0, 9, "PER"]]}\n' * 500
        if "check" in args
        else '{"text": "好"}\n'
    )
    (tmp_path / "bad.jsonl").write_text(bad + '{"text": 5}\n', encoding="utf-8")
    assert unread(*args, "bad.jsonl") == 2


def test_tag_stops_reading(unread, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "孙磊"}\n' * 3000 + "{\n", encoding="utf-8")
    assert unread("tag", "in.jsonl", "-m", MODEL) == 0
