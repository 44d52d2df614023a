"""Run the teacher in int8 over public text, and store its labels as offsets."""

import random
import re
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from tqdm import tqdm

from ncner_spacy.core.han import HAN_CHAR
from ncner_spacy.core.records import Entity

from ..running import run
from . import stored
from .data import barred_keys, is_barred, load, text_key
from .fitting import dev_scores
from .labels import CHOICES, FINE
from .span_model import RUNS, Candidate, SpanModel
from .teacher import load_teacher
from .texts import Sentence, sentences

#: Each source's share of the characters, in percent. Spoken and traditional text get a third.
_SHARES = {
    **{"crud-news": 27, "fincuge": 10, "fewclue": 11, "xinwenlianbo": 3, "lawbench": 3.5},
    **{"cmrc2018": 10, "drcd": 20, "kdconv": 4.5, "vcsum": 6, "reviews": 2, "smp2019": 3},
}
_CHUNK = 1500
_LEAST = 0.15
_PLACES = [FINE.index(label) for label in CHOICES["PLACE"]]


def _queue(characters: float) -> list[Sentence]:
    """Sentences that have no labels yet, and no twin that differs only in its numbers."""
    random.seed(0)
    barred = barred_keys()
    seen = {re.sub(r"\d", "", text_key(record.text)) for record in load("today", "train")}
    queue: list[Sentence] = []
    for source, share in _SHARES.items():
        pool = list(sentences(source, set_aside=False))
        random.shuffle(pool)
        room = characters * share / 100
        for sentence in pool:
            key = text_key(sentence.text)
            shape = re.sub(r"\d", "", key)
            if len(HAN_CHAR.findall(key)) > 2 and shape not in seen and not is_barred(key, barred):
                seen.add(shape)
                queue.append(sentence)
                if (room := room - len(sentence.text)) <= 0:
                    break
    random.shuffle(queue)
    return queue


def _opinions(candidates: Sequence[Candidate]) -> list[tuple[Entity, int]]:
    """Each span's best label. It is PLACE where only the kind of place is in doubt."""
    spans = []
    for start, end, shares in candidates:
        label, share = FINE[shares.argmax()], shares.max()
        if share < 0.8 * shares[_PLACES].sum():
            label, share = "PLACE", shares[_PLACES].sum()
        if shares.sum() >= _LEAST:
            spans.append((Entity(start, end, label), round(100 * share)))
    return sorted(spans)


class _Int8Linear(nn.Module):
    """Each unit has its own scale. With one for a whole batch, BERT's outliers cost accuracy."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scale = self._rounded(linear.weight.detach())
        self.weight, self.scale, self.bias = weight.T, scale.T, linear.bias.detach()

    def forward(self, vectors: Tensor) -> Tensor:
        rows, scale = self._rounded(vectors.flatten(0, -2))
        output = torch._int_mm(rows, self.weight).float().mul_(scale)
        return torch.addcmul(self.bias, output, self.scale, out=output).view(
            *vectors.shape[:-1], -1
        )

    @staticmethod
    def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
        scale = torch.maximum(rows.amax(1, True), -rows.amin(1, True)).clamp_(min=1e-8) / 127
        return (rows / scale).round_().to(torch.int8), scale


def _in_int8(model: SpanModel) -> SpanModel:
    if not torch.cuda.is_available():
        for parent in list(model.encoder.modules()):
            for name, layer in parent.named_children():
                if isinstance(layer, nn.Linear):
                    setattr(parent, name, _Int8Linear(layer))
        model.precision = "fp32"
    return model


def main(millions: float) -> None:
    """Label so many MILLIONS of characters. Chunks that an earlier run finished are kept."""
    model = _in_int8(load_teacher(RUNS / "teacher-today.pt"))
    print(f"In int8, {dev_scores(model, ['today'])}")
    queue = _queue(millions * 1e6)
    folder = RUNS / f"taught-{millions}"
    folder.mkdir(exist_ok=True)
    for start in tqdm(range(0, len(queue), _CHUNK), unit="chunk"):
        if not (path := folder / f"{start}.tsv").exists():
            chunk = queue[start : start + _CHUNK]
            found = model.candidates([sentence.text for sentence in chunk], fine=True)
            stored.write_labels(path, zip(chunk, map(_opinions, found), strict=True))
    rows = (row for path in folder.glob("*.tsv") for row in stored.read_labels(path))
    stored.write_labels(stored.TAUGHT, rows)


if __name__ == "__main__":
    run(main)
