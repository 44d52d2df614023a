import pytest

from ncner_spacy.corpus import write_corpus


@pytest.fixture
def train(ncner, tmp_path):
    def run(records, *options):
        write_corpus(records, tmp_path / "train.jsonl")
        return ncner("train", tmp_path / "train.jsonl", "--output", tmp_path / "run", *options)

    return run


@pytest.fixture
def same_dev(tmp_path):
    return ["--dev", tmp_path / "train.jsonl"]
