import json

import pytest

from ncner_spacy.corpus import check_corpus


def row(text, *spans, **fields):
    return {"text": text, "label": [list(span) for span in spans], **fields}


GOOD = row("孙磊到了成都", (0, 2, "PER"), (4, 6, "LOC"))


def test_counts(ncner, save):
    path = save([GOOD, row("欧阳明和孙磊都到了", (0, 3, "PER"), (4, 6, "PER"))])
    code, out, _ = ncner("check", path, "--json")
    result = json.loads(out)
    assert (code, result["findings"]) == (0, [])
    [corpus] = result["corpora"]
    assert (corpus["formats"], corpus["texts"], corpus["entities"]) == (["doccano"], 2, 4)
    assert corpus["lengths"] == {"shortest": 6, "median": 7.5, "longest": 9}
    assert corpus["labels"]["PER"] == {
        "entities": 3,
        "mentions": 2,
        "lengths": {"shortest": 2, "median": 2, "longest": 3},
    }
    assert "PER 3 2 2 2 3" in " ".join(ncner("check", path).out.split())


@pytest.mark.parametrize(
    ("second", "kind"),
    [
        (row("李明 到了", (0, 3, "PER")), "edge-space"),
        (row("北京大学", (0, 2, "LOC"), (0, 4, "ORG")), "nested"),
        (row("北京大学", (0, 3, "LOC"), (2, 4, "ORG")), "overlap"),
        (row("长" * 129, (0, 129, "ORG")), "out-of-reach"),
        (row("北京。大学", (0, 5, "ORG")), "out-of-reach"),
        (row("北京\n大学", (0, 5, "ORG")), "out-of-reach"),
        (row("成都赢了", (0, 2, "ORG")), "label-conflict"),
        (row("李明", (0, 2, "per")), "label-spelling"),
        (row("李明", (0, 2, "PER"), (0, 2, "PER")), "repeated-span"),
        (GOOD, "duplicate-text"),
        (row("孙磊到了成都"), "annotations-differ"),
        (row("好", id=1), "duplicate-id"),
        ({"text": "好"}, "not-annotated"),
        (row(" "), "empty-text"),
        (row("好\ufffd"), "lost-character"),
    ],
)
def test_a_warning_has_its_file_line_and_remedy_and_exits_0(ncner, save, second, kind):
    path = save([GOOD | {"id": 1}, second])
    code, out, _ = ncner("check", path, "--json", "--unmarked", "negative")
    [finding] = json.loads(out)["findings"]
    assert (code, finding["kind"], finding["path"], finding["line"]) == (0, kind, str(path), 2)
    assert finding["remedy"]


def test_a_30_character_name_is_in_reach_but_not_under_the_papers_limits(ncner, save):
    path = save([row("长" * 30, (0, 30, "ORG")), row("《色，戒。》", (0, 6, "FILM"))])
    assert "0 errors, 0 warnings" in ncner("check", path).out
    out = ncner("check", path, "--max-width", 25, "--delimiters", "，；。？！…").out
    assert "out-of-reach: 2 warnings" in out
    assert "is longer than 25" in out


def test_every_error_is_listed_and_exits_2(ncner, save):
    path = save("成 B-LOC\n都 E-ORG\n\n" * 7)
    code, out, err = ncner("check", path)
    assert code == 2
    assert "illegal-tag: 7 errors" in out
    assert "and 2 more" in out
    assert f"{path}, line 2: E-ORG follows B-LOC" in err
    assert "line 20: E-ORG" in ncner("check", path, "--all").out
    assert ncner("check", path, "--lenient").code == 0


def test_splits_are_compared(save):
    train = save([row("好"), GOOD], "train.jsonl")
    test = save([row("孙磊到了成都 "), row("新华社", (0, 3, "ORG"))], "test.jsonl")
    shared, unseen = check_corpus(train, test, unmarked="negative").findings
    assert (shared.kind, shared.path, shared.line) == ("shared-text", str(test), 1)
    assert f"{train}, line 2" in shared.cause
    assert (unseen.kind, unseen.line) == ("unseen-label", 2)


def test_a_file_that_cannot_be_read_does_not_hide_the_others(ncner, save, tmp_path):
    code, out, _ = ncner("check", tmp_path / "missing", save([GOOD]))
    assert code == 2
    assert "no such file" in out
    assert "Entities: 2" in out


def test_a_label_cannot_steer_the_terminal(ncner, save):
    assert "\x1b" not in ncner("check", save([row("李明 ", (0, 3, "\x1b[2J"))])).out
