"""The word list that the encoder takes features from: jieba's dictionary, and present-day names."""

import json
from bisect import bisect
from importlib.util import find_spec
from pathlib import Path

from ncner_spacy.core.errors import InputError
from ncner_spacy.network.lexicon import LONGEST

_KINDS = {
    **{tag: tag for tag in ("nr", "nrt", "ns", "nt", "nz", "j", "n", "v")},
    **{"nrfg": "nr", "vn": "v", "i": "phrase", "l": "phrase", "m": "number", "t": "number"},
}
_FREQUENCIES = (4, 30, 500)


def modern_names() -> dict[str, list[str]]:
    return json.loads(Path("assets/modern/names.json").read_text(encoding="utf-8"))


def write_lexicon(path: Path) -> None:
    """A word and its class on each line. The class is a part of speech and a band of frequency."""
    jieba = find_spec("jieba")
    if jieba is None or jieba.origin is None:
        raise InputError("jieba's dictionary is needed. Run `pip install '.[rebuild]'`.")
    words = {}
    for line in Path(jieba.origin).with_name("dict.txt").read_text(encoding="utf-8").splitlines():
        word, count, tag = line.split()
        words[word] = f"{_KINDS.get(tag, 'other')}-{bisect(_FREQUENCIES, int(count))}"
    for label, names in modern_names().items():
        words.update({name: label for name in names if not name.isascii()})
    lines = (f"{word}\t{kind}\n" for word, kind in words.items() if len(word) <= LONGEST)
    path.write_text("".join(lines), encoding="utf-8")
