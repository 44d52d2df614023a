import datetime
from itertools import count

import pytest
from openpyxl import Workbook

from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.files import workbooks
from ncner_spacy.files.tables import read_table, text_table

CSV = '编号,内容\n007,"孙磊说：""好"",明天\n\n到成都"\n008,我们今天开会\n'
ROWS = [["007", '孙磊说："好",明天\n\n到成都'], ["008", "我们今天开会"]]


def separated(mark):
    return CSV.replace("号,", f"号{mark}").replace("7,", f"7{mark}").replace("8,", f"8{mark}")


SAVED = {
    "clean": CSV.encode(),
    **{encoding: CSV.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "gb18030")},
    **{f"separator {mark!r}": separated(mark).encode() for mark in "\t;|，"},
    "crlf": CSV.replace("\n", "\r\n").encode(),
    "excel's hint": f"sep=:\n{separated(':')}".encode(),
    "title": f"三月工单\n\n{CSV}".encode(),
    "title with cells": f"三月工单,\n导出,2024\n{CSV}".encode(),
    "title with a comma": f"Tickets, March\n{separated(';')}".encode(),
    "empty rows": ("\n" + CSV.replace("\n008", "\n,\n \n008") + "\n\n").encode(),
    "joined with cat": CSV.replace("008", "\ufeff编号,内容\n008").encode(),
}


@pytest.fixture
def table(tmp_path):
    def read(data, columns=("内容",)):
        (tmp_path / "t.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_table(tmp_path / "t.csv", columns=columns)

    return read


def cells(table):
    return [row.cells for row in table.rows]


@pytest.mark.parametrize("saved", SAVED)
def test_a_table_is_the_same_however_it_was_saved(table, saved):
    found = table(SAVED[saved])
    assert (found.column("内容"), cells(found)) == (1, ROWS)


def test_a_cell_of_two_lines_in_the_middle_of_a_row_of_tabs(table):
    assert cells(table('a\t内容\tb\n1\t"上\n下"\t2\n')) == [["1", "上\n下", "2"]]


def test_a_row_knows_its_first_line_and_the_title_is_kept(table):
    found = table(SAVED["title"])
    assert [row.line for row in found.rows] == [4, 7]
    assert [row.cells for row in found.title] == [["三月工单"]]


def test_a_missing_column_lists_those_there_are(table):
    with pytest.raises(InputError, match="line 3: there is no column '正文'. .* '编号', '内容'"):
        table(SAVED["title"], ["正文"]).column("正文")


def test_a_column_is_found_in_any_case_but_never_guessed(table):
    found = table("ID, Pred Text,a,a\n1,2,3,4\n", ["pred_text"])
    assert found.column("pred_text") == 1
    with pytest.raises(InputError, match="2 columns are named 'a'"):
        found.column("a")


def test_one_column_keeps_its_commas(table):
    assert cells(table('内容\nhello, Ada\n你好，孙磊\n"a\nb"\n')) == [
        ["hello, Ada"],
        ["你好，孙磊"],
        ["a\nb"],
    ]


def test_tabs_that_nobody_quoted_keep_their_quotes(table):
    rows = [["1", '"Hello," he said'], ["2", '"It goes on'], ["3", 'to here."'], ["4", '"Open']]
    assert cells(table("id\t内容\n" + "".join(f"{a}\t{b}\n" for a, b in rows))) == rows


@pytest.mark.parametrize(
    "text, message",
    [
        ("id,内容\n1,a,b\n", "line 2: the row has 3 cells and the header 2"),
        ('id,内容\n1,"open\n2,b\n', "line 2: a cell's opening quote is not closed"),
        ("\n \n", "the table is empty"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as .xlsx or CSV"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_fault_names_its_line_and_cause(table, text, message):
    with pytest.raises(InputError, match=message):
        cells(table(text))


def test_a_short_row_is_reported(table):
    with pytest.warns(InputWarning, match="line 2: the row has 1 of the header's 2 cells"):
        assert cells(table("id,内容\n1\n")) == [["1", ""]]


def test_rows_come_before_the_input_ends():
    lines = (f"{number},text" if number else "id,内容" for number in count())
    assert next(text_table(lines, "endless", ["内容"]).rows).cells == ["1", "text"]


@pytest.fixture
def workbook(tmp_path):
    def save(*rows, formats=(), again=False):
        book = Workbook()
        book.active.append(["notes"])
        for name in ["data", "more"][: 1 + again]:
            sheet = book.create_sheet(name)
            for row in (["三月工单"], [], ["编号", "内容"], *rows):
                sheet.append(row)
            for cell, number_format in formats:
                sheet[cell].number_format = number_format
        book.save(tmp_path / "t.xlsx")
        return read_table(tmp_path / "t.xlsx", columns=["内容"])

    return save


def test_a_workbook_gives_what_excel_shows(workbook):
    rows = [7, "a\nb"], [], ["008", 13800138000], [datetime.date(2024, 3, 5), 0.15], [1.5]
    found = workbook(*rows, formats=[("A4", "000"), ("B7", "0%"), ("B8", "0")])
    assert list(found.rows) == [
        (4, ["007", "a\nb"]),
        (6, ["008", "13800138000"]),
        (7, ["2024-03-05", "15%"]),
        (8, ["1.5", ""]),
    ]


def test_a_sheet_that_is_not_read_is_named(workbook):
    with pytest.warns(InputWarning, match="only the sheet 'data' is read, not 'more'"):
        workbook(["1", "a"], again=True)


def test_a_formula_with_no_value_is_not_read_as_empty(workbook):
    with pytest.raises(InputError, match="the formula in B4 has no saved value"):
        workbook(["1", "=A1"])


def test_a_workbook_past_the_limit_is_refused(workbook, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_WORKBOOK", 1000)
    with pytest.raises(InputError, match="limit of 1,000 bytes"):
        workbook(["1", "a"])
