"""Put a trained small model into the zh_ncner distribution."""

import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch

from ncner_spacy.models.loading import load_pipeline

from ..running import run
from ..train import READY_MADE


def _weights(component: Any) -> list[torch.Tensor]:
    shims = (shim for node in component.model.walk() for shim in node.shims)
    return [weight for shim in shims for weight in shim.module.parameters()]


def main(models: list[Path], output: Path = READY_MADE) -> None:
    """Average the weights of MODELS, which are stages of one run."""
    stages: list[Any] = [load_pipeline(model).get_pipe("ncner") for model in models]
    # As findings of training, not settings, the limits can widen when a user fine-tunes.
    limits = {"max_width": None, "delimiters": None}
    nlp = load_pipeline(models[-1], {"components": {"ncner": limits}})
    component: Any = nlp.get_pipe("ncner")
    component.cfg.update({key: getattr(stages[-1].rules(), key) for key in limits})
    with torch.no_grad():
        for weight, *parts in zip(*map(_weights, [component, *stages]), strict=True):
            # Rounded weights are saved in half the space.
            weight.copy_(torch.stack(parts).mean(0).half())
    nlp.meta.update(
        name="ncner",
        version="0.1.0",
        description="People, places and organisations in Chinese text and speech transcripts.",
        license="See the model card",
        requirements=[f"ncner-spacy>={version('ncner-spacy')}"],
    )
    nlp.get_pipe_config("ncner")["threshold"] = {}
    # What `nlp.resume_training()` gives. The rate that trained it would undo it.
    nlp.config["training"]["optimizer"].update(learn_rate=2e-4, encoder_rate=2e-4)
    nlp.config["paths"]["lexicon"] = None
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    nlp.to_disk(output)
    # `spacy info` and `spacy validate` look for it in the package itself.
    shutil.copy(output / "meta.json", output.parent)
    size = sum(path.stat().st_size for path in output.rglob("*") if path.is_file())
    print(f"{output}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    run(main)
