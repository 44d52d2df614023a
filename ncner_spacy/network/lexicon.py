"""Features from a word list: which listed words start, run through and end at each character."""

from collections.abc import Mapping

import numpy
import torch
from torch import Tensor, nn

from .word_list import LONGEST, WordList, word_hash


class Lexicon(nn.Module):
    """Words are kept as sorted 31-bit hashes, each with one of a few classes."""

    hashes: Tensor
    classes: Tensor

    def __init__(self, *, size: int, classes: int, width: int, forget: float = 0.1) -> None:
        super().__init__()
        self.register_buffer("hashes", torch.zeros(size, dtype=torch.int32))
        self.register_buffer("classes", torch.zeros(size, dtype=torch.uint8))
        self.kinds = classes + 1
        self.vectors = nn.Embedding(3 * LONGEST * self.kinds, width)
        nn.init.normal_(self.vectors.weight, std=0.3)
        self.forget = forget
        self._words: WordList | None = None
        self.register_load_state_dict_post_hook(_drop_words)

    def fill(self, words: Mapping[str, int]) -> None:
        """Store folded words of up to LONGEST characters, with their classes counted from 0."""
        hashes = numpy.array([word_hash(word) for word in words])
        order = hashes.argsort(kind="stable")
        self.hashes.copy_(torch.from_numpy(hashes[order]))
        self.classes.copy_(torch.tensor(list(words.values()))[order] + 1)
        self._words = None

    def forward(self, codes: Tensor) -> Tensor:
        """(batch, units), padded with 0 -> (batch, units, width)."""
        if self._words is None:
            self._words = WordList(
                self.hashes.cpu().numpy(), self.classes.cpu().numpy(), self.kinds
            )
        weight = self.vectors.weight
        found = self._words.lookup(codes.cpu().numpy(), self._kept if self.training else None)
        places, rows = (torch.from_numpy(values).to(weight.device) for values in found)
        summed = weight.new_zeros(codes.numel(), weight.shape[1])
        return summed.index_add_(0, places, self.vectors(rows)).view(*codes.shape, -1)

    def _kept(self, matches: int) -> numpy.ndarray:
        """Unlisted names must be found too, so the list is not always there to lean on."""
        return torch.rand(matches).numpy() >= self.forget


def _drop_words(lexicon: Lexicon, _keys: object) -> None:
    lexicon._words = None
