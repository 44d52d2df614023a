"""`ncner redact` on text, CSV and JSON: every byte but the masks stays."""

import csv
import io
import json
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from ncner_spacy.files.editing import cells, opening, text_files
from ncner_spacy.files.editing.cells import Change, Edit, Selection

CSV = (
    "三月工单\n\n编号,内容,备注\n007,孙磊到了,王芳\n,,\n"
    '"008","他说""好""\n电话13812345678", =1+1\n009,没事,'
)
MASKED = CSV.replace("孙磊", "[PERSON_1]").replace("13812345678", "[PHONE_1]")
SAVED = {
    **{
        codec: lambda text, codec=codec: text.encode(codec)
        for codec in ("utf-8", "utf-8-sig", "gb18030", "utf-16")
    },
    "big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "excel's hint": lambda text: f"sep=;\n{text.replace(',', ';')}".encode(),
    "spaces": lambda text: text.replace('","', '", "').encode(),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_table_changes_only_in_its_masks(run, saved):
    outcome, written = run(SAVED[saved](CSV), "--column", "内容")
    assert written == SAVED[saved](MASKED)
    assert "Masked 2 details in 2 of 3 texts" in outcome.out and "can still miss" in outcome.out


@given(
    st.lists(st.lists(st.text('甲, "\n', max_size=5), min_size=3, max_size=3), max_size=4),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_cell_can_be_found_and_changed(rows, quoting):
    rows = [["a", "b", "c"], *([f"x{a}", f"乙{b}", f"x{c}"] for a, b, c in rows)]
    out = io.StringIO()
    csv.writer(out, quoting=quoting).writerows(rows)
    decoded = text_files.Decoded(out.getvalue().encode(), "utf-8", "t.csv")
    file = text_files.CsvFile(decoded, Selection(["b"], lambda name: False))
    saved = file.saved([Change(item.cells[0], [Edit(0, 1, "[丙]")]) for item in file.items])
    found = list(csv.reader(io.StringIO(b"".join(saved).decode(), newline="")))
    assert found == [[a, b.replace("乙", "[丙]"), c] for a, b, c in rows]


def test_one_column_whose_cells_hold_commas(run):
    written = run('内容\n孙磊,到了\n"王芳,好"\n孙磊,"好"\n', "--column", "内容")[1]
    assert written.decode() == '内容\n[PERSON_1],到了\n"[PERSON_1],好"\n"[PERSON_1],好"\n'


def test_the_other_cells_of_a_row_tell_who_is_meant(run):
    table = "客户姓名,内容\n成功,成功来过，孙磊没来\n无,成功来过，无果\n"
    outcome, written = run(table, "--column", "内容")
    assert written.decode() == table.replace("成功来过，孙磊", "[PERSON_1]来过，[PERSON_2]")
    assert "'客户姓名'" in outcome.err and "not masked" in outcome.err
    outcome, written = run(table, "--column", "内容", "--column", "客户姓名")
    assert written.decode().splitlines()[1] == "[PERSON_1],[PERSON_1]来过，[PERSON_2]没来"
    assert outcome.err == ""


def test_a_column_of_details_is_masked_whatever_their_form(run):
    options = [part for name in ("电话", "Address") for part in ("--column", name)]
    written = run("电话,Address\n62873345,老槐树旁边那家\n无,同上\n", *options)[1]
    assert written.decode() == "电话,Address\n[PHONE_1],[ADDRESS_1]\n无,同上\n"


def test_a_text_file_is_one_text_or_one_on_each_line(run):
    text = "王芳说成功来过\r\n\r\n原告：成功\r\n".encode("gb18030")
    written = run(text, name="in.txt")[1].decode("gb18030")
    assert written == "[PERSON_1]说[PERSON_2]来过\r\n\r\n原告：[PERSON_2]\r\n"
    written = run(text, "--format", "lines", name="in.txt")[1].decode("gb18030")
    assert written == "[PERSON_1]说成功来过\r\n\r\n原告：[PERSON_1]\r\n"


@pytest.mark.parametrize(
    "content",
    [
        '{"id":1.10,"text":"孙磊说\\"好\\"\\n", "by":"王芳"}\n\n{"text": null}\n',
        '[\n {"Text": "孙磊", "n": [1e3, {}]},\n {"text": ["好", {"a": "孙磊"}]}\n]',
        '[\n"孙磊",\n"好"\n]',
        '{"text": "孙磊到了", "spans": [{"start": 0, "end": 2, "text": "孙磊"}]}',
    ],
)
def test_json_changes_only_in_its_masks(run, content):
    assert run(content, name="in.jsonl")[1].decode() == content.replace("孙磊", "[PERSON_1]")


def test_keys_of_json_can_be_chosen(run):
    record = {"name": "成功", "phone": 13812345678, "chat": [{"content": "成功来过"}]}
    options = ("--column", "content", "--column", "phone")
    written = run(json.dumps(record), *options, name="in.txt")[1]
    masked = {"name": "成功", "phone": "[PHONE_1]", "chat": [{"content": "[PERSON_1]来过"}]}
    assert written.decode() == json.dumps(masked)


@pytest.mark.parametrize(
    ("content", "name", "options", "message"),
    [
        (CSV, "in.csv", [], "--column among '编号', '内容', '备注'"),
        (CSV, "in.csv", ["--column", "正文"], "The columns are '编号', '内容', '备注'"),
        ("a,b\n1,孙磊,2\n", "in.csv", ["--column", "b"], "line 2: the row has 3 cells"),
        ('{"body": "孙磊"}', "in.jsonl", [], "no record has the key 'text'. The keys are 'body'"),
        ('{"text": "好"}\n{"text": "孙磊', "in.jsonl", [], "line 2: this is not valid JSON"),
        (b"ok\n\xff\n", "in.txt", ["--encoding", "utf-8"], "line 2: the bytes ff"),
        ("孙磊", "in.txt", ["--format", "pdf"], "'pdf' is not a format"),
        ("孙磊", "in.txt", ["--labels", "PERSON,CITY"], "no label 'CITY'"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run, content, name, options, message):
    outcome, written = run(content, *options, name=name)
    assert (outcome.code, written) == (2, None) and message in outcome.err


@pytest.mark.parametrize(("module", "limit"), [(opening, "MAX_FILE"), (cells, "MAX_ROWS")])
def test_a_file_past_a_limit_is_refused_before_a_model_is_loaded(run, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    outcome, _ = run(CSV, "--column", "内容", "--model", "missing")
    assert outcome.code == 2 and "limit of 2" in outcome.err


@pytest.mark.parametrize("option", ["--output", "--html"])
def test_the_input_is_never_overwritten(run, tmp_path, option):
    (tmp_path / "link.csv").symlink_to(tmp_path / "in.csv")
    outcome, _ = run(CSV, "--column", "内容", option, tmp_path / "link.csv")
    assert outcome.code == 2 and (tmp_path / "in.csv").read_bytes() == CSV.encode()


def test_the_format_does_not_change(run, tmp_path):
    outcome, _ = run(CSV, "--column", "内容", "--output", tmp_path / "out.xlsx")
    assert outcome.code == 2 and "End its name in .csv" in outcome.err


def test_in_a_pipe_the_summary_goes_to_stderr(ncner, listed_folder, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("孙磊到了\n".encode())))
    _, out, err = ncner("redact", "-", "-m", listed_folder, "--json")
    assert (out, json.loads(err)["masked"]["PERSON"]) == ("[PERSON_1]到了\n", 1)


def test_lists_of_names(run, tmp_path):
    (tmp_path / "force.txt").write_text("山山\n", encoding="utf-8")
    (tmp_path / "forbid.txt").write_text("王芳\n", encoding="utf-8")
    options = ("--force", tmp_path / "force.txt", "--forbid", tmp_path / "forbid.txt")
    assert run("山山见王芳", *options, name="in.txt")[1].decode() == "[PERSON_1]见王芳"


def test_it_says_how_to_get_the_full_pipeline(ncner, tmp_path, monkeypatch):
    monkeypatch.setattr(spacy.util, "is_package", lambda name: name == "zh_ncner")
    (tmp_path / "in.txt").write_text("孙磊", encoding="utf-8")
    code, _, err = ncner("redact", tmp_path / "in.txt")
    assert code == 2 and "`pip install ./assets/zh_ncner_full`" in err


def test_the_review_page_shows_doubts_as_text(run, tmp_path, open_report):
    text = "孙磊到了\n<img src=x>房屋归华丽所有\n方圆，18857120093"
    options = ("--html", tmp_path / "review.html", "--threshold", "PERSON=0.6")
    run(text, *options, name="in.txt")
    page = open_report(tmp_path / "review.html")
    assert page.locator(".doubts mark").all_inner_texts() == ["华丽", "方圆"]
    assert page.locator(".doubts td:first-child").all_inner_texts() == ["line 2", "line 3"]
    assert "<img src=x>" in page.inner_text("main") and not page.locator("img").count()
