import pytest
import spacy

PEOPLE = ("孙磊", "王芳")


@pytest.fixture(scope="session")
def listed():
    """A pipeline that knows two people and a firm, so that all else is the work of the rules."""
    nlp = spacy.blank("zh")
    patterns = [{"label": "PER", "pattern": name} for name in PEOPLE]
    nlp.add_pipe("entity_ruler").add_patterns([*patterns, {"label": "ORG", "pattern": "蓝山公司"}])
    return nlp


@pytest.fixture(scope="session")
def listed_folder(listed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("listed")
    listed.to_disk(folder)
    return folder


@pytest.fixture
def run(ncner, listed_folder, tmp_path):
    """Redact some content, and give the outcome and the bytes that were written."""

    def redact(content, *options, name="in.csv"):
        source, target = tmp_path / name, tmp_path / f"out-{name}"
        source.write_bytes(content.encode() if isinstance(content, str) else content)
        target.unlink(missing_ok=True)
        outcome = ncner("redact", source, "--output", target, "-m", listed_folder, *options)
        return outcome, target.read_bytes() if target.exists() else None

    return redact
