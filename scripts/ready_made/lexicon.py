"""The word list that the encoder takes features from: jieba's dictionary, and lists of names."""

from bisect import bisect
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ncner_spacy.core.errors import InputError
from ncner_spacy.core.folding import fold
from ncner_spacy.network.word_list import LONGEST

from .labels import FINE
from .listed import name_lists

_KINDS = {
    **{tag: tag for tag in ("nr", "nrt", "ns", "nt", "nz", "j", "n", "v")},
    **{"nrfg": "nr", "vn": "v", "i": "phrase", "l": "phrase", "m": "number", "t": "number"},
}
_NAMES = ("nr", "nrt", "ns", "nt", "nz")
_FREQUENCIES = (4, 30, 500)
#: Lists that overrule the dictionary, the first of them first.
_TRUSTED = ("division", *FINE, "stock", "university", "short division", "town")
#: Lists that hold ordinary words too, and only add to the dictionary.
_NOISY = ("executive", "historical", "place", "firm")


def word_classes() -> dict[str, int]:
    """A word's class is its list, or else its part of speech and a band of frequency."""
    dictionary = _dictionary()
    words: dict[str, str] = {}
    lists = name_lists()
    for kind in _TRUSTED:
        for name in lists.get(kind, ()):
            part, band = dictionary.get(name, ("nz", 0))
            ordinary = part not in _NAMES and band > 1
            for form in (name, name.lower()) if len(name) > 3 else (name,):
                words.setdefault(form, f"{kind} and a word" if ordinary else kind)
    for word, (part, band) in dictionary.items():
        words.setdefault(word, f"{part}-{band}")
    for kind in _NOISY:
        for name in lists[kind]:
            words.setdefault(name, kind)
    classes = {kind: index for index, kind in enumerate(sorted(set(words.values())))}
    return {word: classes[kind] for word, kind in words.items() if len(word) <= LONGEST}


def ordinary_words() -> list[str]:
    """The dictionary's words that are neither names nor rare."""
    return [word for word, (part, band) in _dictionary().items() if part not in _NAMES and band > 1]


@cache
def _dictionary() -> dict[str, tuple[str, int]]:
    jieba = find_spec("jieba")
    if jieba is None or jieba.origin is None:
        raise InputError("jieba's dictionary is needed.", remedy="Run `pip install '.[rebuild]'`.")
    words: dict[str, tuple[str, int]] = {}
    for line in Path(jieba.origin).with_name("dict.txt").read_text(encoding="utf-8").splitlines():
        word, count, tag = line.split()
        words.setdefault(fold(word), (_KINDS.get(tag, "other"), bisect(_FREQUENCIES, int(count))))
    return words
