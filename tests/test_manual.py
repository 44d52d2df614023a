"""The examples in the docs run, and give what the page says.

On every page, the `python` blocks run in order, as doctests where they start with `>>>`. In a
`console` block, each `$` line must print what follows it, where `...` stands for anything and the
output may go on. On the pages of TASKS, the `ncner` lines of `sh` blocks run too. Those of the
other pages name files of the reader's.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest
import yaml

from ncner_spacy import Record
from ncner_spacy.corpus import read_corpus, write_corpus

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(sh|console|python)\n(.*?)^```", re.DOTALL | re.MULTILINE)
NEEDS_MORE = re.compile(r"zh_core_web|import ray")

NAV = yaml.safe_load((ROOT / "mkdocs.yml").read_bytes())["nav"]
[TASKS] = [section["Tasks"] for section in NAV if "Tasks" in section]
TASKS += ["README.md", "README.zh.md", "docs/model.md"]


def examples(page):
    runs = ("python", "console", "sh") if page in TASKS else ("python", "console")
    blocks = BLOCK.findall((ROOT / page).read_text("utf-8"))
    return [(kind, code) for kind, code in blocks if kind in runs and not NEEDS_MORE.search(code)]


DOCS = [f"docs/{path.name}" for path in ROOT.glob("docs/*.md")]
PAGES = sorted({*TASKS, *filter(examples, DOCS)})


@pytest.fixture
def clone(tmp_path, monkeypatch, full_folder):
    """A reader's folder, with the shipped pipelines under their names, whichever are installed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy.util.is_package", lambda name: False)
    Path("zh_ncner").symlink_to(ROOT / "assets/zh_ncner/zh_ncner/pipeline")
    Path("zh_ncner_full").symlink_to(full_folder)
    for folder in ("assets", "tests"):
        Path(folder).symlink_to(ROOT / folder)
    records = read_corpus(ROOT / "assets/sample/dev.jsonl")[:20]
    write_corpus(records, "test.jsonl")
    write_corpus([Record(record.text, record.spans) for record in records], "train.bmes")


def output_of(line, ncner):
    command, _, target = line.partition(" > ")
    program, *args = shlex.split(command, comments=True)
    if program == "cat":
        return Path(*args).read_text("utf-8-sig")
    assert program == "ncner"
    status, out, err = ncner(*args)
    assert status == 0 and (out or not target), err
    if target:
        Path(target).write_text(out, "utf-8")
    return "" if target else out.replace("\r\n", "\n")


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page, clone, ncner):
    names = {}
    assert examples(page)
    for kind, code in examples(page):
        if kind == "sh":
            for line in re.findall(r"^ncner .*", code.replace("\\\n", ""), re.MULTILINE):
                output_of(line, ncner)
        elif kind == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", code, re.MULTILINE):
                out, start = output_of(line, ncner), shown.rstrip() + "..."
                assert doctest.OutputChecker().check_output(start, out, doctest.ELLIPSIS), out
        elif code.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert not doctest.DocTestRunner(verbose=False).run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(code, names)
