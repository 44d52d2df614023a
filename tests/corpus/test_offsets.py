import pytest

from ncner_spacy.core.errors import InputError

TEXT = "😀𠮷田到了"
OPEN_CASE = {"text": TEXT, "label": [[2, 5, "PER"]]}


def record(text, start, end, stored):
    return {"text": text, "spans": [{"start": start, "end": end, "label": "PER", "text": stored}]}


def test_unproven_units_give_a_warning_that_names_the_option(read):
    assert read([OPEN_CASE], warns="--offsets utf-16") == [(TEXT, [(2, 5, "PER")])]


@pytest.mark.parametrize(("units", "span"), [("utf-16", (1, 3)), ("code-points", (2, 5))])
def test_the_user_settles_the_units(read, units, span):
    assert read([OPEN_CASE], offsets=units) == [(TEXT, [(*span, "PER")])]


def test_stored_text_proves_the_units(read):
    assert read([record(TEXT, 2, 5, "𠮷田")], warns="UTF-16") == [(TEXT, [(1, 3, "PER")])]
    assert read([record(TEXT, 1, 3, "𠮷田")]) == [(TEXT, [(1, 3, "PER")])]


def test_an_offset_past_the_end_proves_the_units_of_the_whole_file(read):
    found = read([OPEN_CASE, {"text": "😀孙磊", "label": [[2, 4, "PER"]]}], warns="moves 2 span")
    assert [spans for _, spans in found] == [[(1, 3, "PER")]] * 2


def test_the_projects_own_offsets_are_code_points(read):
    assert read([record(TEXT, 2, 5, None)]) == [(TEXT, [(2, 5, "PER")])]


@pytest.mark.parametrize(
    ("text", "given", "right", "cause"),
    [
        ("你好\r\n孙磊", (3, 5), (4, 6), "count CRLF as one character"),
        ("你好\n孙磊", (4, 6), (3, 5), "count each line end as CRLF"),
        ("😀😀\r\n孙磊", (5, 7), (4, 6), "count UTF-16 units and count CRLF as one character"),
        ("你好孙磊", (2, 3), (2, 4), "include their end"),
    ],
)
def test_a_proven_repair_is_made_and_reported(read, text, given, right, cause):
    assert read([record(text, *given, "孙磊")], warns=cause) == [(text, [(*right, "PER")])]


@pytest.mark.parametrize(
    ("span", "message", "repaired"),
    [
        ((0, 2, "孙磊"), "covers '你好'", [(2, 4, "PER")]),
        ((0, 2, "李明"), "covers '你好'", []),
        ((2, 9, None), "outside its text of 4 characters", []),
        ((-2, 4, None), "outside its text", []),
        ((2, 2, None), "is empty", []),
    ],
)
def test_offsets_that_do_not_fit_are_an_error(read, span, message, repaired):
    content = [record("你好孙磊", *span)]
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        read(content)
    assert read(content, lenient=True, warns=message) == [("你好孙磊", repaired)]


def test_warnings_past_the_twentieth_are_counted(read):
    assert len(read([OPEN_CASE] * 25, warns="5 more warnings of the kind offset-units")) == 25
