"""A simulated recogniser: it lets syllables slip, and then writes what reads best."""

import random
from collections.abc import Sequence
from functools import cache

import numpy

from ncner_spacy.asr.correction.frequencies import frequencies
from ncner_spacy.asr.correction.readings import readings
from ncner_spacy.asr.correction.spoken_text import code_points
from ncner_spacy.asr.correction.syllables import NEAR
from ncner_spacy.core.folding import fold

#: What happens to a misheard name's sounds, with its share of the cases.
SLIPS = {
    (): 56,
    ("near",): 25,
    ("near", "near"): 7,
    ("far",): 5,
    ("near", "far"): 2,
    ("dropped",): 3,
    ("added",): 2,
}
_SPELLINGS = (4, 24)
_FILLERS = "的了一啊呃儿个是"


@cache
def _alphabet() -> numpy.ndarray:
    """The characters that a recogniser can write."""
    return numpy.flatnonzero((frequencies().characters >= 8) & (readings().sound > 0))


@cache
def _sounding(char: str, slip: str) -> tuple[str, list[float]]:
    """Characters that may be written for one, with their cumulative weights."""
    tables, alphabet = readings(), _alphabet()
    said = numpy.full(len(alphabet), ord(char))
    cost = tables.cost(said, alphabet)
    low, high = {"same": (-1, 0.6), "near": (1.2, NEAR), "far": (NEAR, 20)}[slip]
    weights = frequencies().characters[alphabet] ** 0.6 * numpy.exp(-0.9 * cost)
    weights *= numpy.where(tables.other_tone(said, alphabet), 0.3, 1)
    kept = (low < cost) & (cost <= high)
    if not kept.any():
        return char, [1.0]
    return "".join(map(chr, alphabet[kept])), weights[kept].cumsum().tolist()


def sounding_like(char: str, slip: str, rng: random.Random) -> str:
    """A character whose syllable is the `same`, `near` or `far`."""
    chars, weights = _sounding(fold(char), slip)
    return rng.choices(chars, cum_weights=weights)[0]


def mishear(before: str, name: str, after: str, rng: random.Random) -> str:
    """What is written for `name`: the likeliest of a few spellings of its slipped sounds."""
    sounds = list(fold(name))
    slips: Sequence[str] = rng.choices(list(SLIPS), list(SLIPS.values()))[0]
    for slip, at in zip(slips, rng.sample(range(len(name)), len(name)), strict=False):
        if slip == "dropped":
            del sounds[at]
        elif slip == "added":
            sounds.insert(max(at, 1), rng.choice([sounds[at - 1], rng.choice(_FILLERS)]))
        else:
            sounds[at] = sounding_like(sounds[at], slip, rng)
    keeps = rng.choice((0.3, 0.6, 0.8))
    spellings = sorted(
        {
            "".join(c if rng.random() < keeps else sounding_like(c, "same", rng) for c in sounds)
            for _ in range(rng.choice(_SPELLINGS))
        }
        - {fold(name)}
    )
    if not spellings:
        return name
    windows = [
        fold(before[-2:].rjust(2, "，") + each + after[:2].ljust(2, "，")) for each in spellings
    ]
    codes = code_points("".join(windows))
    codes = numpy.where(readings().sound.take(codes, mode="clip") > 0, codes, 0)
    surprisal = frequencies().surprisal(codes).reshape(len(windows), -1)[:, 2:].sum(1)
    return spellings[(surprisal + [rng.gauss(0, 1.5) for _ in spellings]).argmin()]
