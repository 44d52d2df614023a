import json
import warnings

import pytest

from ncner_spacy.core.errors import InputWarning
from ncner_spacy.corpus import read_corpus


@pytest.fixture
def save(tmp_path):
    """Write bytes, text, or a list of objects as JSON Lines, and give the path."""

    def write(content, name="corpus.txt", encoding="utf-8"):
        if isinstance(content, list):
            content = "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def read(save):
    """Each record's text and spans. A warning that the test does not name fails it."""

    def run(content, *, warns=None, name="corpus.txt", **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            records = read_corpus(save(content, name), **options)
        said = "\n".join(str(w.message) for w in caught if w.category is InputWarning)
        assert warns in said if warns else not said
        return [(r.text, None if r.spans is None else list(r.spans)) for r in records]

    return run
