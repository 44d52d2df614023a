"""Put a trained student into zh_ncner, and its heads for the fine labels into zh_ncner_full."""

import shutil
import tomllib
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from spacy.language import Language

from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.pipeline.component import FORMAT_VERSION
from ncner_spacy.pipeline.shared_weights import fingerprint
from ncner_spacy.pipeline.shim import shim_of

from ..running import run
from ..train import READY_MADE
from .inheriting import first_release
from .labels import FINE
from .partial_loss import COARSE_PART, FINE_PART
from .span_model import RUNS, SpanModel
from .student import load_student

FINE_HEADS = Path("assets/zh_ncner_full/zh_ncner_full/heads.safetensors")
# Many passages at a time make full groups of one length, and this floor costs no F1 on dev.
_FOR_SPEED = {"nlp": {"batch_size": 1024}, "components": {"ncner": {"finder_floor": 0.03}}}
#: Taken off the logit of "no entity". On dev, it brings recall nearer to precision.
_LEAN = 0.5


def _heads(model: SpanModel, part: slice) -> dict[str, torch.Tensor]:
    return {
        name: rows[part] for name, rows in model.network.heads.state_dict(prefix="heads.").items()
    }


def _pipeline(model: SpanModel) -> Language:
    nlp = load_pipeline(first_release(), _FOR_SPEED)
    component: Any = nlp.get_pipe("ncner")
    component.cfg.update(format_version=FORMAT_VERSION, cased=True)
    encoder: Any = model.encoder
    context: Any = model.network.context
    shim = shim_of(component.model.get_ref("tok2vec"))
    sizes = {"words": len(encoder.lexicon.hashes), "word_classes": encoder.lexicon.kinds - 1}
    shim.build(alphabet=len(encoder.table.codes), **sizes).load_state_dict(encoder.state_dict())
    shim = shim_of(component.model)
    network = shim.build(**{**shim.cfg, "alphabet": len(context.table.codes)})
    network.load_state_dict({**model.network.state_dict(), **_heads(model, COARSE_PART)})
    component.fast_path.export(int8=True)
    return nlp


def main(stage: str, output: Path = READY_MADE, heads: Path = FINE_HEADS) -> None:
    model = load_student(RUNS / f"{stage}.pt")
    combined: Any = model.network.heads["combined"]
    combined.bias.data[COARSE_PART.start] -= _LEAN
    for weight in model.parameters():
        weight.data.copy_(weight.data.half())  # Rounded weights are saved in half the space.
    nlp = _pipeline(model)
    release = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["version"]
    nlp.meta.update(version=release, requirements=[f"ncner-spacy>={release}"])
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    nlp.to_disk(output)
    # `spacy info` and `spacy validate` look for it in the package itself.
    shutil.copy(output / "meta.json", output.parent)
    heads.parent.mkdir(parents=True, exist_ok=True)
    facts = {"labels": " ".join(FINE), "fingerprint": fingerprint(output)}
    save_file(_heads(model, FINE_PART), heads, facts)
    size = sum(path.stat().st_size for path in output.rglob("*") if path.is_file())
    print(f"{output}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    run(main)
