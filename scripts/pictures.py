"""Draw the pictures in the docs. It needs the dev extra, and chromium on PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright
from spacy import displacy

from ncner_spacy.corpus import read_corpus
from ncner_spacy.evaluation import invariance, swap_cases
from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.report.heatmap import heatmap_png

from .train import READY_MADE

TEXTS = [
    "孙磊在成都的华西医院工作。",
    "今天上午孙磊从成都飞到了上海然后见了王芳",
    "劉德華昨天抵達廣州。",
    "请阿依古丽·买买提在ＩＢＭ公司的合同上签字。",
]
COLOURS = {"PER": "#dcc6f0", "LOC": "#f9d9a8", "ORG": "#b5e6ee"}


def main() -> None:
    nlp = load_pipeline(READY_MADE)
    cases = swap_cases(read_corpus("assets/sample/test.jsonl"), labels=["PER", "ORG"], sentences=50)
    Path("docs/heatmap.png").write_bytes(heatmap_png([invariance(nlp, cases, name="zh_ncner")]))
    html = displacy.render(list(nlp.pipe(TEXTS)), style="ent", options={"colors": COLOURS})
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(viewport={"width": 760, "height": 196}, offline=True)
        page.set_content(
            f'<body lang="zh" style="font: 18px sans-serif; margin: 8px">{html}</body>'
        )
        page.screenshot(path="docs/example.png")


if __name__ == "__main__":
    main()
