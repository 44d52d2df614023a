import pytest

from ncner_spacy import tag_dataset
from tests.small_models import CHINESE


@pytest.fixture
def offline_ray(monkeypatch, tmp_path):
    """Settings that keep a local Ray from talking to anything beyond this machine."""
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    # Without this, Ray opens a socket towards a public address to learn this machine's own.
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    # Even with reporting off, Ray asks the clouds' metadata services unless it finds this file.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    return pytest.importorskip("ray")


def test_a_dataset_is_tagged_as_one_pipeline_would(tiny_folder, load_tiny, offline_ray):
    ray = offline_ray
    texts = ["", None, *(record.text for record in CHINESE)]
    ray.init(
        address="local",
        num_cpus=3,
        include_dashboard=False,
        object_store_memory=2**27,
        _node_ip_address="127.0.0.1",
    )
    try:
        rows = ray.data.from_items([{"id": n, "text": text} for n, text in enumerate(texts)])
        tagged = tag_dataset(rows, model=str(tiny_folder), actors=2, batch_size=2).take_all()
    finally:
        ray.shutdown()
    nlp = load_tiny()
    assert {row["id"]: row["spans"] for row in tagged} == {
        n: None if text is None else [pytest.approx(span, abs=2e-4) for span in nlp(text)._.ncner]
        for n, text in enumerate(texts)
    }
