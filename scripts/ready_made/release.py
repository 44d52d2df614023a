"""Put a trained small model into the zh_ncner distribution."""

import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch

from ncner_spacy.loading import load_pipeline

from ..running import run
from ..train import READY_MADE


def main(model: Path, output: Path = READY_MADE) -> None:
    # As findings of training, not settings, the limits can widen when a user fine-tunes.
    nlp = load_pipeline(model, {"components": {"ncner": {"max_width": None, "delimiters": None}}})
    component: Any = nlp.get_pipe("ncner")
    trained: Any = load_pipeline(model).get_pipe("ncner")
    component.cfg.update(max_width=trained.rules().max_width, delimiters=trained.rules().delimiters)
    with torch.no_grad():
        for shim in (shim for node in component.model.walk() for shim in node.shims):
            for weight in shim.module.parameters():
                weight.copy_(weight.half())  # Rounded weights are saved in half the space.
    nlp.meta.update(
        name="ncner",
        version="0.1.0",
        description="People, places and organisations in Chinese text and speech transcripts.",
        license="See the model card",
        requirements=[f"ncner-spacy>={version('ncner-spacy')}"],
    )
    nlp.config["paths"]["lexicon"] = None
    nlp.config["components"]["ncner"]["model"]["tok2vec"]["lexicon"] = None
    shutil.rmtree(output, ignore_errors=True)
    nlp.to_disk(output)
    # `spacy info` and `spacy validate` look for it in the package itself.
    shutil.copy(output / "meta.json", output.parent)
    size = sum(path.stat().st_size for path in output.rglob("*") if path.is_file())
    print(f"{output}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    run(main)
