"""The student's first weights: those of the first release, with room for what is new."""

import io
import string
import subprocess
import tarfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy
import torch
from spacy.language import Language
from torch import nn

from ncner_spacy.core.errors import InputError
from ncner_spacy.core.folding import fold_cased
from ncner_spacy.files.atomic import new_folder
from ncner_spacy.models.loading import load_pipeline
from ncner_spacy.network.layers import UnitTable
from ncner_spacy.network.lexicon import Lexicon
from ncner_spacy.network.word_list import LONGEST
from ncner_spacy.pipeline.shim import shim_of

from ..train import READY_MADE
from .labels import COARSE, COARSE_LABELS, FINE
from .lexicon import word_classes
from .span_model import RUNS, SpanModel

#: The commit of version 0.1.0, whose own `ready-made` workflow trains it from nothing.
FIRST_RELEASE = "32baa55"


def first_release() -> Path:
    folder = RUNS / "first-release"
    if not folder.exists():
        command = ["git", "archive", f"{FIRST_RELEASE}:{READY_MADE.as_posix()}"]
        archive = subprocess.run(command, capture_output=True)
        if archive.returncode:
            raise InputError(
                f"commit {FIRST_RELEASE} is needed.", remedy="Run this in a clone with its history."
            )
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files, new_folder(folder) as part:
            files.extractall(part, filter="data")
    return folder


def modules_of(nlp: Language) -> tuple[Any, Any]:
    """The encoder and the span network."""
    component: Any = nlp.get_pipe("ncner")
    return shim_of(component.model.get_ref("tok2vec")).module, shim_of(component.model).module


@torch.no_grad()
def inherit() -> SpanModel:
    encoder, network = modules_of(load_pipeline(first_release()))
    encoder.table = _with_capitals(encoder.table)
    network.context.table = _with_capitals(network.context.table)
    encoder.lexicon = _with_words(encoder.lexicon, word_classes())
    for name, head in network.heads.items():
        network.heads[name] = _with_fine_labels(head)
    return SpanModel(encoder, network, fold_cased)


def _with_capitals(old: UnitTable) -> UnitTable:
    """A capital starts as its small letter."""
    codes = sorted({*old.codes.tolist(), *map(ord, string.ascii_uppercase)})
    small = [code + 32 if 65 <= code <= 90 else code for code in codes]
    new = UnitTable(size=len(codes), width=old.vectors.embedding_dim)
    new.codes.copy_(torch.tensor(codes))
    new.vectors.weight.copy_(torch.cat([old.vectors.weight[:1], old.eval()(torch.tensor(small))]))
    return new


def _with_words(old: Lexicon, words: Mapping[str, int]) -> Lexicon:
    """A class starts as the mean of what its words were, and a word that was unlisted as zero."""
    width = old.vectors.embedding_dim
    new = Lexicon(size=len(words), classes=max(words.values()) + 1, width=width)
    new.fill(words)
    rows = torch.searchsorted(old.hashes, new.hashes).clamp(max=len(old.hashes) - 1)
    before = old.classes[rows] * (old.hashes[rows] == new.hashes)
    counts = numpy.zeros((new.kinds, old.kinds), "f")
    numpy.add.at(counts, (new.classes.numpy(), before.numpy()), 1)
    shares = torch.from_numpy(counts / counts.sum(1, keepdims=True).clip(1))
    vectors = old.vectors.weight.view(3 * LONGEST, old.kinds, width)
    new.vectors.weight.copy_((shares[:, 1:] @ vectors[:, 1:]).reshape(-1, width))
    return new


def _with_fine_labels(old: nn.Linear) -> nn.Linear:
    """A fine label starts as its coarse one, or else as a less likely "no entity"."""
    parents = [COARSE_LABELS.index(COARSE[label]) + 1 if label in COARSE else 0 for label in FINE]
    rows = [*range(old.out_features), 0, *parents]
    new = nn.Linear(old.in_features, len(rows))
    new.weight.copy_(old.weight[rows])
    new.bias.copy_(old.bias[rows])
    new.bias[-len(FINE) :] -= torch.tensor([0 if parent else 6 for parent in parents])
    return new
