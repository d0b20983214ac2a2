"""The thesis's baselines: a feed-forward net over a bag of words (Alvarez 2019, §4.2)."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from proscons.training.networks.encoders import Encoder, token_mask
from proscons.training.settings.encoders import BagSettings, BowSettings


class BagEncoder(Encoder):
    """cbow takes the mean of the word vectors.

    bow takes their sum. Its table's rows are weighted by idf, so that sum is the first layer's product with the
    sentence's TF-IDF vector, at the cost of the words that the sentence has and not of the whole vocabulary.
    """

    def __init__(self, settings: BagSettings) -> None:
        super().__init__()
        sizes = (settings.vector_size, *settings.hidden)
        self.bias = nn.Parameter(torch.zeros(settings.vector_size)) if isinstance(settings, BowSettings) else None
        self.layers = nn.ModuleList(nn.Linear(before, after) for before, after in pairwise(sizes))
        self.size = sizes[-1]

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        summed = (vectors * token_mask(vectors, lengths)).sum(dim=1)
        states = summed / lengths[:, None] if self.bias is None else (summed + self.bias).relu()
        for layer in self.layers:
            states = layer(states).relu()
        return states
