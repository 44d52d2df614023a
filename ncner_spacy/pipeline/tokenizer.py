"""A token for each character, in linear time. spaCy's own segmenter takes quadratic time."""

import re
import sys

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

_SPACE = re.compile(r"\s")
_TOKEN = re.compile(r"(\S)( ?)|(\s+)")


class CharTokenizer(DummyTokenizer):
    """Turns a text into a Doc with a token for each character, and one for each run of blanks."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        if not _SPACE.search(text):
            return Doc(self.vocab, words=list(text), spaces=[False] * len(text))
        tokens = _TOKEN.findall(text)
        words = [char or blank for char, _, blank in tokens]
        return Doc(self.vocab, words=words, spaces=[bool(space) for _, space, _ in tokens])


def make_char_tokenizer(nlp: Language) -> CharTokenizer:
    """A CharTokenizer on the vocabulary of `nlp`, whose `max_length` it lifts."""
    # spaCy's limit guards its parser's memory. Ours reads a text of any length in windows.
    nlp.max_length = sys.maxsize
    return CharTokenizer(nlp.vocab)
