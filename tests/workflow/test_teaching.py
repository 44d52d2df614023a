"""The parts of the workflow that rebuilds zh_ncner."""

import lzma
import multiprocessing
import random
import sys
import tarfile
from functools import partial
from pathlib import Path
from subprocess import CompletedProcess

import pytest
import torch

from ncner_spacy import Entity, Record
from ncner_spacy.core.errors import InputError
from ncner_spacy.core.folding import fold
from ncner_spacy.network.char_encoder import CharEncoder
from ncner_spacy.network.passages import Passage
from ncner_spacy.network.span_network import SpanNetwork
from scripts.ready_made import conventions, data, fitting, inheriting, stored, texts
from scripts.ready_made.adversary import learn_twice
from scripts.ready_made.labels import UNSURE
from scripts.ready_made.partial_loss import FINE_PART
from scripts.ready_made.rewriting import rewrite, swap
from scripts.ready_made.scoring import score_by_label
from scripts.ready_made.span_model import SpanModel

SONG = Record("他在成都唱了稻香", (Entity(2, 4, "GPE"), Entity(6, 8, "WORK_OF_ART")))
# The same text from a corpus that marks no works, and does not tell places apart.
SILENT = Record(SONG.text, (Entity(2, 4, "PLACE"),))


def tiny_model():
    torch.manual_seed(0)
    random.seed(0)
    codes = sorted({0, *map(ord, SONG.text)})
    sizes = {"alphabet": len(codes), "width": 24, "embed_width": 16}
    encoder = CharEncoder(
        **sizes, words=0, word_classes=0, bigram_rows=64, bigram_width=4, depth=1, lstm_width=0
    )
    network = SpanNetwork(
        **sizes,
        input_width=24,
        labels=FINE_PART.stop - 1,
        finder_width=16,
        lstm_width=8,
        context=True,
    )
    for table in (encoder.table, network.context.table):
        table.fill(codes, None)
    model = SpanModel(encoder, network, fold)
    model.precision = "fp32"
    return model


def batches_of(model, steps):
    domains = {"today": [*model.passages(SONG)], "msra": [*model.passages(SILENT)] * 5}
    return fitting.make_batches(domains, size=64) * steps


def fit(model, batches, path, **options):
    fitting.fit(model, batches, path, rates=[([*model.parameters()], 0.02)], **options)


def test_a_corpus_that_is_silent_on_works_does_not_unteach_them(tmp_path):
    model = tiny_model()
    fit(model, batches_of(model, 80), tmp_path / "model.pt")
    assert model.entities([SONG.text], fine=True) == [[*SONG.spans]]
    assert model.entities([SONG.text]) == [[Entity(2, 4, "LOC")]]


@pytest.mark.skipif(sys.platform != "linux", reason="the workers are forked")
def test_two_workers_learn_one_model_from_each_batch_once(tmp_path):
    learnt = multiprocessing.Value("i", 0)

    def learn(model, batch):
        with learnt.get_lock():
            learnt.value += 1
        batch.loss(model).backward()

    model, threads = tiny_model(), torch.get_num_threads()
    batches = batches_of(model, 120)
    fit(model, batches, tmp_path / "model.pt", learn=learn, workers=2)
    torch.set_num_threads(threads)
    assert learnt.value == len(batches)
    assert model.entities([SONG.text], fine=True) == [[*SONG.spans]]


def test_a_stopped_run_goes_on_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_SECONDS_BETWEEN_SAVES", -1)
    steps = []

    def learn(model, batch):
        steps.append(batch)
        if len(steps) == 4:
            raise KeyboardInterrupt
        batch.loss(model).backward()

    model, path = tiny_model(), tmp_path / "model.pt"
    with pytest.raises(KeyboardInterrupt):
        fit(model, batches_of(model, 5), path, learn=learn)
    assert not path.exists()
    fit(tiny_model(), batches_of(model, 5), path, learn=learn)
    assert len(steps) == 6 and [*tmp_path.iterdir()] == [path]


@pytest.mark.parametrize("push", [0.0, 0.2])
def test_only_the_push_makes_the_second_loss_worse(push):
    model = tiny_model().train()
    model.encoder.dropout.p = 0.3
    plain, pushed = learn_twice(
        model.encoder.mix, partial(batches_of(model, 1)[0].loss, model), push
    )
    assert pushed > plain if push else pushed == pytest.approx(plain)


@pytest.mark.parametrize(
    ("text", "span", "mended"),
    [
        ("被告人李某某到案", (3, 4, "PER"), ["李某某"]),
        ("小赵来了", (1, 2, "PER"), ["小赵"]),
        ("亚运会开幕", (0, 1, "LOC"), []),
        ("亚非会议", (0, 1, "LOC"), ["亚"]),
    ],
)
def test_old_corpora_are_brought_to_the_convention(text, span, mended):
    record = conventions.from_msra(Record(text, (Entity(*span),)))
    assert [text[start:end] for start, end, _ in record.spans] == mended


def test_a_road_takes_its_number_and_an_address_its_last_unit():
    parts = [(0, 3, "city"), (3, 6, "road"), (6, 8, "roadno"), (8, 10, "houseno")]
    record = conventions.from_address(Record("苏州市枫津路8号3栋", [Entity(*p) for p in parts]))
    assert record.spans == ((0, 10, "ADDRESS"), (0, 3, "GPE"), (3, 8, "FAC"))


def test_each_label_is_scored_apart_and_an_unsure_stretch_not_at_all():
    record = Record(SONG.text, (Entity(0, 1, UNSURE), *SONG.spans))
    found = [Entity(0, 1, "PER"), Entity(2, 4, "GPE"), Entity(6, 8, "PRODUCT")]
    scores = score_by_label([found], [record])
    counts = {label: (s.tp, s.fp, s.fn) for label, s in scores.items() if len(s)}
    assert counts == {"GPE": (1, 0, 0), "PRODUCT": (0, 1, 0), "WORK_OF_ART": (0, 0, 1)}


def test_a_stop_while_the_first_release_is_unpacked_leaves_no_half(tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "release.tar", "w") as archive:
        archive.add(__file__, "config.cfg")
    archived = CompletedProcess([], 0, (tmp_path / "release.tar").read_bytes())
    monkeypatch.setattr("subprocess.run", lambda *_, **__: archived)
    monkeypatch.chdir(tmp_path)

    def stop(_files, folder, **_):
        folder.mkdir(parents=True, exist_ok=True)
        raise KeyboardInterrupt

    with monkeypatch.context() as stopped, pytest.raises(KeyboardInterrupt):
        stopped.setattr(tarfile.TarFile, "extractall", stop)
        inheriting.first_release()
    assert (inheriting.first_release() / "config.cfg").is_file()


def test_spans_follow_an_edit():
    gold = (Entity(1, 7, "ADDRESS"), Entity(1, 3, "GPE"), Entity(3, 7, "FAC"))
    passage = Passage("在苏州枫津路8", gold=gold)
    longer = swap(passage, 1, 3, "哈尔滨")
    assert set(longer.gold) == {(1, 8, "ADDRESS"), (1, 4, "GPE"), (4, 8, "FAC")}
    assert rewrite(passage, dict.fromkeys(range(3), "")).gold == ((0, 4, "FAC"),)


@pytest.fixture
def public_text(monkeypatch):
    documents = [texts.Document("a", "开场白。他在成都唱了稻香")]
    monkeypatch.setattr(texts, "documents", lambda source: documents)
    return documents


def test_stored_labels_hold_no_text_and_refuse_another(tmp_path, public_text):
    rows = [(texts.Sentence("news", 0, 4, 12), [(Entity(2, 4, "GPE"), 97)])]
    path = tmp_path / "labels.tsv"
    stored.write_labels(path, rows)
    assert path.read_text("utf-8").isascii() and [*stored.read_labels(path)] == rows
    public_text[0] = texts.Document("a", "开场白。他在重庆唱了稻香")
    with pytest.raises(InputError, match="another text"):
        [*stored.read_labels(path)]


def test_the_teachers_doubts_have_no_loss(tmp_path, public_text, monkeypatch):
    guesses = [(2, 4, "GPE", 97), (2, 5, "GPE", 22), (6, 8, "WORK_OF_ART", 45), (0, 1, "PER", 16)]
    monkeypatch.setattr(stored, "TAUGHT", tmp_path / "labels.tsv.xz")
    scored = [(Entity(*guess[:3]), guess[3]) for guess in guesses]
    stored.write_labels(stored.TAUGHT, [(texts.Sentence("news", 0, 4, 12), scored)])
    assert [r.spans for r in data.taught()] == [((2, 4, "GPE"), (6, 8, UNSURE))]


def test_no_sentence_of_a_tested_document_is_trained_on():
    def documents(path):
        lines = path.read_text("utf-8").splitlines()
        return {tuple(line.split("\t")[:2]) for line in lines}

    root = Path(__file__).parents[2]
    train, dev, test = (
        documents(root / stored.FOLDER / f"{s}.tsv") for s in ("train", "dev", "test")
    )
    with lzma.open(root / stored.TAUGHT, "rt") as file:
        train |= {tuple(line.split("\t")[:2]) for line in file}
    assert dev and test and not dev & test and not train & (dev | test)
