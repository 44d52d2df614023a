import csv
import json
from pathlib import Path

import pytest
import spacy

SAMPLE = Path(__file__).parents[2] / "assets" / "asr"


@pytest.fixture
def asr(ncner, tmp_path):
    """Run the command on a reference and hypotheses that are given as text."""

    def run(*texts, options=("--json", "--model", "blank:zh")):
        paths = [tmp_path / f"{name}.txt" for name in ("ref", "one", "two")[: len(texts)]]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        return ncner("asr", *paths, *options)

    return run


def test_a_missing_hypothesis_counts_as_deleted_and_is_listed(asr):
    outcome = asr("a 孙磊\nb 成都\n", "a 孙磊\n")
    [system] = json.loads(outcome.out)["systems"]
    assert (system["name"], system["error_rate"], system["missing"]) == ("one", 0.5, ["b"])
    assert "counted as deleted: b" in outcome.err


def test_a_hypothesis_with_no_reference_is_named(asr):
    outcome = asr("a 孙磊\n", "stray7 成都\na 孙磊\n")
    assert json.loads(outcome.out)["systems"][0]["edits"] == 0
    assert "Warning: one: hypotheses with no reference, not scored: stray7" in outcome.err


def test_an_id_given_twice_is_named_with_both_lines(asr):
    outcome = asr("a 孙磊\n", "a 孙磊\na 成都\n")
    assert outcome.code == 2
    assert "line 2: the id 'a' is given twice" in outcome.err and "line 1" in outcome.err


def test_an_empty_hypothesis_file_misses_everything(asr):
    assert json.loads(asr("a 孙磊\nb 对\n", "").out)["systems"][0]["missing"] == ["a", "b"]


def test_two_plain_files_are_one_pair_whatever_their_names(asr):
    result = json.loads(asr("Sales rose 15%.\nThanks!", "sales rose fifteen percent thanks").out)
    assert (result["lang"], result["rate_name"], result["systems"][0]["edits"]) == ("en", "WER", 0)


def test_given_entities_need_no_model(asr):
    result = json.loads(asr("a [孙磊]到了\n", "a [孙蕾]到了\n", options=["--json", "--raw"]).out)
    assert (result["model"], result["baseline"], result["normalisation"]) == (None, None, "raw")
    zeros = dict.fromkeys(
        ["deleted", "substituted", "lost", "inserted", "hypothesized", "intact"], 0
    )
    assert result["systems"][0]["labels"]["O"] == {"total": 2, "matched": 2, **zeros}


def test_csv_has_a_row_for_each_entity_and_no_formula(asr, tmp_path):
    paths = ["--csv", tmp_path / "e.csv", "--hotwords", tmp_path / "h.txt"]
    asr("a [孙磊]到了(=甲)\n", "a [孙蕾]到了(=甲)\n", options=paths)
    rows = list(csv.DictReader((tmp_path / "e.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["said"], row["heard"], row["cause"], row["normalisation"]) for row in rows] == [
        ("孙磊", "孙蕾", "homophone", "standard"),
        ("'=甲", "甲", "", "standard"),
    ]
    assert (tmp_path / "h.txt").read_text("utf-8") == "孙磊\n"


def test_an_output_never_replaces_an_input(asr, tmp_path):
    assert asr("a 好\n", "a 好\n", options=["--csv", tmp_path / "ref.txt"]).code == 2
    assert (tmp_path / "ref.txt").read_text("utf-8") == "a 好\n"


def test_the_simulated_sample_with_a_pipeline(ncner, tmp_path):
    nlp = spacy.blank("zh")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "孙磊"}])
    nlp.to_disk(tmp_path / "model")
    files = [SAMPLE / f"simulated-{n}.txt" for n in ("reference", "recogniser-a", "recogniser-b")]
    outcome = ncner("asr", *files, "--model", tmp_path / "model")
    assert "--label-map PERSON=PER" in outcome.err
    assert "Normalisation: standard" in outcome.out and "reference text" in outcome.out
    assert "孙雷 ×2 | 孙蕾" in outcome.out


@pytest.fixture
def report(asr, tmp_path, open_report):
    def show(*texts):
        assert asr(*texts, options=["--html", tmp_path / "r.html"]).code == 0
        return open_report(tmp_path / "r.html")

    return show


def test_the_page_filters_by_system_label_outcome_and_words(report):
    reference = "a [孙磊]到了\nb 去(成都)\nc 好\n"
    page = report(reference, "a [孙蕾]到了\nb 去成都\nc 好\n", reference)
    ids = page.locator(".passage header")
    assert ids.all_inner_texts() == ["a", "b", "c"]
    assert page.locator(".wrong").all_inner_texts() == ["磊", "蕾"]
    page.select_option("#label", "PER")
    assert ids.all_inner_texts() == ["a"]
    page.select_option("#label", "")
    page.select_option("#outcome", "lost")
    assert page.inner_text(".passage li") == "成都 lost, model"
    page.select_option("#system", "two")
    assert page.inner_text("#count") == "Nothing matches"
    page.select_option("#outcome", "")
    page.fill("#search", "成都")
    assert ids.all_inner_texts() == ["b"]


def test_the_page_draws_one_screen_of_7000_utterances(report):
    lines = "".join(f"u{number} [孙磊]到了\n" for number in range(7000))
    page = report(lines, lines)
    page.click("#next")
    assert page.inner_text("#count") == "41–80 of 7,000"
    assert page.locator(".passage").count() == 40


def test_a_long_recording_is_shown_in_parts_and_markup_stays_text(report):
    name = "</script><img src=x>"
    spans = [{"start": start, "end": start + 7, "label": name} for start in range(0, 210, 7)]
    record = json.dumps({"id": name, "text": "孙磊到了成都市" * 30, "spans": spans})
    page = report(record, record)
    assert page.locator(".passage header").first.inner_text() == f"{name}, part 1"
    assert (page.locator(".in").count(), page.locator("img").count()) == (2 * 210, 0)
