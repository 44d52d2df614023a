"""How `saved/` was made. It holds what the release wrote, so never run this on later code.

In a checkout of commit 32baa55 with this folder copied in: python -m tests.release.save
"""

import io
import json
import shutil
from contextlib import chdir, redirect_stdout, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.tokens import DocBin

from ncner_spacy import Entity, Record
from ncner_spacy.cli import main
from ncner_spacy.corpus import read_corpus, write_corpus
from tests.release import surface
from tests.release.surface import SAVED
from tests.small_models import CHAR_ENCODER, CHINESE, trained

TEXTS = [
    *(record.text for record in CHINESE),
    "孫磊在成都的華西醫院工作。",
    "😀 ＡBc 王芳\t到了 上海。\n欧阳明也到了。",
    "李雷和韩梅梅在青城山，不在蓝山公司。",
    "记者王芳从上海飞到成都，见了华西医院的孙磊，" * 14,
    "",
]


def run(command):
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        main(command.split())
    return printed.getvalue()


def dump(name, value):
    Path(name).write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", "utf-8")


def save_pipeline():
    Path("lexicon.tsv").write_text("成都\tplace\n上海\tplace\n医院\torg\n王芳\tperson\n", "utf-8")
    sizes = {"width": 24, "embed_width": 16, "bigram_rows": 64, "lstm_width": 8}
    encoder = {**CHAR_ENCODER, **sizes, "lexicon": "lexicon.tsv"}
    lists = {"force": {"LOC": ["青城山"]}, "forbid": ["韩梅梅"]}
    trained(steps=200, encoder=encoder, **lists).to_disk("pipeline")
    Path("lexicon.tsv").unlink()


def save_corpora():
    records = [replace(record, id=f"u{number}") for number, record in enumerate(CHINESE)]
    write_corpus(records, "corpus.jsonl")
    run("convert corpus.jsonl corpus.bmes")
    heard = [Record(r.text.replace("磊", "雷").replace("上海", ""), id=r.id) for r in records]
    write_corpus(heard, "heard.jsonl")
    nested = Record("😀成都华西医院 很大", (Entity(1, 3, "LOC"), Entity(1, 7, "ORG")))
    write_corpus([*records, nested, Record("没有人标注过")], "converted.jsonl")
    run("convert converted.jsonl converted.spacy")
    return [[r.id, r.text, r.spans] for r in read_corpus("converted.spacy")]


def save_docs():
    nlp = spacy.load("pipeline")
    docs = [nlp(text) for text in TEXTS]
    DocBin(docs=docs, store_user_data=True).to_disk("tagged.spacy")
    docs[0].to_disk("tagged.doc")
    return [
        {
            "text": doc.text,
            "ncner": doc._.ncner,
            "ents": [[e.start_char, e.end_char, e.label_] for e in doc.ents],
            "scores": doc.spans["ncner"].attrs["scores"],
        }
        for doc in docs
    ]


def describe_surface():
    names = [f"{m}:{name}" for m in surface.MODULES for name in import_module(m).__all__]
    with TemporaryDirectory() as folder, chdir(shutil.copytree(SAVED, Path(folder, "copy"))):
        keys = {command: surface.json_keys(run(command)) for command in surface.JSON_COMMANDS}
        # The deeper keys of a run's scores depend on what it learnt, and `evaluate` holds them.
        training = surface.JSON_COMMANDS[-1]
        keys[training] = [key for key in keys[training] if key.count(".") < 3 and "[" not in key]
        run("asr corpus.jsonl heard.jsonl -m pipeline --csv entities.csv")
        columns = Path("entities.csv").read_text("utf-8-sig").splitlines()[0].split(",")
    return {
        "names": {n: surface.describe(surface.find(n)) for n in (*names, *surface.OTHER_NAMES)},
        "commands": surface.commands(),
        "registered": {
            name: surface.arguments(surface.find(target))
            for name, target in surface.entry_points().items()
        },
        "json": keys,
        "csv": columns,
    }


if __name__ == "__main__":
    SAVED.mkdir()
    with chdir(SAVED):
        save_pipeline()
        corpus, docs = save_corpora(), save_docs()
        [swaps] = json.loads(run("invariance corpus.jsonl -m pipeline --json"))["models"]
        dump("results.json", {"corpus": corpus, "docs": docs, "invariance": swaps})
        dump("surface.json", describe_surface())
