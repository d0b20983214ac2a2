"""The scope block, which both of the project's own encoders use."""

from typing import Self

import torch
from torch import Tensor, nn

# Most words are no cue, so the detectors start nearly shut.
_CUE_OFFSET = 3


class Scope(nn.Module):
    """Tells each word what cues, such as "not" or "but", come anywhere before it and after it."""

    def __init__(self, cues: nn.Module, effects: nn.Module, word_axis: int, feature_axis: int) -> None:
        super().__init__()
        self.cues, self.effects = cues, effects
        self.word_axis, self.feature_axis = word_axis, feature_axis

    @classmethod
    def for_sequences(cls, inputs: int, size: int, outputs: int) -> Self:
        """For states shaped (sentences, words, features)."""
        return cls(nn.Linear(inputs, size), nn.Linear(2 * size, outputs, bias=False), word_axis=1, feature_axis=2)

    @classmethod
    def for_image(cls, inputs: int, size: int, outputs: int) -> Self:
        """For states shaped (1, features, sentences, words)."""
        return cls(nn.Conv2d(inputs, size, 1), nn.Conv2d(2 * size, outputs, 1, bias=False), word_axis=3, feature_axis=1)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        cues = (self.cues(states) - _CUE_OFFSET).sigmoid() * mask
        before = cues.cumsum(dim=self.word_axis)
        # Unlike a sum, the last running total is added up in the same order however much padding follows.
        after = before.select(self.word_axis, -1).unsqueeze(self.word_axis) - before
        effects: Tensor = self.effects(torch.cat([before, after], dim=self.feature_axis).tanh())
        return effects
