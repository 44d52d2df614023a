import pytest

from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.files.name_lists import read_name_list, read_names

LABELS = {"PER", "ORG"}


@pytest.fixture
def read(tmp_path):
    def run(text, name="names.txt", encoding="utf-8", **settings):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_names(tmp_path / name, labels=LABELS, **settings)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize(
    "text",
    [
        "孙磊\tPER\n华西医院\tORG\n",
        "\r\n孙磊 \tper\t\r\n\t\r\n华西医院\t ORG",
        'name,label\n"孙磊",PER\n华西医院, ORG\n',
        "类型;名称\nPER;孙磊\nORG;华西医院\n",
        "孙磊，PER\r华西医院，ORG",
        "PER\t\t孙磊\nＯＲＧ\t\t华西医院",
        "id,名称,city,label\n1,孙磊,成都,PER\n2,华西医院,成都,ORG",
        "孙磊  PER\n华西医院 ORG\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, text, encoding):
    assert read(text, encoding=encoding) == {"PER": ["孙磊"], "ORG": ["华西医院"]}


def test_commas_and_spaces_in_plain_names_are_kept(read):
    assert read("Apple, Inc.\nAcme Org\n", default="ORG") == {"ORG": ["Apple, Inc.", "Acme Org"]}
    assert read('"Apple, Inc."\n', "names.csv", default="ORG") == {"ORG": ["Apple, Inc."]}


@pytest.mark.parametrize("text", ["姓名\n孙磊\n", "客户名单\n孙磊\tPER", "客户\nid,name\n7,孙磊"])
def test_a_title_is_left_out_and_reported(read, text):
    with pytest.warns(InputWarning, match="line 1: .* is taken for a heading"):
        assert read(text, default="PER") == {"PER": ["孙磊"]}


@pytest.mark.parametrize(
    "text", ["孙磊\tNAME", "孙磊,name", "name,label\n孙磊,NAME", "id,name\n7,孙磊"]
)
def test_name_can_be_a_label(read, text):
    assert read(text, default="PER", label_map={"NAME": "PER"}) == {"PER": ["孙磊"]}


def test_labels_follow_the_map(read):
    label_map = {"PERSON": "PER", "DATE": ""}
    assert read("孙磊\tPERSON\n今天\tDATE\n", label_map=label_map) == {"PER": ["孙磊"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("孙磊\n", "line 1: '孙磊' has no label.*ORG, PER after it.$"),
        ("孙磊\tPER\n成都\tLOC\n", "line 2: '成都' has the label 'LOC'"),
        ("成都\tLOC\n孙磊\tPER\n", "line 1: '成都' has the label 'LOC'"),
        ("孙磊\tPER\n王芳\n", "line 2: '王芳' has no label"),
        ('孙磊,PER\n"王\n芳",PER\n', "line 2: this row does not hold exactly one name"),
        ("孙磊\tPER\t3\n", "line 1: this row does not hold exactly one name"),
        ("\n \n", "no names"),
    ],
)
def test_a_bad_list_names_its_line(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.fixture
def listed(tmp_path):
    def run(text, saved="utf-8", **settings):
        (tmp_path / "list.txt").write_bytes(text.encode(saved))
        return read_name_list(tmp_path / "list.txt", **settings)

    return run


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{"labels": {"LOC"}}, {"hotwords": True}])
@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("西安,LOC", "LOC"),
        ("西安，CITY", "CITY"),
        ("西安 GPE", "GPE"),
        ('"西安";"LOC"\u200b', "LOC"),
        ("LOC\t西安", "LOC"),
        ('"西安"', None),
        ("“西安”", None),
        ("'西安'", None),
        ("西安\u200b", None),
        ("\u202a 西\u200b安\u3000", None),
    ],
)
def test_a_label_is_optional_for_each_name(listed, line, label, settings):
    names = listed(f"# places\n成都\n{line}\n上海\n", **settings)
    assert [item[:3] for item in names] == [
        ("成都", None, 2),
        ("西安", label, 3),
        ("上海", None, 4),
    ]


def test_several_names_on_a_line_are_reported(listed):
    with pytest.warns(InputWarning, match="line 1: '西安、成都' is read as one name"):
        assert [item.name for item in listed("西安、成都\n#春晚#")] == ["西安、成都", "#春晚#"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("林若舟 20\nNew York 30\n", [("林若舟", 20), ("New York", 30)]),
        ("小米 14\n孙磊\n", [("小米 14", None), ("孙磊", None)]),
        ("Windows 11\n1,500\n", [("Windows 11", None), ("1,500", None)]),
        ("孙磊,20\n成都 :1.5 #0.3\n", [("孙磊", 20), ("成都", 1.5)]),
        ("孙磊\tPER\t20\n成都\tcheng du\n", [("孙磊", 20), ("成都", None)]),
    ],
)
def test_hotwords_have_weights(listed, text, expected):
    assert [(item.name, item.weight) for item in listed(text, hotwords=True)] == expected


@pytest.mark.parametrize("saved", ["gbk", "utf-8", "utf-16"])
def test_the_commands_encoding_reaches_a_list_that_is_not_in_unicode(listed, saved):
    # In GBK, these four bytes are also valid UTF-8.
    assert [item.name for item in listed("郑伟", saved, encoding="gbk")] == ["郑伟"]
