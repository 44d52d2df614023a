"""Real names that sound like a text's ordinary words, as 微信 does like 威信."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy

from ncner_spacy.asr.correction.frequencies import Kind, frequencies
from ncner_spacy.asr.correction.readings import readings
from ncner_spacy.asr.correction.spoken_text import code_points
from ncner_spacy.core.records import Record


class Decoys:
    def __init__(self, pools: Sequence[Iterable[str]]) -> None:
        """A name of an earlier pool goes before those of later ones."""
        self._pools = [defaultdict[bytes, list[str]](list) for _ in pools]
        for by_sound, pool in zip(self._pools, pools, strict=True):
            for name in pool:
                by_sound[_sound(name).tobytes()].append(name)

    def draw(self, record: Record, rng: random.Random) -> str | None:
        """A name that sounds like some characters outside the record's names: mostly, a word."""
        text, sound = record.text, _sound(record.text)
        spans = [
            (start, start + length)
            for length in (2, 3)
            for start in range(len(text) - length + 1)
            if all(start + length <= e.start or e.end <= start for e in record.spans or ())
        ]
        if spans and rng.random() < 0.8:
            starts, ends = numpy.array(spans).T
            word, name = (
                frequencies().count(kind, code_points(text), starts, ends - starts)
                for kind in (Kind.WORD, Kind.NAME)
            )
            spans = [span for span, ordinary in zip(spans, word > name, strict=True) if ordinary]
        for by_sound in self._pools:
            alike = (by_sound.get(sound[start:end].tobytes(), ()) for start, end in spans)
            if found := [rng.choice(names) for names in alike if names]:
                return None if (decoy := rng.choice(found)) in text else decoy
        return None


def _sound(text: str) -> numpy.ndarray:
    return readings().accent_classes[0].take(code_points(text), mode="clip")
