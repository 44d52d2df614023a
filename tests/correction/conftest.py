from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def zh_ncner():
    import spacy

    return spacy.load(Path(__file__).parents[2] / "assets/zh_ncner/zh_ncner/pipeline")
