"""The general texts on which a fine-tuned model goes on following its base."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..files.lines import split_lines
from ..files.text import read_text

_CHINESE = Path(__file__).with_name("replay_zh.txt")
_HOLD_OUT_EVERY = 6
# The share of texts that `varied` changes, and of their tokens that it replaces.
_CHANGED, _REPLACED = 0.7, 0.1

#: The weight of the loss on replayed passages, where that on the new data has 1.
REPLAY_WEIGHT = 3.0


class ReplayTexts(NamedTuple):
    """Distinct texts in two parts."""

    replayed: list[str]
    #: Never trained on, so they can show what the model has kept.
    held_out: list[str]


def replay_texts(path: str | Path | None, lang: str | None) -> ReplayTexts:
    """The lines of the UTF-8 file at `path`. Without one, ours for `lang`: only Chinese has any."""
    if path is None and lang != "zh":
        return ReplayTexts([], [])
    lines = split_lines(read_text(path or _CHINESE, "utf-8"))
    texts = list(dict.fromkeys(line for line in lines if line.strip()))
    held_out = slice(_HOLD_OUT_EVERY - 1, None, _HOLD_OUT_EVERY)
    parts = ReplayTexts(texts, texts[held_out])
    del parts.replayed[held_out]
    return parts


def varied(texts: list[list[str]]) -> Iterator[str]:
    """A text for each list of tokens. Most end as another one does, and have some random tokens.

    A base model is sure of text that it was trained on, and so is a model that has half forgotten.
    New names in new places show where the two differ.
    """
    for tokens in texts:
        if random.random() < _CHANGED:
            other = random.choice(texts)
            head, tail = random.randint(1, len(tokens)), random.randrange(len(other))
            tokens = [
                random.choice(random.choice(texts)) if random.random() < _REPLACED else token
                for token in tokens[:head] + other[tail:]
            ]
        yield "".join(tokens)
