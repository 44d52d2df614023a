import numpy
import pytest
import torch
from transformers import AutoModel

from ncner_spacy.network.batching import FinderRules, Group, group_by_length
from ncner_spacy.network.bert import encode_packed
from ncner_spacy.network.context import ContextModule
from ncner_spacy.network.finder import SpanFinder
from ncner_spacy.network.layers import BiLSTM
from ncner_spacy.network.lexicon import Lexicon
from ncner_spacy.network.passages import Passage
from ncner_spacy.network.span_network import make_batch
from ncner_spacy.network.word_list import LONGEST, WordList, word_hash

CPU = torch.device("cpu")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def context_of(module, before, name, after, padding=0):
    units = [*before, *name, *after]
    codes = torch.tensor([units + [0] * padding])
    first = torch.tensor([[len(before)]])
    return module(codes, torch.tensor([len(units)]), first, first + len(name) - 1)[0]


@pytest.mark.parametrize("before", [[], [1, 2, 3]])
@pytest.mark.parametrize("after", [[], [4, 5]])
def test_context_vector_ignores_the_spans_text_and_length(before, after):
    module = ContextModule(alphabet=20, embed_width=8, lstm_width=8, width=8).eval()
    short = context_of(module, before, [9], after)
    long = context_of(module, before, [10, 11, 12, 13, 14], after, padding=7)
    assert torch.allclose(short, long, atol=1e-5)
    assert not torch.allclose(short, context_of(module, [*before, 6], [9], after), atol=1e-3)
    assert not torch.allclose(short, context_of(module, before, [9], [6, *after]), atol=1e-3)


def test_scoring_all_spans_at_once_equals_scoring_each():
    finder = SpanFinder(input_width=6, width=8)
    edges = finder.project(torch.randn(3, 50, 6))
    first, extra = torch.cartesian_prod(torch.arange(10), torch.arange(40)).T
    each = finder(edges, first.expand(3, -1), (first + extra).expand(3, -1))
    assert torch.allclose(finder.score_all(edges, 40)[:, first, extra], each, atol=1e-5)


def allowed_spans(passage, **rules):
    rules = FinderRules(
        **{"max_width": 3, "delimiters": "", "theta": 9, "theta_per_unit": 0} | rules
    )
    allowed = make_batch(Group([passage], 12), rules, CPU).allowed[0]
    return {passage.units[start : start + extra + 1] for start, extra in allowed.nonzero().tolist()}


def test_candidates_keep_to_width_delimiters_and_blanks():
    spans = allowed_spans(Passage("甲乙，丙﹍丁戊"), delimiters=",")
    assert spans == {"甲", "乙", "甲乙", "丙", "丙﹍丁", "丁", "戊", "丁戊"}


def test_no_candidate_overlaps_an_ignored_range():
    assert allowed_spans(Passage("甲乙丙丁戊", ignored=((2, 4),))) == {"甲", "乙", "甲乙", "戊"}


def test_without_overhead_padding_depends_on_own_length_alone():
    passages = [Passage("字" * length) for length in (1, 3, 4, 5, 9, 30, 31)]
    groups = list(group_by_length(passages, size=40, overhead=0, step=4))
    padded = {len(p.units): group.padded for group in groups for p in group.passages}
    assert padded == {1: 4, 3: 4, 4: 4, 5: 8, 9: 12, 30: 32, 31: 32}
    assert max(len(group.passages) * group.padded for group in groups) <= 40


def test_packed_bert_equals_padded_bert(tiny_bert):
    bert = AutoModel.from_pretrained(tiny_bert).eval()
    ids = torch.randint(5, 50, (5, 20))
    mask = torch.arange(20) < torch.tensor([20, 7, 6, 5, 3])[:, None]
    padded = bert(ids, mask).last_hidden_state
    assert torch.allclose(encode_packed(bert, ids, mask)[mask], padded[mask], atol=1e-5)


def test_lexicon_marks_the_start_inside_and_end_of_each_listed_word():
    lexicon = Lexicon(size=2, classes=2, width=4).eval()
    lexicon.fill({"成都市": 0, "市": 1})
    vectors = lexicon(torch.tensor([[*map(ord, "在成都市"), 0]]))[0]
    rows = lexicon.vectors.weight.view(3, LONGEST, 3, 4)
    nothing = torch.zeros(4)
    expected = [nothing, rows[0, 2, 1], rows[1, 2, 1], rows[2, 2, 1] + rows[0, 0, 2], nothing]
    assert torch.allclose(vectors, torch.stack(expected))


def test_a_stretch_of_large_token_codes_has_the_hash_of_its_definition():
    codes, value = [2**32 + 5, 2**31 + 7, ord("中")], word_hash("")
    for code in codes:
        value = (value + code) * 1_000_003 % (2**31 - 1)
    words = WordList(numpy.array([value], numpy.int32), numpy.array([1], numpy.uint8), kinds=2)
    assert words.lookup(numpy.array([[9, *codes, 0]]))[0].tolist() == [1, 2, 3]


def test_the_lstms_leave_cuda_autocast_for_fp32():
    module, seen = BiLSTM(input_width=4, width=4), []
    for lstm in (module.ahead, module.behind):
        lstm.register_forward_pre_hook(
            lambda _, inputs: seen.append((inputs[0].dtype, torch.is_autocast_enabled("cuda")))
        )
    torch.set_autocast_enabled("cuda", True)  # The flag can be set without a GPU.
    try:
        module(torch.randn(1, 3, 4).bfloat16(), torch.tensor([3]))
        assert torch.is_autocast_enabled("cuda")
    finally:
        torch.set_autocast_enabled("cuda", False)
    assert seen == [(torch.float32, False)] * 2


def test_the_lstms_learn_in_fp32_on_a_cpu_without_bf16(monkeypatch):
    monkeypatch.setattr("ncner_spacy.network.layers.has_bf16", lambda _: False)
    with torch.autocast("cpu", torch.bfloat16):
        states = BiLSTM(input_width=4, width=4)(torch.randn(1, 3, 4), torch.tensor([3]))
    assert [(state.dtype, state.requires_grad) for state in states] == [(torch.float32, True)] * 2
