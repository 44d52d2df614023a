"""A cased model reads the capitals A to Z, on every path."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from ncner_spacy import explain
from ncner_spacy.core.folding import fold, fold_cased
from tests.release.surface import SAVED
from tests.small_models import (
    NO_AUGMENTATION,
    blank,
    component_config,
    examples_for,
    fit,
    found,
    learnt,
    marked,
)

TWINS = [marked("他到了[US LOC]。"), marked("他到了us。")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    nlp = blank()
    nlp.add_pipe("ncner", config=component_config(augment=NO_AUGMENTATION)).cfg["cased"] = True
    folder = tmp_path_factory.mktemp("cased")
    fit(nlp, TWINS, 60).to_disk(folder)
    return folder


def test_capitals_stay_after_width_and_accents_are_folded():
    assert fold_cased("AaＡａÉéЖ國,") == "AaAaEeж国，"


@given(st.text())
def test_nothing_else_differs_from_fold(text):
    for cased, plain in zip(fold_cased(text), fold(text), strict=True):
        assert cased == plain or ("A" <= cased <= "Z" and cased.lower() == plain)


def test_texts_that_differ_only_in_case_are_told_apart(folder):
    nlp = spacy.load(folder)
    assert learnt(nlp, TWINS)
    assert [found(doc) for doc in nlp.pipe(r.text for r in TWINS)] == [[(3, 5, "LOC")], []]
    upper, lower = (explain(nlp, r.text, ask=[(3, 5)]).asked[0] for r in TWINS)
    assert upper.score > 0.5 > lower.score


def test_listed_names_still_match_in_any_case(folder):
    nlp = spacy.load(folder, config={"components": {"ncner": {"forbid": ["us"]}}})
    assert not nlp(TWINS[0].text).ents


def test_fine_tuning_keeps_it(folder):
    nlp = blank()
    pipe = nlp.add_pipe("ncner", config=component_config())
    pipe.initialize(lambda: examples_for(nlp, TWINS), base=str(folder))
    assert learnt(nlp, TWINS)


def test_format_1_is_uncased_and_is_saved_again_as_format_2():
    cfg = spacy.load(SAVED / "pipeline").get_pipe("ncner").cfg
    assert (cfg["cased"], cfg["format_version"]) == (False, 3)
