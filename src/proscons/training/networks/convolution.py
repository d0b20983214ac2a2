"""The one CNN: Kim's (2014), of which Haaf's and the thesis's are settings."""

from itertools import accumulate
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from proscons.training.networks.encoders import Encoder, token_mask
from proscons.training.settings.encoders import CnnSettings

_INITIAL_RANGE = 0.01


class ConvolutionEncoder(Encoder):
    """A filter sees every window that holds a word of the sentence, with zeros beyond its ends."""

    def __init__(self, settings: CnnSettings) -> None:
        super().__init__()
        self.widths, self.pooling = settings.widths, settings.pooling
        self.size = len(settings.widths) * settings.maps
        # A tap is one place in a filter's window. The taps of all widths lie end to end.
        shape = (sum(settings.widths), settings.maps, settings.vector_size)
        self.filters = nn.Parameter(torch.empty(shape).uniform_(-_INITIAL_RANGE, _INITIAL_RANGE))
        self.bias = nn.Parameter(torch.zeros(len(settings.widths), settings.maps))

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        pooled = []
        for width, taps, bias in zip(self.widths, self.filters.split(list(self.widths)), self.bias, strict=True):
            maps = functional.conv1d(vectors.transpose(1, 2), taps.permute(1, 2, 0), bias, padding=width - 1)
            windows, maps = lengths + width - 1, maps.transpose(1, 2).relu()
            maps = maps * token_mask(maps, windows)
            pooled.append(maps.amax(dim=1) if self.pooling == "max" else maps.sum(dim=1) / windows[:, None])
        return torch.cat(pooled, dim=1)

    def from_words(self, words: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        if self.pooling != "max":
            return super().from_words(words, places, lengths)
        arguments = (functional.pad(words, (0, 0, 0, 1)), self.filters, places, lengths, self.widths)
        maxima: Tensor = _WindowMaxima.apply(*arguments)  # type: ignore[no-untyped-call]
        return (maxima + self.bias.flatten()).relu()


class _WindowMaxima(torch.autograd.Function):
    """Convolution and max pooling in one, which saves most of the work of either.

    Forward, each distinct word meets each tap once, and a window is a sum of those products. Backward, only the
    window that won has a gradient, so the matrices are sparse. The last of `words` must be zeros.
    """

    @staticmethod
    def forward(
        context: Any, words: Tensor, filters: Tensor, places: Tensor, lengths: Tensor, widths: tuple[int, ...]
    ) -> Tensor:
        taps, maps, _ = filters.shape
        products = functional.linear(words.detach(), filters.detach().flatten(0, 1)).view(-1, maps)
        maxima, winners = [], []
        for width, end in zip(widths, accumulate(widths), strict=True):
            padded = functional.pad(places, (width - 1, width - 1), value=len(words) - 1)
            # Past a sentence's end its last window is repeated, which leaves the maximum as it is.
            starts = torch.arange(places.shape[1] + width - 1).minimum(lengths[:, None] + width - 2)
            windows = padded.unfold(1, width, 1).gather(1, starts[:, :, None].expand(-1, -1, width))
            entries = windows * taps + torch.arange(end - width, end)
            sums = functional.embedding_bag(entries.flatten(0, 1), products, mode="sum").view(len(places), -1, maps)
            best, at = sums.max(dim=1)
            maxima.append(best)
            winners.append(windows.gather(1, at[:, :, None].expand(-1, -1, width)).permute(2, 1, 0))
        context.save_for_backward(words, filters, torch.cat(winners))
        context.widths = widths
        return torch.cat(maxima, dim=1)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        words, filters, winners = (saved.detach().numpy() for saved in context.saved_tensors)
        taps, maps, sentences = winners.shape
        values = np.repeat(gradients[0].numpy().T.reshape(-1, maps, sentences), context.widths, axis=0)
        # A row for each tap of each map, a column for each word.
        row_starts = np.arange(taps * maps + 1) * sentences
        won = sparse.csr_array((values.ravel(), winners.flatten(), row_starts), shape=(taps * maps, len(words)))
        won.eliminate_zeros()
        of_words = torch.from_numpy(won.T @ filters.reshape(taps * maps, -1)) if context.needs_input_grad[0] else None
        return of_words, torch.from_numpy(won @ words).view(filters.shape), None, None, None
