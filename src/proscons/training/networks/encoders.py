"""Encoders: from a padded batch of word vectors to one vector a sentence.

None lets padding reach its result, so a sentence scores the same in any batch.
"""

import torch
from torch import Tensor, nn


class Encoder(nn.Module):
    """`forward(vectors, lengths)` gives `size` numbers for each sentence."""

    size: int

    def from_words(self, words: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        """`forward`, given each distinct word's vector once, and for each token its row among those."""
        encoded: Tensor = self(words.index_select(0, places.flatten()).view(*places.shape, -1), lengths)
        return encoded


def token_mask(vectors: Tensor, lengths: Tensor) -> Tensor:
    """1 at each token and 0 at the padding, shaped to multiply the vectors."""
    return (torch.arange(vectors.shape[1], device=vectors.device) < lengths[:, None]).unsqueeze(2).to(vectors.dtype)
