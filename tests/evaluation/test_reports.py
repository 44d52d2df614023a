import shutil
import subprocess
from io import BytesIO

import numpy as np
import pytest
from matplotlib import font_manager
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from ncner_spacy.evaluation import Outcome, evaluate, invariance, swap_cases
from ncner_spacy.files.atomic import write_atomic
from ncner_spacy.report.heatmap import heatmap_png
from ncner_spacy.report.heatmap_layout import LEGEND
from ncner_spacy.report.invariance_page import invariance_page
from ncner_spacy.report.page import mark_entities
from ncner_spacy.report.scores_page import evaluation_page
from ncner_spacy.report.table import format_table, percent

MARKUP = "</script><b>&amp;<!--"


def test_a_table_lines_up_with_chinese_and_cuts_nothing():
    rows = [["孙磊", 1234567], ["a\n\x1b", None], ["b", percent(0.125)]]
    assert format_table(["Name", "N"], rows).splitlines() == [
        "Name             N",
        "-------  ---------",
        "孙磊     1,234,567",
        "a\\n\\x1b          -",
        "b             12.5",
    ]


def test_marked_text_is_escaped():
    html = mark_entities("<孙磊>", [(1, 3, '"P')])
    assert html.startswith("&lt;<mark") and html.endswith('data-label="&#34;P">孙磊</mark>&gt;')


def test_the_page_of_errors_filters_and_pages(scored, ruler, marked, open_report, tmp_path):
    records = marked(f"😀{MARKUP}[华西医院|ORG]", *["[王芳|PER]来了"] * 150, "[孙磊|PER]很高明")
    lexicon = [["华西", "ORG", 0.6], ["孙磊", "PER", 0.9], ["高明", "PER", 0.8]]
    models = {MARKUP: scored(lexicon), "ruler": ruler(PER=["王芳"], ORG=["华西医院"])}
    results = [evaluate(nlp, records, name=name) for name, nlp in models.items()]
    write_atomic(tmp_path / "errors.html", evaluation_page(results))
    page = open_report(tmp_path / "errors.html")
    rows = page.locator("#errors tbody tr")
    assert (rows.count(), page.inner_text("#count")) == (100, "152 of 152 errors")
    page.click("#more")
    assert rows.count() == 152 and page.is_hidden("#more")
    page.select_option("#order", "score")
    assert rows.first.locator("mark").all_inner_texts() == ["高明"]
    page.select_option("#kind", "wrong_boundary")
    assert rows.locator("mark").all_inner_texts() == ["华西医院", "华西"]
    assert MARKUP in rows.inner_text() and page.locator("b").count() == 0
    page.select_option("#kind", "")
    page.select_option("#model", "1")
    page.fill("#search", "孙磊")
    assert page.inner_text("#count") == "1 of 1 errors"
    assert page.locator("svg polyline").count() == 2


def test_a_cell_of_the_heatmap_shows_its_case(ruler, marked, open_report, tmp_path):
    cases = swap_cases(marked(f"😀{MARKUP}[孙磊|PER]在[成都|LOC]", "请[𠮷田明|PER]来"))
    models = {"short": ["孙磊", "𠮷田"], "whole": ["孙磊", "𠮷田明"]}
    results = [invariance(ruler(PER=n, LOC=["成都"]), cases, name=m) for m, n in models.items()]
    write_atomic(tmp_path / "swaps.html", invariance_page(results))
    page = open_report(tmp_path / "swaps.html")
    page.select_option("#label", label="PER")
    assert page.locator(".names").first.inner_text().split() == ["𠮷田明", "孙磊"]
    page.locator(".cells").first.click(position={"x": 8, "y": 8})
    assert page.locator("#case mark").all_inner_texts() == ["𠮷田明", "𠮷田", "𠮷田明"]
    assert "short (wrong boundary)" in page.inner_text("#case")
    assert MARKUP in page.inner_text("#case") and page.locator("b").count() == 0
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#case").count("请孙磊来") == 3


def has_chinese_font():
    """Fontconfig's word, so that a fault in our own search cannot pass for a missing font."""
    return bool(shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh"]))


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_picture_draws_each_outcome_and_no_boxes(ruler, marked, lang):
    known, unknown = {"zh": ("孙磊", "王芳"), "en": ("Ann", "Bob")}[lang]
    cases = swap_cases(marked(f"🧧 $^$ [{known}|PER] x", *[f"[{unknown}|PER] y"] * 30))
    if lang == "zh" and not has_chinese_font():
        pytest.skip("no Chinese font is installed")
    pixels = imread(BytesIO(heatmap_png([invariance(ruler(lang, PER=[known]), cases)])))[..., :3]
    area = {
        outcome: np.isclose(pixels, to_rgb(colour), atol=0.003).all(-1).sum()
        for outcome, (_, colour) in LEGEND.items()
    }
    assert area[Outcome.MISSED] == pytest.approx(area[Outcome.PASSED], rel=0.15)
    assert area[Outcome.MISSED] > 10 * area[Outcome.WRONG_LABEL]


def test_without_a_chinese_font_the_command_says_which_to_install(
    ncner, corpus_file, tmp_path, monkeypatch
):
    latin = font_manager.findfont("DejaVu Sans")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [latin])
    picture = tmp_path / "map.png"
    code, _, err = ncner(
        "invariance", corpus_file("[孙磊|PER]"), "-m", "blank:zh", "--png", picture
    )
    assert code == 2 and "fonts-noto-cjk" in err and not picture.exists()
