"""The small character encoder as a spaCy `tok2vec` layer."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model, torch2xp, xp2torch
from torch import Tensor

from ...core.errors import InputError
from ...core.folding import fold
from ...files.lines import split_lines
from ...files.text import read_text
from ...network.batching import unit_codes
from ...network.char_encoder import CharEncoder
from ...network.passages import Units, token_code
from ...network.word_list import LONGEST
from ..shim import ModuleShim, shim_of
from .doc_route import DocRoute, private_doc
from .protocol import Encoded, Request, Start
from .transformer_layers import unit_embeddings


class CharShim(ModuleShim):
    """Holds a CharEncoder."""


class CharRoute(DocRoute):
    """Characters go straight to the module. Tokens go by way of their Docs."""

    def __init__(self, layer: Model, *, chars: bool) -> None:
        super().__init__(layer)
        self.chars = chars

    def initialize(self, units: Units, *, vocab: Vocab, others: Sequence[Model]) -> Start:
        self.layer.initialize(X=[private_doc(vocab, units)])
        table = shim_of(self.layer).module.table
        seed = (table.codes, table.vectors.weight[1:].detach())
        return Start(self.layer.get_dim("nO"), seed if self.layer.attrs["seeded"] else None)

    def encode(self, request: Request, *, is_train: bool) -> Encoded:
        if not self.chars:
            return super().encode(request, is_train=is_train)
        encoder = _prepared(self.layer, is_train)
        return Encoded([encoder(batch.codes, batch.lengths) for batch in request.batches])


def build_char_encoder(*, embeddings: str | None, lexicon: str | None, **settings: int) -> Model:
    """The layer `ncner.CharEncoder.v1`, with that name's arguments."""
    return Model(
        "ncner-char-encoder",
        _forward,
        init=partial(_init, embeddings=embeddings, lexicon=lexicon),
        dims={"nO": settings["width"] + 2 * settings["lstm_width"]},
        shims=[CharShim(partial(CharEncoder, **settings))],
        attrs={"dropout_rate": 0.0, "seeded": False},
    )


def _init(
    model: Model,
    X: list[Doc] | None = None,
    Y: Any = None,
    *,
    embeddings: str | None,
    lexicon: str | None,
) -> None:
    seed = _pretrained(embeddings) if embeddings else None
    words = _read_lexicon(Path(lexicon)) if lexicon else {}
    units = {token.text for doc in X or [] for token in doc}
    codes = {0, *map(token_code, units), *map(ord, units.intersection(ascii_uppercase))}
    codes.update([] if seed is None else seed[0].tolist())
    encoder = shim_of(model).build(
        alphabet=len(codes), words=len(words), word_classes=len(set(words.values()))
    )
    encoder.table.fill(list(codes), seed)
    model.attrs["seeded"] = seed is not None
    if words:
        encoder.lexicon.fill(words)


def _pretrained(name: str) -> tuple[Tensor, Tensor]:
    from transformers import AutoModel, AutoTokenizer

    model, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name)
    return unit_embeddings(model, tokenizer, chars=True)


def _read_lexicon(path: Path) -> dict[str, int]:
    classes: dict[str, int] = {}
    words: dict[str, int] = {}
    for number, line in enumerate(split_lines(read_text(path)), 1):
        word, _, kind = line.partition("\t")
        if len(word) > LONGEST:
            raise InputError(f"{word} is longer than {LONGEST} characters.", path, number)
        if word and fold(word) not in words:
            words[fold(word)] = classes.setdefault(kind, len(classes))
        if len(classes) > 255:
            raise InputError("a lexicon has at most 255 classes.", path, number)
    return words


def _prepared(model: Model, is_train: bool) -> CharEncoder:
    shim = shim_of(model)
    encoder = shim.prepare(is_train, model.attrs["dropout_rate"])
    if is_train and model.attrs["seeded"]:
        shim.pretrained = [encoder.table.vectors.weight]
    return encoder


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Any], Callable]:
    device = shim_of(model).module.mix.weight.device
    rows = [tuple(token.text for token in doc) for doc in docs] or [()]
    codes = torch.from_numpy(unit_codes(rows, max(1, *map(len, rows)))).to(device)
    lengths = torch.tensor([len(row) for row in rows], device=device)
    with torch.set_grad_enabled(is_train):
        padded = _prepared(model, is_train)(codes, lengths).float()
        vectors = [padded[row, : len(doc)] for row, doc in enumerate(docs)]

    def backprop(gradients: list[Any]) -> list[Doc]:
        torch.autograd.backward(vectors, [xp2torch(grad, device=device) for grad in gradients])
        return []

    return [model.ops.asarray(torch2xp(row.detach())) for row in vectors], backprop
