"""The bundled model's encoder, laid out so that onnxruntime runs each layer as one fused convolution.

A batch is one image: a row for each sentence, a column for each word and a channel for each feature. A mask between
the layers would not fuse, so the first channel is a flag instead: 1 at the padding and 0 at the words.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from proscons.training.networks.encoders import Encoder, token_mask
from proscons.training.networks.scope import Scope
from proscons.training.settings.encoders import StackSettings

_SILENCE = -1e4
_HIDDEN = 128


class _Layer(nn.Conv2d):
    """Passes the flag on. Where it is set, the other channels sink so low that the ReLU zeroes them."""

    learned: Tensor
    fixed: Tensor

    def __init__(self, inputs: int, outputs: int, gap: int) -> None:
        super().__init__(inputs, outputs, (1, 3), padding=(0, gap), dilation=(1, gap))
        # Starting near the identity does the work of residual connections, which would not fuse either.
        self.weight.data += nn.init.dirac_(torch.empty_like(self.weight))
        learned, fixed = torch.ones_like(self.weight.data), torch.zeros_like(self.weight.data)
        learned[0], learned[:, 0] = 0, 0
        fixed[1:, 0, 0, 1], fixed[0, 0, 0, 1] = _SILENCE, 1
        self.register_buffer("learned", learned, persistent=False)
        self.register_buffer("fixed", fixed, persistent=False)

    def forward(self, states: Tensor) -> Tensor:
        assert self.bias is not None
        weight, bias = self.weight * self.learned + self.fixed, self.bias * self.learned[:, 1, 0, 0]
        return functional.conv2d(states, weight, bias, padding=self.padding, dilation=self.dilation)


class StackEncoder(Encoder):
    """Dilated convolutions, scope cues before the last one, and the maximum over the words."""

    def __init__(self, settings: StackSettings) -> None:
        super().__init__()
        sizes = (1 + settings.width, *settings.channels)
        self.layers = nn.ModuleList(
            _Layer(*pair, gap) for pair, gap in zip(pairwise(sizes), settings.dilations, strict=True)
        )
        self.scope = Scope.for_image(sizes[-2], settings.scope_size, sizes[-1]) if settings.scope_size else None
        self.dropout = nn.Dropout1d(settings.dropout)
        self.size = _HIDDEN
        self.hidden = nn.Linear(sizes[-1] - 1, self.size)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        return self.pooled(self.image(vectors, token_mask(vectors, lengths))[0].permute(1, 2, 0))

    def pooled(self, states: Tensor) -> Tensor:
        """One vector for each row of states, which are shaped (rows, words, channels) and zero at the padding."""
        # Both find the maximum. `max` is quicker backwards, and `amax` spares the graph a search for its place.
        maxima = states.max(dim=1).values if self.training else states.amax(dim=1)
        hidden: Tensor = self.hidden(maxima[:, 1:]).relu()
        return hidden

    def image(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """The last layer's states, shaped (1, channels, sentences, words)."""
        vectors = self.dropout(vectors.transpose(1, 2)).transpose(1, 2)
        states = torch.cat([1 - mask, vectors], dim=2)[None].permute(0, 3, 1, 2)
        for layer in self.layers:
            summed = layer(states)
            if self.scope is not None and layer is self.layers[-1]:
                # The flag that this disturbs is the last layer's, which nothing reads.
                summed = summed + self.scope(states, mask.squeeze(2))
            states = summed.relu()
        return states
