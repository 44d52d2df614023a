"""Fine-tuning keeps what the base knows, and says what has changed."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
import torch

from ncner_spacy import Record
from ncner_spacy.corpus import read_corpus
from ncner_spacy.evaluation import evaluate
from ncner_spacy.learning.distillation import imitate
from ncner_spacy.learning.replay import replay_texts
from ncner_spacy.network.span_network import SpanBatch, SpanScores
from tests.small_models import (
    CHINESE,
    ENGLISH,
    SPACY_CNN,
    learnt,
    marked,
    trained,
)

ASSETS = Path(__file__).parents[2] / "assets"
READY_MADE = ASSETS / "zh_ncner/zh_ncner/pipeline"


def test_a_new_label_is_added_without_forgetting_the_old(train, same_dev, tiny_folder, tmp_path):
    new = [marked("[记者 JOB]王芳昨天到了上海。"), *(Record(r.text, ()) for r in CHINESE[2:])]
    code, out, _ = train(new, "--base", tiny_folder, "--epochs", 600, "--no-replay", *same_dev)
    scores, changes = out.split("The base model's labels")
    assert code == 0 and "PER" not in scores and "PER" in changes
    both = marked("[记者 JOB][王芳 PER]昨天到了[上海 LOC]。")
    assert learnt(spacy.load(tmp_path / "run/model-best"), [both, *CHINESE[2:]])


def test_a_label_that_the_data_uses_for_another_thing_is_kept_elsewhere(train, same_dev, tmp_path):
    """As in Resume, LOC is only a birthplace, and people have another label."""
    towns = ["四川成都", "浙江杭州", "江苏南京", "湖北武汉", "广东深圳", "山东青岛"]
    records = [
        marked(f"[{name} NAME]，[{town}人 LOC]，曾在{other[2:]}和{other[:2]}任职，后赴美国、日本。")
        for name, town, other in zip(["孙磊", "王芳", "李明"] * 2, towns, towns[::-1], strict=True)
    ]
    texts = read_corpus(ASSETS / "sample/dev.jsonl")
    before = evaluate(spacy.load(READY_MADE), texts).labels

    def fine_tune(*options):
        run = train(records, "--base", READY_MADE, "--epochs", 80, "--json", *same_dev, *options)
        result = json.loads(run.out)
        assert result["scores"]["labels"]["NAME"]["f1"] > 0.9
        last = spacy.load(tmp_path / "run/model-last")
        after = evaluate(last, texts, label_map={"NAME": ""}).labels
        return {label: before[label].f1 - after[label].f1 for label in before}, result, run.err

    losses, result, err = fine_tune()
    assert max(losses.values()) < 0.05 and "has changed" not in err
    assert result["old_labels"].keys() == {"LOC", "ORG", "PER"}
    place = result["old_labels"]["LOC"]
    assert place["agreement"] > 0.9 and place["dev_f1_before"] < 0.5 < place["dev_f1_after"]
    losses, result, err = fine_tune("--no-replay", "--overwrite")
    assert losses["LOC"] > 0.1 and "LOC has changed" in err
    assert result["old_labels"]["LOC"]["agreement"] < 0.85


def test_replay_leaves_a_new_label_alone_outside_the_bases_entities():
    def scores(shares, finder):
        places = torch.tensor([[0, 0, 5]]), torch.tensor([[1, 3, 6]])
        logits = torch.tensor([shares]).log(), torch.tensor([finder]).logit()
        return SpanScores(*places, torch.ones(1, 3, dtype=bool), logits[1], logits[0])

    base = scores([[0.1, 0.9], [1.0, 0.0], [1.0, 0.0]], [0.9, 0.0, 0.0])
    own = scores([[0.2, 0.2, 0.6]] * 3, [0.5] * 3)
    targets = imitate(own, base, SpanBatch(*[None] * 5, forced=torch.tensor([[[0, 1]]])))
    expected = torch.tensor([[0.1, 0.9, 0], [1, 0, 0], [0.25, 0, 0.75]])
    assert torch.allclose(targets.combined[0], expected)
    assert targets.finder[0].tolist() == pytest.approx([0.9, 0, 0.75])


def test_the_built_in_texts_are_ours_and_some_are_held_out():
    replayed, held_out = replay_texts(None, "zh")
    assert len(replayed) > 1000 and len(held_out) > 200 and set(replayed).isdisjoint(held_out)
    scored = {r.text for n in ("dev", "test") for r in read_corpus(ASSETS / f"sample/{n}.jsonl")}
    assert scored.isdisjoint(replayed)
    assert replay_texts(None, "en") == ([], [])


def test_own_texts_are_replayed_by_tokens_from_a_folder_with_a_dollar(train, same_dev, tmp_path):
    base, file = tmp_path / "A$AP", tmp_path / "texts.txt"
    trained(ENGLISH, 120, "en", encoder=SPACY_CNN, unit="token").to_disk(base)
    file.write_text(f"{ENGLISH[0].text}\r\n\r\n{ENGLISH[1].text}", encoding="utf-16")
    new = [marked("We met [Tom PER], who moved to New York."), marked("[Nothing LOC] in Paris.")]
    options = ["--base", base, "--epochs", 150, "--replay", file, *same_dev]
    assert train(new, *options).code == train(new, *options, "--resume").code == 0
    assert learnt(spacy.load(tmp_path / "run/model-last"), ENGLISH[:2])
    assert "started with replay" in train(new, "--resume", "--no-replay").err
    shutil.rmtree(base)
    code, _, err = train(new, "--resume")
    assert code == 0 and "is gone" in err


def test_data_may_use_the_names_under_which_the_base_writes(train, same_dev, load_tiny, tmp_path):
    load_tiny(label_map={"PER": "PERSON"}).to_disk(tmp_path / "base")
    records = [marked("记者[王芳 PERSON]昨天到了上海。")]
    run = train(records, "--base", tmp_path / "base", "--epochs", 1, "--json", *same_dev)
    result = json.loads(run.out)
    assert {label: row["f1"] for label, row in result["scores"]["labels"].items()} == {"PERSON": 1}
    assert list(result["old_labels"]) == ["LOC", "ORG", "PERSON"]
    assert spacy.load(result["path"]).get_pipe("ncner").labels == ("LOC", "ORG", "PER")
