import json

import pytest
import spacy
from spacy.lang.zh import Chinese
from spacy.language import Language

from ncner_spacy.core.extension import store_rows
from ncner_spacy.core.records import Entity, Record


@spacy.registry.languages("zh_stand_in")
class StandInChinese(Chinese):
    """A language of its own, so that its `ncner` factory does not clash with the real one."""

    lang = "zh_stand_in"


class ScoredLookup:
    """Finds listed strings with fixed scores, and decodes greedily as the real component does."""

    def __init__(self, lexicon, threshold, spans_key):
        self.lexicon, self.threshold, self.spans_key = lexicon, threshold, spans_key
        self.labels = tuple({label for _, label, _ in lexicon})
        self.calls = 0

    def __call__(self, doc):
        self.calls += 1
        rows = []
        for text, label, score in sorted(self.lexicon, key=lambda entry: -entry[2]):
            start = doc.text.find(text)
            end = start + len(text)
            by_label = isinstance(self.threshold, dict)
            needed = self.threshold.get(label, 0.5) if by_label else self.threshold
            free = all(end <= row[0] or row[1] <= start for row in rows)
            if start >= 0 and score >= needed and free:
                rows.append((start, end, label, score, None))
        store_rows(doc, sorted(rows), self.spans_key)
        doc.ents = [doc.char_span(*row[:3]) for row in rows]
        return doc


@StandInChinese.factory("ncner", default_config={"spans_key": "ncner"})
def make_lookup(nlp: Language, name: str, lexicon: list, threshold: float | dict, spans_key: str):
    return ScoredLookup(lexicon, threshold, spans_key)


@pytest.fixture(scope="session")
def scored():
    def make(lexicon, threshold=0.5, **config):
        nlp = StandInChinese()
        nlp.add_pipe("ncner", config={"lexicon": lexicon, "threshold": threshold, **config})
        return nlp

    return make


@pytest.fixture(scope="session")
def ruler():
    def make(lang="zh", **names):
        nlp = spacy.blank(lang)
        patterns = [{"label": label, "pattern": name} for label in names for name in names[label]]
        nlp.add_pipe("entity_ruler").add_patterns(patterns)
        return nlp

    return make


@pytest.fixture(scope="session")
def marked():
    """Records from texts such as `[孙磊|PER]到了`."""

    def parse(line):
        text, spans = "", []
        for piece in line.replace("]", "[").split("["):
            mention, bar, label = piece.rpartition("|")
            if bar:
                spans.append(Entity(len(text), len(text) + len(mention), label))
            text += mention if bar else piece
        return Record(text, tuple(spans))

    return lambda *lines: [parse(line) for line in lines]


@pytest.fixture
def corpus_file(tmp_path, marked):
    def write(*lines, name="corpus.jsonl"):
        rows = [{"text": r.text, "spans": [e._asdict() for e in r.spans]} for r in marked(*lines)]
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return write


@pytest.fixture
def saved(tmp_path):
    def save(nlp, name="model"):
        nlp.to_disk(tmp_path / name)
        return tmp_path / name

    return save
