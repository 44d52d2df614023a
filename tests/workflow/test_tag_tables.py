"""`ncner tag` on tables, whole files and folders, and its own tables."""

import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from ncner_spacy.workflow import tag_sources
from tests.small_models import CHINESE

FIRST, SECOND, _, NONE = (record.text for record in CHINESE[:4])
TABLE = f'编号,内容,备注\n007,{FIRST},=1+1\n008,"{SECOND}\n{NONE}",-5\n009,,\n'
TICKETS = Path(__file__).parents[1] / "cases/files/tickets.csv"


@pytest.fixture
def tag(ncner, tiny_folder, tmp_path):
    def run(content, *options, name="in.csv"):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        return ncner("tag", tmp_path / name, "--model", tiny_folder, *options)

    return run


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def workbook(rows):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.encode("gb18030"),
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        "三月工单\n\n" + TABLE.replace(",", "\t"),
        workbook([["三月工单"], *csv.reader(io.StringIO(TABLE))]),
    ],
    ids=["utf-8", "gb18030", "windows", "title and tabs", "xlsx"],
)
def test_a_record_for_each_row_with_the_other_columns(tag, content):
    found = records(tag(content, "--column", "内容").out)
    assert [(r["编号"], r["text"], r["备注"]) for r in found] == [
        ("007", FIRST, "=1+1"),
        ("008", f"{SECOND}\n{NONE}", "-5"),
        ("009", "", ""),
    ]
    assert [span["text"] for span in found[0]["spans"]] == ["孙磊", "成都", "华西医院"]


def test_the_tickets_give_four_records(tag):
    found = records(tag(TICKETS.read_bytes(), "--column", "内容").out)
    assert [(r["id"], r["text"].count("\n")) for r in found] == [
        ("2", 0),
        ("3", 0),
        ("4", 1),
        ("6", 0),
    ]


def test_no_column_hides_another(tag):
    [record] = records(tag(f"id,text,spans,a,a,,内容\nx,1,2,3,4,5,{NONE}", "--column", "内容").out)
    others = {"text_2": "1", "spans_2": "2", "a": "3", "a_2": "4", "column_6": "5"}
    assert record == {"id": "x", "text": NONE, "spans": [], **others}


def test_a_missing_column_lists_those_there_are(tag):
    listed = "'编号', '内容', '备注'"
    code, out, err = tag(TABLE, "--column", "正文")
    assert (code, out) == (2, "") and listed in err
    code, _, err = tag(workbook(csv.reader(io.StringIO(TABLE))), name="in.xlsx")
    assert code == 2 and "--column" in err and listed in err
    code, out, err = tag(TABLE)
    assert (code, len(records(out))) == (0, 5) and "--column" in err


def test_a_row_with_too_many_cells_can_be_passed(tag):
    content = "a,b\n1,好\n2,好,好\n3,好\n4,5,6\n"
    code, out, err = tag(content, "--column", "b")
    assert (code, len(records(out))) == (2, 1) and "line 3" in err
    code, out, err = tag(content, "--column", "b", "--lenient")
    assert [r["a"] for r in records(out)] == ["1", "3"] and "line 3" in err and "line 5" in err


def test_column_names_a_key_of_json(tag):
    line = json.dumps({"正文": FIRST, "text": "kept"})
    [record] = records(tag(line, "--column", "正文", name="in.jsonl").out)
    assert (record["text"], record["text_2"], len(record["spans"])) == (FIRST, "kept", 3)
    assert "'正文', 'text'" in tag(line, "--column", "body", name="in.jsonl").err


def test_csv_has_a_row_for_each_entity_and_no_formula(tag):
    _, out, err = tag(TABLE.replace("备注", "@label"), "--column", "内容", "--to", "csv")
    header, *rows = csv.reader(io.StringIO(out, newline=""))
    own = ["entity", "label", "start", "end", "score", "context"]
    assert header == ["\ufeffid", "编号", "'@label", *own]
    assert rows[0][:7] + rows[0][8:] == ["2", "007", "'=1+1", "孙磊", "PER", "0", "2", FIRST]
    assert [row[2:4] for row in rows[3:]] == [["-5", "王芳"], ["-5", "上海"]]
    assert "'007'" in err and "--to xlsx" in err


def test_a_table_has_the_keys_of_every_record(tag):
    lines = [{"text": FIRST}, {"text": SECOND, "label": ["a"], "n": 12345678901234567890}]
    out = tag("\n".join(map(json.dumps, lines)), "--to", "csv", name="in.jsonl").out
    last = list(csv.DictReader(io.StringIO(out)))[-1]
    assert (last["label_2"], last["n"], last["label"]) == ('["a"]', "12345678901234567890", "LOC")


def test_xlsx_keeps_text_as_text(tag, tmp_path):
    options = ("--column", "内容", "--to", "xlsx")
    assert "--output" in tag(TABLE, *options).err
    assert tag(TABLE.replace("-5", "\x01"), *options, "--output", tmp_path / "out.xlsx").code == 0
    row = load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.value for cell in row[:7]] == ["2", "007", "=1+1", "孙磊", "PER", 0, 2]
    assert row[2].data_type == "s"


def test_the_input_is_not_the_output(tag, tmp_path):
    code, _, err = tag(TABLE, "--column", "内容", "--output", tmp_path / "in.csv")
    assert code == 2 and "also the input" in err
    assert (tmp_path / "in.csv").read_bytes() == TABLE.encode()


def test_a_whole_file_is_one_text(tag, monkeypatch):
    text = f"{NONE}\r\n{FIRST}\r\n"
    [record] = records(tag(text.encode("gb18030"), "--whole", name="a.txt").out)
    assert (record["id"], record["text"]) == ("a.txt", text)
    assert record["spans"][0]["start"] == text.index("孙磊")
    monkeypatch.setattr(tag_sources, "MAX_LINE", 5)
    assert "limit of 5 characters" in tag(text, "--whole", name="a.txt").err


def test_a_folder(tag, tmp_path):
    (tmp_path / "in/sub").mkdir(parents=True)
    assert "no text" in tag(None, name="in").err
    files = {"a.txt": f"{FIRST}\n{NONE}", "sub/b.csv": TABLE, "c.png": "x", "~$d.xlsx": "x"}
    for name, content in files.items():
        (tmp_path / "in" / name).write_text(content, encoding="utf-8", newline="")
    _, out, err = tag(None, "--column", "内容", name="in")
    ids = ["a.txt:1", "a.txt:2", "sub/b.csv:2", "sub/b.csv:3", "sub/b.csv:5"]
    assert [r["id"] for r in records(out)] == ids and "'.png'" in err
    whole = records(tag(None, "--whole", name="in").out)
    assert [(r["file"], r["text"]) for r in whole] == list(files.items())[:2]
    code, _, err = tag(None, name="in")
    assert code == 2 and "b.csv" in err and "--column" in err
    code, out, err = tag(None, "--lenient", name="in")
    assert (code, len(records(out))) == (0, 2) and "rest of the file is left out" in err
