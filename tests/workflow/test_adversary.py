import pytest
import spacy
from spacy.util import fix_random_seed

from ncner_spacy.core.folding import fold
from ncner_spacy.network.passages import Passage
from scripts.ready_made.adversary import learn_twice
from tests.small_models import CHINESE

PASSAGES = [Passage(fold(record.text), gold=record.spans) for record in CHINESE]


def losses(folder, push):
    fix_random_seed(0)
    return learn_twice(spacy.load(folder).get_pipe("ncner"), PASSAGES, drop=0.1, push=push)


def test_both_passes_draw_the_same_dropout(tiny_folder):
    plain, pushed = losses(tiny_folder, 0.0)
    assert pushed == pytest.approx(plain)


def test_the_push_makes_the_loss_worse(tiny_folder):
    plain, pushed = losses(tiny_folder, 0.05)
    assert pushed > 1.1 * plain
