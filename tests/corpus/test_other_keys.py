"""A record's other keys are kept, or their loss is reported."""

import json

import pytest

from ncner_spacy.corpus import read_corpus, to_docs

SPAN = {"start": 0, "end": 2, "label": "PER", "kb_id": "Q1", "text": "孙磊", "seen": [1, 2]}
OTHERS = {"meta": {"tags": ["a"], "n": None}, "Channel": "B"}
RECORD = {"id": "a", "text": "孙磊到了", "spans": [SPAN], **OTHERS}


@pytest.fixture
def through(ncner, save, tmp_path):
    """Convert a record to a format and back to JSONL, and give it with the warnings."""

    def run(record, format, *options):
        there = ncner("convert", save([record]), tmp_path / "mid", "--to", format, *options)
        assert there.code == ncner("convert", tmp_path / "mid", tmp_path / "end.jsonl").code == 0
        said = [line for line in there.err.splitlines() if "cannot hold" in line]
        return json.loads((tmp_path / "end.jsonl").read_text("utf-8")), "".join(said)

    return run


@pytest.mark.parametrize("format", ["jsonl", "spacy"])
def test_everything_is_kept(through, format):
    assert through(RECORD, format) == (RECORD, "")
    assert through(RECORD, format, "--label-map", "PER=X")[0]["spans"] == [SPAN | {"label": "X"}]


@pytest.mark.parametrize("format", ["doccano", "label-studio"])
def test_the_tools_keep_a_records_keys_and_the_rest_is_named(through, format):
    record, said = through(RECORD, format)
    assert record == RECORD | {"spans": [{"start": 0, "end": 2, "label": "PER"}]}
    assert "'kb_id', 'seen' of 1 spans" in said and "meta" not in said


def test_a_column_file_names_every_key(through):
    assert "'Channel', 'meta' of 1 records" in through(RECORD, "bio")[1]


def test_a_key_that_the_format_uses_itself_is_named(through):
    record, said = through(RECORD | {"label": "positive"}, "doccano")
    assert "'label' of 1 records" in said and record["spans"][0]["label"] == "PER"


@pytest.mark.parametrize(
    "value",
    [
        {"text": "孙磊", "label": [[0, 2, "PER"]], **OTHERS},
        {"text": "孙磊", "label": {"PER": {"孙磊": [[0, 1]]}}, **OTHERS},
        {"text": "孙磊", "answer": "accept", "_input_hash": 1, **OTHERS},
        {"text": "孙磊", "id": 1, "annotation_id": 1, "annotator": 1, **OTHERS},
        {"data": {"text": "孙磊", **OTHERS}, "annotations": [], "project": 1},
    ],
)
def test_each_reader_keeps_the_users_keys_and_not_the_tools(save, value):
    assert read_corpus(save([value]))[0].extra == OTHERS


def test_a_kb_id_reaches_the_doc(save):
    [doc] = to_docs(read_corpus(save([RECORD])))
    assert doc.ents[0].kb_id_ == doc.spans["ncner"][0].kb_id_ == "Q1"
