import pytest

from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.files.name_lists import read_names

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
        ("孙磊\n", "line 1: '孙磊' has no label.*--labels"),
        ("孙磊\tPER\n成都\tLOC\n", "line 2: '成都' has the label 'LOC'"),
        ("成都\tLOC\n孙磊\tPER\n", "line 1: '成都' has the label 'LOC'"),
        ("孙磊\tPER\n王芳\n", "line 2: '王芳' has the label ''"),
        ('孙磊,PER\n"王\n芳",PER\n', "line 2: this row does not hold exactly one name"),
        ("孙磊\tPER\t3\n", "line 1: this row does not hold exactly one name"),
        ("\n \n", "no names"),
    ],
)
def test_a_bad_list_names_its_line(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
