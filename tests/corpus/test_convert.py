import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ncner_spacy.core.errors import InputError, InputWarning
from ncner_spacy.core.records import Entity, Record
from ncner_spacy.corpus import read_corpus, split_corpus, write_corpus

ROWS = [{"text": f"孙磊到了{n}", "label": [[0, 2, "PER"]]} for n in range(50)]


@pytest.mark.parametrize("name", ["a.spacy", "a.jsonl", "new/a.bmes"])
def test_the_suffix_chooses_the_format(ncner, save, tmp_path, name):
    source = save(ROWS)
    code, out, err = ncner("convert", source, tmp_path / name)
    assert (code, out) == (0, "")
    assert "50 texts, 50 entities" in err
    assert read_corpus(tmp_path / name) == read_corpus(source)


def test_labels_are_renamed_and_dropped(ncner, save, tmp_path):
    source = save([{"text": "孙磊今天到", "label": [[0, 2, "NAME"], [2, 4, "DATE"]]}])
    outcome = ncner("convert", source, tmp_path / "a.jsonl", "--label-map", "NAME=PER,DATE=,X=Y")
    assert "names X, which the corpus does not have" in outcome.err
    assert read_corpus(tmp_path / "a.jsonl")[0].spans == ((0, 2, "PER"),)


def test_a_split_follows_its_seed(ncner, save, tmp_path):
    def split(name, seed):
        options = ["--split", "80,10,10", "--seed", seed]
        assert ncner("convert", save(ROWS), tmp_path / f"{name}.jsonl", *options).code == 0
        return [read_corpus(tmp_path / f"{name}.{part}.jsonl") for part in ("train", "dev", "test")]

    first = split("a", 1)
    assert list(map(len, first)) == [40, 5, 5]
    assert first == split("b", 1) != split("c", 2)


def test_a_split_into_a_folder(ncner, save, tmp_path):
    assert ncner("convert", save(ROWS), tmp_path / "out", "--split", "9:1").code == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "dev.spacy",
        "train.spacy",
    ]


@given(st.lists(st.text("aAＡ 乙丙", max_size=2), max_size=30), st.integers())
def test_a_split_loses_nothing_and_shares_no_text(texts, seed):
    records = [Record(text, (), str(n)) for n, text in enumerate([*texts, "一", "二", "三"])]
    parts = split_corpus(records, (8, 1, 1), seed=seed)
    assert all(parts)
    assert sorted((r for part in parts for r in part), key=lambda r: int(r.id)) == records
    fold = str.maketrans("AＡ", "aa", " ")
    keys = [{record.text.translate(fold) for record in part} for part in parts]
    assert sum(map(len, keys)) == len(set().union(*keys))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.xml"], "--to"),
        (["a.jsonl", "--to", "xml"], "not a format that can be written"),
        (["a.jsonl", "--split", "most"], "80,10,10"),
        (["a.jsonl", "--split", "1,-1"], "cannot split"),
        (["a.jsonl", "--split", "1,1,1"], "2 distinct texts are too few"),
        (["a.spacy", "--lang", "qq"], "cannot load the language"),
        (["corpus.txt/a.jsonl"], "cannot be written"),
    ],
)
def test_bad_arguments_write_nothing(ncner, save, tmp_path, arguments, message):
    code, _, err = ncner("convert", save(ROWS[:2]), tmp_path / arguments[0], *arguments[1:])
    assert code == 2
    assert message in err
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.txt"]


def test_the_input_is_never_overwritten(ncner, save, tmp_path):
    source = save(ROWS, "in/train.jsonl")
    before = source.read_bytes()
    (tmp_path / "soft.jsonl").symlink_to(source)
    os.link(source, tmp_path / "hard.jsonl")
    for arguments in (
        [source, source],
        [source, tmp_path / "soft.jsonl"],
        [source, tmp_path / "hard.jsonl"],
        [source.parent, source],
        [source, source.parent, "--split", "9,1", "--to", "jsonl"],
        [save("", "a.ann"), save("孙磊", "a.txt"), "--to", "bio"],
    ):
        code, _, err = ncner("convert", *arguments)
        assert code == 2
        assert "also the input" in err
    assert source.read_bytes() == before


def test_a_failed_write_leaves_the_old_file_and_nothing_else(save, tmp_path):
    path = save("old", "a.bio")
    with pytest.raises(InputError, match="not annotated"):
        write_corpus([Record("孙磊", ()), Record("成都")], path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_what_a_column_file_cannot_hold_is_reported(tmp_path):
    spans = (Entity(0, 2, "LOC"), Entity(0, 5, "ORG"))
    with pytest.warns(InputWarning) as caught:
        write_corpus([Record("成都\n大学", spans)], tmp_path / "a.bio")
    said = " ".join(str(warning.message) for warning in caught)
    assert all(
        words in said for words in ("'成都' overlaps", "holds a line break", "1 texts are cut")
    )
    assert [record.spans for record in read_corpus(tmp_path / "a.bio")] == [((0, 2, "ORG"),)] * 2


def test_english_is_written_by_word(tmp_path):
    with pytest.warns(InputWarning, match="one space between tokens"):
        write_corpus([Record("To New York!", (Entity(3, 11, "LOC"),))], tmp_path / "a.biluo")
    assert (tmp_path / "a.biluo").read_text() == "To\tO\nNew\tB-LOC\nYork\tL-LOC\n!\tO\n\n"
