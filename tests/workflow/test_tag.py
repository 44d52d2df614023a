import io
import json
import subprocess
import sys

import pytest

from ncner_spacy.corpus import read_corpus
from tests.small_models import CHINESE, blank

TEXTS = [record.text for record in CHINESE]


@pytest.fixture
def tag(ncner, tiny_folder, tmp_path):
    def run(content, *options, name="in.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return ncner("tag", tmp_path / name, "--model", tiny_folder, *options)

    return run


def records(out):
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_record_for_each_line(tag, load_tiny, encoding):
    texts, nlp = ["", *TEXTS, " ", "{不是JSON}"], load_tiny()
    out = records(tag("\r\n".join(texts).encode(encoding)).out)
    assert [(r["id"], r["text"]) for r in out] == [(str(n), t) for n, t in enumerate(texts, 1)]
    assert [r["spans"] for r in out] == [doc._.ncner for doc in nlp.pipe(texts)]


def test_jsonl_keeps_ids_and_other_keys(tag):
    lines = ["", json.dumps({"id": 7, "text": TEXTS[1], "source": "a"}), "", '{"text": "好\\n"}']
    first, second = records(tag("\n".join(lines)).out)
    assert (first["id"], first["source"], first["spans"][0]["text"]) == (7, "a", "王芳")
    assert (second["id"], second["text"]) == ("4", "好\n")


def test_stdin(ncner, tiny_folder, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXTS[0].encode())))
    assert len(records(ncner("tag", "-", "-m", tiny_folder).out)[0]["spans"]) == 3


@pytest.mark.parametrize(
    "bad", [b'{"text": ', b'{"text": 5}', b'{"text": "\xff"}', b'{"text": "\\ud800"}']
)
def test_a_bad_line_is_named_and_can_be_passed(tag, bad):
    content = b'{"text": "a"}\n' + bad + b'\n{"text": "b"}\n'
    code, out, err = tag(content, "--encoding", "utf-8")
    assert (code, len(records(out))) == (2, 1) and "line 2" in err and "--lenient" in err
    code, out, err = tag(content, "--encoding", "utf-8", "--lenient")
    assert (code, [r["id"] for r in records(out)]) == (0, ["1", "3"]) and "line 2" in err


def test_lists_of_names(tag, tmp_path):
    (tmp_path / "force.tsv").write_text("工作\tORG\n", encoding="utf-8")
    (tmp_path / "forbid.txt").write_text("成都\r\n\r\n", encoding="utf-16")
    out = tag(TEXTS[0], "--force", tmp_path / "force.tsv", "--forbid", tmp_path / "forbid.txt").out
    assert [span["text"] for span in records(out)[0]["spans"]] == ["孙磊", "华西医院", "工作"]


@pytest.mark.parametrize("line", ["成都,LOC", '"成都"', "成都\u200b"])
def test_a_forbidden_name_is_read_however_it_was_typed(tag, tmp_path, line):
    (tmp_path / "forbid.txt").write_text(f"{line}\n", encoding="utf-8")
    out = tag(TEXTS[0], "--forbid", tmp_path / "forbid.txt").out
    assert [span["text"] for span in records(out)[0]["spans"]] == ["孙磊", "华西医院"]


def test_the_encoding_reaches_the_lists(tag, tmp_path):
    (tmp_path / "force.txt").write_text("郑伟\tORG", encoding="gbk")
    out = tag("郑伟".encode("gbk"), "--force", tmp_path / "force.txt", "--encoding", "gbk").out
    assert [(span["text"], span["label"]) for span in records(out)[0]["spans"]] == [("郑伟", "ORG")]


def test_import_files_put_the_least_confident_first(tag, tmp_path):
    content = "\n".join([*TEXTS, "王明在蓝山医院", "孙芳去了成海"])
    tasks = json.loads(tag(content, "--to", "label-studio").out)
    scores = [task["predictions"][0]["score"] for task in tasks]
    assert scores == sorted(scores) and scores[0] < scores[-1]
    (tmp_path / "doccano.jsonl").write_text(tag(content, "--to", "doccano").out, encoding="utf-8")
    again = read_corpus(tmp_path / "doccano.jsonl", unmarked="negative")
    assert [record.text for record in again] == [task["data"]["text"] for task in tasks]
    assert {r.text: r.spans for r in again}[TEXTS[0]] == CHINESE[0].spans


def test_any_pipeline_can_tag(tag, tmp_path):
    nlp = blank()
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "CITY", "pattern": "成都"}])
    nlp.to_disk(tmp_path / "ruler")
    [span] = records(tag(TEXTS[0], "--model", tmp_path / "ruler").out)[0]["spans"]
    assert (span["start"], span["label"], span["score"]) == (3, "CITY", None)


def test_several_processes_give_the_same_output(tag):
    content = "\n".join(f"{number}{text}" for number in range(300) for text in TEXTS)
    assert tag(content, "--processes", "2").out == tag(content).out


def test_a_missing_model_says_how_to_install_one(ncner, tmp_path, monkeypatch):
    monkeypatch.setattr("spacy.util.is_package", lambda name: False)
    code, _, err = ncner("explain", "成都")
    assert code == 2 and "pip install ./assets/zh_ncner" in err


def test_a_closed_pipe_ends_it_quietly(tiny_folder, tmp_path):
    (tmp_path / "in.txt").write_text(f"{TEXTS[0]}\n" * 3000, encoding="utf-8")
    command = [sys.executable, "-m", "ncner_spacy", "tag", tmp_path / "in.txt", "-m", tiny_folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["id"] == "1"
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
        assert process.wait() == 0


ROWS = [{"id": 7, "text": TEXTS[1], "meta": {"a": [1]}}, {"text": TEXTS[0], "channel": "B"}]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS),
        "\n" + json.dumps(ROWS, indent=2),
        "".join(json.dumps(row, indent=1) + "\n" for row in ROWS),
        "".join("{ " + json.dumps(row)[1:] + "\n" for row in ROWS),
    ],
    ids=["array", "indented array", "indented objects", "spaced lines"],
)
def test_json_is_never_tagged_as_raw_text(ncner, tiny_folder, monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    out = records(ncner("tag", "-", "-m", tiny_folder).out)
    assert [record.pop("spans")[0]["text"] for record in out] == ["王芳", "孙磊"]
    assert out == [ROWS[0], {"id": "2", **ROWS[1]}]


def test_an_array_of_strings_is_texts_and_a_bad_item_is_named(tag):
    assert [record["text"] for record in records(tag(json.dumps(TEXTS)).out)] == TEXTS
    code, out, err = tag(json.dumps([ROWS[0], {"body": "好"}]))
    assert (code, len(records(out))) == (2, 1) and 'in item 2, "text" should be' in err
    code, out, err = tag(json.dumps(ROWS)[:-1])
    assert (code, out) == (2, "") and "--format text" in err


@pytest.mark.parametrize("line", ["[笑]孙磊到了", '["好"]他说', "[1] 孙磊", "{名字}到了"])
def test_brackets_alone_do_not_make_json(tag, line):
    assert [record["text"] for record in records(tag(line).out)] == [line]


def test_json_under_a_line_of_text_is_reported(tag):
    assert "line 2: this line looks like JSON" in tag(f"Export\n{json.dumps(ROWS[0])}").err


def test_json_in_a_fence_is_reported(tag):
    assert "looks like JSON" in tag(f"```json\n{json.dumps(ROWS, indent=2)}\n```").err


def test_import_files_keep_a_records_other_keys(tag):
    content = json.dumps(ROWS[0] | {"label": "positive"})
    [task] = json.loads(tag(content, "--to", "label-studio").out)
    assert task["data"] == ROWS[0] | {"id": "7", "label": "positive"}
    _, out, err = tag(content, "--to", "doccano")
    assert json.loads(out)["meta"] == ROWS[0]["meta"] and "cannot hold the keys 'label'" in err
