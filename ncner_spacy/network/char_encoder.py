"""A small encoder over characters, for speed on a CPU."""

import torch
from torch import Tensor, nn

from .layers import BiLSTM, SequenceDropout, UnitTable, unit_mask
from .lexicon import Lexicon


def _bigram_keys(codes: Tensor) -> Tensor:
    """A hash of each pair of neighbours."""
    return (codes[..., :-1] * 1_000_003 + codes[..., 1:]) % 2_147_483_647 * 48_271 % 2_147_483_647


class ConvBlock(nn.Module):
    """A residual convolution over three units."""

    def __init__(self, *, width: int, dilation: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.conv = nn.Conv2d(width, width, (1, 3), padding=(0, dilation), dilation=(1, dilation))
        self.dropout = SequenceDropout(0.0)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """(batch, units, width), and a mask that is 0 on padding -> the same shape."""
        # As a channels-last image, the data need not be copied for the convolution.
        image = (self.norm(vectors) * mask)[:, None].permute(0, 3, 1, 2)
        output = self.conv(image).permute(0, 2, 3, 1)[:, 0]
        return vectors + self.dropout(nn.functional.gelu(output))


class CharEncoder(nn.Module):
    """Characters, hashed bigrams and a word list, under convolutions and an optional BiLSTM."""

    def __init__(
        self,
        *,
        alphabet: int,
        words: int,
        word_classes: int,
        width: int,
        embed_width: int,
        bigram_rows: int,
        bigram_width: int,
        depth: int,
        lstm_width: int,
    ) -> None:
        super().__init__()
        self.table = UnitTable(size=alphabet, width=embed_width)
        self.bigrams = nn.Embedding(bigram_rows, bigram_width)
        nn.init.normal_(self.bigrams.weight, std=0.02)
        self.lexicon = Lexicon(size=words, classes=word_classes, width=96) if words else None
        self.dropout = SequenceDropout(0.0)
        self.mix = nn.Linear(embed_width + 2 * bigram_width + (96 if words else 0), width)
        self.blocks = nn.ModuleList(
            ConvBlock(width=width, dilation=1 + (layer % 3 == 2)) for layer in range(depth)
        )
        self.norm = nn.LayerNorm(width)
        self.lstm = BiLSTM(input_width=width, width=lstm_width) if lstm_width else None
        self.output_width = width + 2 * lstm_width

    def forward(self, codes: Tensor, lengths: Tensor) -> Tensor:
        """(batch, units), padded with 0 -> (batch, units, output_width)."""
        features = [self.table(codes), *self.bigram_vectors(codes)]
        if self.lexicon is not None:
            features.append(self.lexicon(codes))
        return torch.cat(self.read(features, lengths), -1)

    def read(self, features: list[Tensor], lengths: Tensor) -> list[Tensor]:
        """All that comes after the lookups. It returns the parts of the output."""
        vectors = self.mix(self.dropout(torch.cat(features, -1)))
        mask = unit_mask(lengths, vectors.shape[1])[..., None].to(vectors.dtype)
        for block in self.blocks:
            vectors = block(vectors, mask)
        vectors = self.norm(vectors)
        if self.lstm is None:
            return [vectors]
        return [vectors, *self.lstm(self.dropout(vectors), lengths)]

    def bigram_vectors(self, codes: Tensor) -> tuple[Tensor, Tensor]:
        """The bigram that ends at each unit, and the one that starts there."""
        keys = _bigram_keys(nn.functional.pad(codes, (1, 1)))
        vectors = self.bigrams(keys % self.bigrams.num_embeddings)
        if self.training:
            # Bigrams are the easiest way to memorise a name, and new text has many unseen ones.
            vectors = vectors * (torch.rand(*keys.shape, 1, device=keys.device) >= 0.25)
        return vectors[:, :-1], vectors[:, 1:]
