"""`ncner redact` on Excel: the rest of the workbook stays, and the old text leaves no trace."""

import datetime
import io
import re
import zipfile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart
from openpyxl.styles import Font

SHEET = "xl/worksheets/sheet1.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def sheet_of(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def packed(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, xml in members.items():
            archive.writestr(name, xml)
    return out.getvalue()


def as_excel_saves(rows, strings):
    """A workbook with shared strings, the saved values of formulas, and their order."""
    members = parts(saved(Workbook()))
    members[SHEET] = f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>'
    members["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}">{strings}</sst>'
    members["xl/calcChain.xml"] = f'<calcChain xmlns="{MAIN}"><c r="A3" i="1"/></calcChain>'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml"
    for part in ("sharedStrings", "calcChain"):
        entries = {
            "[Content_Types].xml": f'<Override PartName="/xl/{part}.xml" '
            f'ContentType="{kind}.{part}+xml"/>',
            "xl/_rels/workbook.xml.rels": f'<Relationship Id="{part}" Type="{KINDS}/{part}" '
            f'Target="{part}.xml"/>',
        }
        for name, entry in entries.items():
            if part not in members[name]:
                members[name] = re.sub(r"(?=</\w+>$)", entry, members[name])
    return packed(members)


@pytest.fixture
def mask(run):
    return lambda data, *options: run(data, "--column", "内容", *options, name="in.xlsx")


def values(data, **options):
    return list(load_workbook(io.BytesIO(data), **options).active.values)


def test_types_styles_charts_and_other_sheets_stay(mask):
    day = datetime.datetime(2026, 3, 1, 10)
    book = sheet_of(
        ["三月工单"],
        ["编号", "时间", "内容", "金额"],
        ["007", day, " 孙磊<&>到了\n好 ", 1.5],
        [8, True, 13812345678, "=D3*2"],
        [9, None, 42],
    )
    book.active["C3"].font = Font(bold=True)
    book.active.merge_cells("A1:D1")
    book.active.add_chart(BarChart(), "F1")
    book.create_sheet("汇总").append(["合计", 3])
    outcome, written = mask(saved(book))
    assert values(written)[2:] == [
        ("007", day, " [PERSON_1]<&>到了\n好 ", 1.5),
        (8, True, "[PHONE_1]", "=D3*2"),
        (9, None, 42, None),
    ]
    assert load_workbook(io.BytesIO(written)).active["C3"].font.bold
    before, after = parts(saved(book)), parts(written)
    assert list(before) == list(after) and "'汇总'" in outcome.err and "charts" in outcome.err
    changed = {name for name in before if before[name] != after[name]}
    assert changed - {"xl/sharedStrings.xml", "docProps/core.xml"} == {SHEET}
    assert not re.search("孙磊|13812345678", "".join(after.values()))


def test_every_sheet_with_the_column_is_masked(mask):
    book = sheet_of(["内容"], ["孙磊"])
    hidden = book.create_sheet("旧")
    hidden.sheet_state = "hidden"
    hidden["B3"], hidden["B7"] = "内容", "王芳"
    assert load_workbook(io.BytesIO(mask(saved(book))[1]))["旧"]["B7"].value == "[PERSON_1]"


def test_text_never_becomes_a_formula(mask):
    book = sheet_of(["内容"], ["=孙磊+1"], ['=HYPERLINK("王芳")'])
    book.active["A2"].data_type = "s"
    outcome, written = mask(saved(book))
    cells = load_workbook(io.BytesIO(written)).active["A"][1:]
    assert [cell.value for cell in cells] == ["=[PERSON_1]+1", '=HYPERLINK("[PERSON_1]")']
    assert {cell.data_type for cell in cells} == {"s"} and "held a formula" in outcome.err


def test_the_fonts_inside_a_cell_stay(mask):
    text = CellRichText("请孙", TextBlock(InlineFont(b=True), "磊尽快"), "回电")
    rich = values(mask(saved(sheet_of(["内容"], [text])))[1], rich_text=True)[1][0]
    assert list(map(str, rich)) == ["请[PERSON_1]", "尽快", "回电"] and rich[1].font.b


@pytest.mark.parametrize("other_link", [False, True])
def test_the_link_of_a_masked_cell_goes(mask, other_link):
    book = sheet_of(["内容", "来源"], ["sun@example.com", "帮助"])
    book.active["A2"].hyperlink = "mailto:sun@example.com"
    if other_link:
        book.active["B2"].hyperlink = "https://example.com/help"
    written = mask(saved(book))[1]
    assert "sun@" not in "".join(parts(written).values())
    assert ("<hyperlinks" in parts(written)[SHEET]) == other_link
    assert bool(load_workbook(io.BytesIO(written)).active["B2"].hyperlink) == other_link


def test_shared_strings_and_saved_values(mask):
    strings = "".join(f"<si><t>{text}</t></si>" for text in ("内容", "备注", "王芳"))
    strings += "<si><r><t>孙磊</t></r><r><rPr><b/></rPr><t>好</t></r>"
    strings += '<rPh sb="0" eb="2"><t>sunlei</t></rPh></si>'
    rows = (
        '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
        '<row><c t="s"><v>2</v></c><c t="s"><v>2</v></c></row>'
        '<row r="3"><c r="A3" t="str"><f>B2</f><v>王芳</v></c>'
        '<c r="B3"><f>1+1</f><v>2</v></c></row>'
        '<row><c t="s"><v>3</v></c><c/></row>'
    )
    written = mask(as_excel_saves(rows, strings))[1]
    expected = [("[PERSON_1]", "王芳"), ("[PERSON_1]", 2), ("[PERSON_1]好", None)]
    assert values(written, data_only=True)[1:] == expected
    assert not re.search("孙磊|sunlei|calcChain", "".join(parts(written).values()))


def test_a_formula_that_others_share_is_refused(mask):
    rows = (
        '<row><c t="s"><v>0</v></c></row>'
        '<row><c t="str"><f t="shared" ref="A2:A3" si="0">B2</f><v>王芳</v></c></row>'
    )
    outcome, written = mask(as_excel_saves(rows, "<si><t>内容</t></si>"))
    assert written is None and "paste it as values" in outcome.err


def test_a_cell_cannot_outgrow_excel(mask):
    data = saved(sheet_of(["内容"], ["孙磊" + " " * 32_760]))
    assert "--mask stars" in mask(data)[0].err


def test_a_workbook_with_nothing_to_mask_is_copied(mask):
    data = saved(sheet_of(["内容"], ["没事"]))
    assert mask(data)[1] == data


def test_a_missing_column_lists_those_there_are(mask):
    outcome, _ = mask(saved(sheet_of(["编号", "正文"], [1, "孙磊"])))
    assert outcome.code == 2 and "'编号', '正文'" in outcome.err
