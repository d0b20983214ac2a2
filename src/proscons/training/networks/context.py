"""The encoder for training from scratch."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from proscons.training.networks.encoders import Encoder, token_mask
from proscons.training.networks.scope import Scope
from proscons.training.settings.encoders import ContextSettings


class ContextEncoder(Encoder):
    """Residual convolutions, optional scope cues and two-way LSTM, and the maximum over the words."""

    def __init__(self, settings: ContextSettings) -> None:
        super().__init__()
        width = settings.width
        self.dilations = settings.dilations
        # A matrix product over three shifted copies is much faster than Conv1d on sequences this short.
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in settings.dilations)
        directions = 2 if settings.recurrent_size else 0
        self.recurrent = nn.ModuleList(nn.LSTM(width, settings.recurrent_size) for _ in range(directions))
        self.scope = Scope.for_sequences(width, settings.scope_size, width) if settings.scope_size else None
        self.dropout = nn.Dropout1d(settings.dropout)
        self.size = 2 * width
        self.hidden = nn.Linear(width + 2 * settings.recurrent_size, self.size)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        # The padding comes as zeros, and the mask keeps it so.
        mask = token_mask(vectors, lengths)
        states = self.dropout(vectors.transpose(1, 2)).transpose(1, 2)
        for gap, convolution in zip(self.dilations, self.convolutions, strict=True):
            if self.scope is not None and convolution is self.convolutions[-1]:
                states = states + self.scope(states, mask) * mask
            padded = functional.pad(states, (0, 0, gap, gap))
            window = torch.cat([padded[:, : -2 * gap], states, padded[:, 2 * gap :]], dim=2)
            # On a flat matrix, onnxruntime fuses the product, the bias and the ReLU.
            states = states + convolution(window.flatten(0, 1)).relu().view_as(states) * mask
        pooled = [states.amax(dim=1).relu()]
        if self.recurrent:
            pooled += self._recurrent_maxima(states, lengths, mask)
        hidden: Tensor = self.hidden(torch.cat(pooled, dim=1)).relu()
        return hidden

    def _recurrent_maxima(self, states: Tensor, lengths: Tensor, mask: Tensor) -> list[Tensor]:
        steps = torch.arange(states.shape[1], device=states.device)[:, None]
        firsts = torch.arange(states.shape[0], device=states.device) * states.shape[1]
        # Time first, and each sentence reversed within its own length, so that the padding stays at the end.
        orders = (firsts + steps, firsts + (lengths - 1 - steps).clamp(min=0))
        flat = states.flatten(0, 1)
        return [
            (lstm(functional.embedding(order, flat))[0] * mask.transpose(0, 1)).amax(dim=0).relu()
            for lstm, order in zip(self.recurrent, orders, strict=True)
        ]
