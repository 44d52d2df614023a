"""The public corpora load with their published counts."""

import zipfile
from collections import Counter

import pytest

from ncner_spacy.corpus import check_corpus
from ncner_spacy.corpus.reading import load_corpus

CORPORA = [
    ("resume/train.char.bmes", "columns", 3821, 13440, {"illegal-tag": 4}),
    ("resume/dev.char.bmes", "columns", 463, 1497, {}),
    ("resume/test.char.bmes", "columns", 477, 1630, {}),
    ("weibo/weiboNER_2nd_conll.train", "columns", 1350, 1895, {"illegal-tag": 10}),
    ("weibo/weiboNER_2nd_conll.dev", "columns", 270, 389, {}),
    ("weibo/weiboNER_2nd_conll.test", "columns", 270, 418, {"illegal-tag": 4}),
    ("msra/testright1.txt", "msra", 4365, 6181, {}),
    ("cluener/train.json", "cluener", 10748, 23972, {}),
    ("aishell-ner/aishell_ner_transcript.dev.txt", "aishell-ner", 14326, 7221, {}),
    ("aishell-ner/aishell_ner_transcript.test.txt", "aishell-ner", 7176, 3393, {}),
    ("swne", "swne", 31461, 5220, {}),
    ("uner-gsdsimp/zh_gsdsimp-ud-test.iob2", "columns", 500, 763, {}),
    ("cmner/test.txt", "columns", 1000, 5277, {}),
    ("formats/brat", "brat", 3, 427, {"discontinuous": 7, "offset-moved": 10}),
    ("formats/conll", "columns", 9, 19, {}),
    ("formats/doccano", "doccano", 36, 435, {"untouched": 1}),
    ("formats/label_studio", "label-studio", 5, 101, {}),
    ("formats/prodigy", "prodigy", 1, 1, {}),
]


def summary(path):
    corpus = load_corpus(path)
    entities = sum(len(record.spans) for record in corpus.records)
    kinds = Counter(finding.kind for finding in corpus.findings)
    return *corpus.formats, len(corpus.records), entities, kinds


@pytest.mark.parametrize("corpus", CORPORA, ids=lambda corpus: corpus[0])
def test_counts(public_data, corpus):
    assert summary(public_data / corpus[0]) == corpus[1:]


@pytest.mark.parametrize(
    ("member", "counts"), [("msra_train_bio", (45000, 75059)), ("msra_test_bio", (3442, 6190))]
)
def test_msra(public_data, tmp_path, member, counts):
    with zipfile.ZipFile(public_data / "msra/MSRA.zip") as archive:
        assert summary(archive.extract(member, tmp_path)) == ("columns", *counts, {})


def count(kind, *paths, **options):
    return sum(finding.kind == kind for finding in check_corpus(*paths, **options).findings)


def test_check_finds_the_known_quirks(public_data):
    weibo = [public_data / f"weibo/weiboNER_2nd_conll.{split}" for split in ("train", "test")]
    assert count("shared-text", *weibo) == 40
    assert count("shared-text", *sorted((public_data / "aishell-ner").iterdir())) == 47
    assert count("out-of-reach", public_data / "resume/test.char.bmes", max_width=25) == 7
    cluener = check_corpus(public_data / "cluener", delimiters="，；。？！…").to_dict()["kinds"]
    # 31 entities hold a full-width delimiter, and 21 more only a half-width one.
    assert (cluener["out-of-reach"], cluener["nested"]) == (52, 2)
