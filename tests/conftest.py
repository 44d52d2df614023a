import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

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
