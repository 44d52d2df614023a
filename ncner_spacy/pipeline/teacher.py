"""The frozen base model of a fine-tuning, and the passages that it has the new model replay."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from spacy.language import Language

from ..core.records import Entity
from ..learning.augmentation import Augmenter
from ..learning.replay import varied
from ..network.passages import Passage, cut_for_training

if TYPE_CHECKING:
    from .component import NameContextRecognizer

# How many texts the base tags in one go.
_CHUNK = 128


class Teacher:
    """`base` is a component of `nlp`, and `texts` are those to replay, which may be none.

    `unmarked` are the base's labels that the new data never uses.
    """

    def __init__(
        self,
        nlp: Language,
        base: "NameContextRecognizer",
        *,
        unmarked: Sequence[str],
        texts: Sequence[str],
    ) -> None:
        self.model = base.model
        self.unmarked = tuple(unmarked)
        self._nlp, self._base, self._texts = nlp, base, list(texts)
        # Names change places, so that a few texts go a long way.
        self._augmenter = Augmenter({"mention_replacement": 0.5})
        self._ready: list[Passage] = []

    def replay(self, size: int) -> list[Passage]:
        """Random passages of about `size` units in all, with the base's entities as their gold."""
        passages: list[Passage] = []
        while self._texts and size > 0:
            self._ready = self._ready or self._tag_some()
            passages.append(self._augmenter(self._ready.pop()))
            size -= len(passages[-1].units)
        return passages

    def _tag_some(self) -> list[Passage]:
        base = self._base
        passages: list[Passage] = []
        drawn = map(self._nlp.make_doc, random.choices(self._texts, k=_CHUNK))
        texts = varied([[token.text_with_ws for token in doc] for doc in drawn])
        docs = [self._nlp.make_doc(text) for text in texts]
        for doc, rows in zip(docs, base.predict(docs), strict=True):
            text = base.units_of(doc)
            gold = (
                Entity(*text.to_units(start, end), label)
                for start, end, label, *_ in rows
                if label in base.labels  # A forced name may have a label of its own.
            )
            whole = Passage(text.units, gold=tuple(gold))
            passages += cut_for_training(whole, text.cuts, window=base.settings.window)
        for passage in passages:
            self._augmenter.observe(passage)
        return passages
