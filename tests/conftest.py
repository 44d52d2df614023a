import os
import runpy
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

# Some tests import onnxruntime themselves, to see whether it is installed.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def ncner(capsys):
    """Run the `ncner` command in this process."""
    from ncner_spacy.cli import main

    def run(*args):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("NCNER_DATA")
    if not folder:
        pytest.skip("NCNER_DATA does not name a folder with the public corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def open_report(browser):
    """Open an HTML file offline, and fail the test if a script on it throws or it fetches."""
    context = browser.new_context(offline=True)
    faults = []

    def open_page(path):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.goto(Path(path).resolve().as_uri())
        return page

    yield open_page
    context.close()
    assert faults == []


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory):
    """A saved pipeline that has learnt the sentences of small_models.CHINESE."""
    from tests.small_models import trained

    folder = tmp_path_factory.mktemp("tiny")
    trained(steps=150).to_disk(folder)
    return folder


@pytest.fixture
def load_tiny(tiny_folder):
    import spacy

    return lambda **settings: spacy.load(tiny_folder, config={"components": {"ncner": settings}})


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A Hugging Face folder with a two-layer BERT of random weights."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    from ncner_spacy.core.folding import BLANK, fold
    from tests.small_models import CHINESE, ENGLISH

    chars = {BLANK, *fold("".join(record.text for record in CHINESE + ENGLISH)), *"0123456789"}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(chars)]
    pieces += [f"##{char}" for char in sorted(chars) if char.isascii()]
    folder = tmp_path_factory.mktemp("bert")
    BertTokenizer({piece: row for row, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=2, **sizes)
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def bert_folder(tmp_path_factory, tiny_bert):
    """Like tiny_folder, on the tiny BERT."""
    from tests.small_models import NO_AUGMENTATION, bert_encoder, trained

    folder = tmp_path_factory.mktemp("tiny-bert")
    trained(steps=200, encoder=bert_encoder(tiny_bert), augment=NO_AUGMENTATION).to_disk(folder)
    return folder


@pytest.fixture(scope="session")
def load_full():
    """As spacy.load("zh_ncner_full"), with the two packages of this checkout."""
    assets = Path(__file__).parents[1] / "assets"
    package = runpy.run_path(str(assets / "zh_ncner_full/zh_ncner_full/__init__.py"))

    def load(base=assets / "zh_ncner", **overrides):
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(base)
            patch.delitem(sys.modules, "zh_ncner", raising=False)
            return package["load"](**overrides)

    return load


@pytest.fixture(scope="session")
def full(load_full):
    return load_full()


@pytest.fixture(scope="session")
def full_folder(full, tmp_path_factory):
    """zh_ncner_full as a folder, for a command's --model."""
    folder = tmp_path_factory.mktemp("full")
    full.to_disk(folder)
    return folder
