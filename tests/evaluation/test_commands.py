import json

import pytest

from ncner_spacy.corpus import read_corpus

TEXTS = ["[孙磊|PER]在[成都|LOC]", "请[王芳|PER]来"]
LEXICON = [["孙磊", "PER", 0.9], ["成都", "LOC", 0.7], ["王芳", "PER", 0.3]]


def test_evaluate_compares_models_as_json(ncner, corpus_file, saved, ruler, scored):
    first, second = saved(scored(LEXICON), "a"), saved(ruler(PERSON=["孙磊"]), "b")
    options = ["--label-map", "PERSON=PER", "--threshold", "PER=0.2", "--json"]
    code, out, err = ncner("evaluate", corpus_file(*TEXTS), "-m", first, "-m", second, *options)
    a, b = json.loads(out)["models"]
    assert (code, a["name"], a["f1"], b["f1"]) == (0, str(first), 1, 0.5)
    assert b["labels"]["LOC"]["precision"] is None
    assert b["f1_difference"]["value"] == -0.5
    assert "--threshold does not apply" in err and "never gives the corpus's LOC" in err


def test_evaluate_prints_every_table(ncner, corpus_file, saved, scored):
    train = corpus_file("[王芳|PER]", name="train.jsonl")
    code, out, err = ncner(
        "evaluate", corpus_file(*TEXTS), "--model", saved(scored(LEXICON)), "--train", train
    )
    rows = [line.split() for line in out.splitlines()]
    assert (code, err) == (0, "")
    assert ["All", "100.0", "66.7", "80.0", "3", "2", "2"] in rows
    assert ["Unseen", "100.0", "2", "2"] in rows
    assert ["0.30", "100.0", "100.0", "100.0", "3"] in rows
    assert ["PER", ".", "1", "1"] in rows
    assert "Expected calibration error: 36.7" in out


def test_as_speech_takes_the_capitals_away(ncner, corpus_file, saved, ruler):
    corpus = corpus_file("Well, [Ann|PER]!", "Hi, [Bob|PER].", "Oh, [Bob|PER]?")
    command = ["evaluate", corpus, "-m", saved(ruler("en", PER=["Ann", "bob"])), "--json"]
    recalls = [
        json.loads(ncner(*command, *o).out)["models"][0]["recall"] for o in ([], ["--as-speech"])
    ]
    assert recalls == [1 / 3, 2 / 3]


def test_invariance_writes_the_cases_that_any_model_failed(
    ncner, corpus_file, saved, ruler, tmp_path
):
    models = ["-m", saved(ruler(PER=["孙磊", "王芳"]), "a"), "-m", saved(ruler(PER=["孙磊"]), "b")]
    failures = tmp_path / "new" / "failed.jsonl"
    options = ["--labels", "PER", "--json", "--failures", failures]
    code, out, err = ncner("invariance", corpus_file(*TEXTS), *models, *options)
    a, b = json.loads(out)["models"]
    assert (code, a["failure_rate"], b["failure_rate"], b["cases"]) == (0, 0, 0.5, 4)
    assert b["labels"]["PER"]["outcomes"] == ["11", "44"]
    assert b["failure_rate_difference"]["value"] == 0.5
    assert err.startswith("4 cases")
    written = [(record.text, len(record.spans)) for record in read_corpus(failures)]
    assert written == [("王芳在成都", 2), ("请王芳来", 1)]


def test_invariance_tests_a_list_of_names(ncner, corpus_file, saved, ruler, tmp_path):
    (tmp_path / "names.txt").write_text("李娜\n赵云\n欧阳明\n", encoding="utf-8")
    options = ["--names", tmp_path / "names.txt", "--labels", "PER"]
    out = ncner("invariance", corpus_file(*TEXTS), "-m", saved(ruler(PER=["李娜"])), *options).out
    rows = [line.split() for line in out.splitlines()]
    assert ["PER", "欧阳明", "100.0", "2"] in rows
    assert any(row[:2] == ["All", "66.67"] for row in rows)


@pytest.mark.parametrize("command", ["evaluate", "invariance"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--label-map", "PERSON"], "cannot read 'PERSON'"),
        (["--label-map", "A=B,A=C"], "gives A two values"),
        (["--threshold", "80"], "from 0 to 1"),
        (["--threshold", "PER=nan"], "from 0 to 1"),
        (["--threshold", "0.8"], "needs a pipeline with an ncner component"),
        (["--model", "no_such_model"], "neither an installed spaCy pipeline"),
        (["--train", "no_such_file"], "no_such_file"),
        (["--html", "corpus.jsonl"], "also the input"),
        (["--html", "."], "is a folder"),
        (["--html", "corpus.jsonl/page.html"], "is a file, not a folder"),
    ],
)
def test_bad_options_exit_2(ncner, corpus_file, monkeypatch, command, options, message):
    corpus = corpus_file(*TEXTS)
    monkeypatch.chdir(corpus.parent)
    code, out, err = ncner(command, corpus, "--model", "blank:zh", *options)
    assert (code, out) == (2, "")
    assert message in err
