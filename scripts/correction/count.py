"""Write the hashed counts by which `ncner correct` knows ordinary text. They need no model.

python -m scripts.correction.count DATA
"""

import io
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

import numpy
from numpy import ndarray

from ncner_spacy.asr.correction.frequencies import COUNTS, STEPS, Kind, span_keys
from ncner_spacy.asr.correction.readings import CODES
from ncner_spacy.asr.correction.spoken_text import SpokenText, code_points
from ncner_spacy.core.folding import fold
from ncner_spacy.files.atomic import write_atomic

from ..running import run
from . import corpora

#: The least count that is kept, of a bigram and a trigram.
LEAST = {2: 2, 3: 3}
#: jieba gives 3 to the words that it never saw, and many such "names" are none.
LEAST_NAME = 4
ENGLISH_WORDS = 60_000


def word_keys(kind: Kind, counts: Mapping[str, float]) -> tuple[ndarray, ndarray]:
    lengths = numpy.array([*map(len, counts)])
    keys = span_keys(kind, code_points(fold("".join(counts))), lengths.cumsum() - lengths, lengths)
    return keys, numpy.array([*counts.values()])


def main(data: Path) -> None:
    from wordfreq import get_frequency_dict

    texts = dict.fromkeys(s for name in corpora.COUNTED for s in corpora.sentences(data / name))
    codes = SpokenText.of(list(texts)).codes
    codes = codes[(codes != 0) | (numpy.roll(codes, 1) != 0)]
    tables = []
    for length, least in LEAST.items():
        keys = span_keys(Kind.NGRAM, codes, numpy.arange(len(codes) - length), length)
        keys, counts = numpy.unique(keys, return_counts=True)
        tables.append((keys[counts >= least], counts[counts >= least]))
    rows = [line.split() for line in (files("jieba") / "dict.txt").read_text("utf-8").splitlines()]
    words = {word: int(count) for word, count, _ in rows if len(word) > 1}
    tags = ("nr", "ns", "nt")
    names = {word: words[word] for word, _, tag in rows if word in words and tag[:2] in tags}
    names = {name: count for name, count in names.items() if count >= LEAST_NAME}
    words = names | {
        word: words[word] for word, _, tag in rows if word in words and tag[:2] not in tags
    }
    names = dict.fromkeys(corpora.places(data), LEAST_NAME) | names
    common = list(get_frequency_dict("en").items())[:ENGLISH_WORDS]
    english = {w.replace("'", ""): share * 1e8 for w, share in reversed(common) if w.isascii()}
    tables += [
        word_keys(Kind.WORD, words),
        word_keys(Kind.NAME, names),
        word_keys(Kind.ENGLISH, english),
    ]
    keys, counts = map(numpy.concatenate, zip(*tables, strict=True))
    order = numpy.lexsort((-counts, keys))
    keys, first = numpy.unique(keys[order], return_index=True)

    people = [fold(name) for name in corpora.people(data) if len(name) < 4]
    surnames, given = "".join(name[0] for name in people), "".join(name[1:] for name in people)
    characters = [
        numpy.bincount(c, minlength=CODES)
        for c in (codes, code_points(surnames), code_points(given))
    ]
    out = io.BytesIO()
    numpy.savez_compressed(
        out,
        # The gaps between sorted keys, a byte at a time, compress to little more than a third.
        gaps=numpy.diff(keys, prepend=0).astype("<u4").view("u1").reshape(-1, 4).T.copy(),
        counts=(STEPS * numpy.log(counts[order][first])).round().astype("u1"),
        characters=numpy.array(characters, numpy.uint32),
    )
    write_atomic(COUNTS, out.getvalue())
    print(f"{len(codes):,} characters gave {len(keys):,} counts, in {out.tell() / 1e6:.1f} MB.")


if __name__ == "__main__":
    run(main)
