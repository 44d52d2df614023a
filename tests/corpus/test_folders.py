"""Nothing in a folder is skipped in silence."""

import os

import pytest

from ncner_spacy import InputWarning
from ncner_spacy.asr import read_transcripts
from ncner_spacy.corpus import read_corpus


@pytest.fixture
def folder(save, tmp_path):
    save([{"id": "b", "text": "乙"}], "elsewhere/b.jsonl")
    save([{"id": "c", "text": "丙"}], "in/.hidden/c.jsonl")
    return save([{"id": "a", "text": "甲"}], "in/a.jsonl").parent


@pytest.fixture(params=[read_corpus, read_transcripts])
def texts(request):
    return lambda folder: [record.text for record in request.param(folder)]


def test_a_linked_folder_is_read(folder, texts):
    (folder / "more").symlink_to(folder.parent / "elsewhere")
    assert texts(folder) == ["甲", "乙"]


@pytest.mark.parametrize(
    ("target", "cause"), [(".", "second time"), ("..", "second time"), ("gone", "no file")]
)
def test_a_loop_and_a_broken_link_are_reported(folder, texts, target, cause):
    (folder / "link").symlink_to(target)
    with pytest.warns(InputWarning, match=f"link: .*{cause}"):
        assert texts(folder) == ["甲"]


def test_an_unreadable_folder_is_reported(folder, texts, monkeypatch):
    (folder / "locked").mkdir()
    scandir = os.scandir

    def guarded(path):  # A mode would not stop a test that runs as root.
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    with pytest.warns(InputWarning, match="locked: this folder cannot be read"):
        assert texts(folder) == ["甲"]
