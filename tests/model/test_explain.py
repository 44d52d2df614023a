import json

import pytest

from ncner_spacy import explain
from tests.small_models import CHINESE

TEXT = CHINESE[0].text


def test_entities_come_with_what_each_part_said(load_tiny):
    nlp = load_tiny()
    result = explain(nlp, nlp.make_doc("好。" + TEXT), rejected=3)
    for span, entity in zip(result.spans, nlp("好。" + TEXT)._.ncner, strict=True):
        assert {key: getattr(span, key) for key in entity} == pytest.approx(entity, abs=2e-4)
        assert span.finder > 0.5
        assert max(span.name, key=span.name.get) == span.label
        assert sum(span.context.values()) == pytest.approx(1, abs=1e-3)
        assert span.attention
        for unit in span.attention:
            assert unit.text == result.text[unit.start]
            assert unit.start >= 2 and unit.start not in range(span.start, span.end)
    assert [span.found for span in result.rejected] == [False] * 3


@pytest.mark.parametrize(
    ("settings", "span", "reason"),
    [
        ({}, (0, 2), "Found."),
        ({}, (10, 12), "under finder_floor"),
        ({"finder_floor": 0.0, "theta": 1, "theta_per_unit": 0.0}, (10, 12), "ranks it below"),
        ({"finder_floor": 0.0, "theta": 500}, (10, 12), "under the threshold, 0.5"),
        ({"finder_floor": 0.0, "theta": 500, "threshold": 0.0}, (0, 3), "overlaps 孙磊"),
        ({"max_width": 3}, (6, 10), "longer than 3"),
        ({}, (11, 14), "crosses a sentence end"),
        ({"forbid": ["成都"]}, (3, 5), "forbidden"),
        ({"force": {"X": ["工作"]}}, (10, 12), "forced"),
    ],
)
def test_why_a_span_was_not_found(load_tiny, settings, span, reason):
    [answer] = explain(load_tiny(**settings), TEXT + "好", ask=[span]).asked
    assert reason in answer.reason


def test_the_command(ncner, tiny_folder):
    result = json.loads(ncner("explain", TEXT, "-m", tiny_folder, "--span", "工作", "--json").out)
    assert [span["text"] for span in result["spans"]] == ["孙磊", "成都", "华西医院"]
    assert [(span["start"], span["found"]) for span in result["asked"]] == [(10, False)]
    assert "华西医院  6:10  ORG" in ncner("explain", TEXT, "-m", tiny_folder).out
    assert "No entity" in ncner("explain", "", "-m", tiny_folder).out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--span", "北京"], "not in the text"),
        (["--span", "5:99"], "no span"),
        (["-m", "blank:zh"], "no ncner"),
    ],
)
def test_bad_questions(ncner, tiny_folder, options, message):
    code, _, err = ncner("explain", TEXT, "-m", tiny_folder, *options)
    assert code == 2 and message in err


def test_the_page_shows_attention_and_keeps_markup_as_text(
    ncner, tiny_folder, tmp_path, open_report
):
    text = TEXT + "<img src=x onerror=boom()>"
    ncner("explain", text, "-m", tiny_folder, "--span", "<img", "--html", tmp_path / "why.html")
    page = open_report(tmp_path / "why.html")
    assert page.locator("#text").text_content() == text
    assert page.locator("#text mark").all_text_contents()[:3] == ["孙磊", "成都", "华西医院"]
    assert page.locator(".attended").count() > 0
    assert page.locator("img").count() == 0
