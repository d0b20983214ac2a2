"""The layers that read whole reviews: where each sentence divides, and each piece's side among the others.

The first ones see sentences alone, in batches of like length. `Context` then sees all the
pieces of some reviews in their order.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

_CUT_CHANNELS = 16
_SUMMARY = 24
_CONTEXT_HIDDEN = 64
# No piece is shorter than this many tokens, unless its sentence is.
_LEAST_GAP = 2
# Below even odds, since the chance of one cut is often spread over a few tokens.
_LEAST_ODDS = -1.0
_NEVER = -1e4


class CutHead(nn.Module):
    """For each token, the log odds that a new piece begins with it."""

    learned: Tensor

    def __init__(self, channels: int, sentence_size: int) -> None:
        super().__init__()
        self.window = nn.Conv2d(channels, _CUT_CHANNELS, (1, 3), padding=(0, 1))
        # The stack's first channel is its flag for padding, and gets no weight.
        self.register_buffer("learned", (torch.arange(channels) > 0).float()[:, None, None], persistent=False)
        self.sentence = nn.Linear(sentence_size, _CUT_CHANNELS, bias=False)
        self.odds = nn.Linear(_CUT_CHANNELS, 1)
        # Cuts are rare. Left to learn that from the start, the hidden units would all turn against them.
        nn.init.constant_(self.odds.bias, -4.0)

    def forward(self, image: Tensor, sentences: Tensor) -> Tensor:
        weight = self.window.weight * self.learned
        local = functional.conv2d(image, weight, self.window.bias, padding=self.window.padding)
        odds: Tensor = self.odds((local.squeeze(0).permute(1, 2, 0) + self.sentence(sentences)[:, None]).relu())
        return odds.squeeze(2)


def chosen_cuts(odds: Tensor, mask: Tensor) -> Tensor:
    """True at the first token of each piece: the sentence's own first, and each likeliest place to cut nearby."""
    is_first = torch.arange(odds.shape[1], device=odds.device) == 0
    odds = odds.masked_fill(is_first | (mask == 0), _NEVER)
    nearby = functional.max_pool1d(odds[:, None], 2 * _LEAST_GAP - 1, 1, _LEAST_GAP - 1).squeeze(1)
    return is_first | ((odds >= nearby) & (odds > _LEAST_ODDS))


def piece_masks(cuts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For each piece: its sentence, its first token, and which of that sentence's tokens are its own."""
    places = cuts.nonzero()
    rows, firsts = places[:, 0], places[:, 1]
    numbers = cuts.long().cumsum(dim=1)[rows]
    return rows, firsts, numbers == numbers.gather(1, firsts[:, None])


class PieceFeatures(nn.Module):
    """All that `Context` needs of a piece, in one row: its logits alone, a summary for the others, and its own view."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.summary = nn.Linear(size, _SUMMARY)
        self.own = nn.Linear(size, _CONTEXT_HIDDEN)
        self.sentence = nn.Linear(size, _CONTEXT_HIDDEN, bias=False)

    def forward(self, logits: Tensor, pieces: Tensor, sentences: Tensor, rows: Tensor) -> Tensor:
        own = self.own(pieces) + self.sentence(sentences)[rows]
        return torch.cat([logits, self.summary(pieces).tanh(), own], dim=1)


class Context(nn.Module):
    """Corrects each piece's logits by the piece before it, the piece after it, and the rest of its review."""

    temperature: Tensor

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.register_buffer("temperature", torch.ones(()))
        self.sizes = [classes, _SUMMARY, _CONTEXT_HIDDEN]
        self.others = nn.Linear(3 * _SUMMARY + 1, _CONTEXT_HIDDEN, bias=False)
        self.correction = nn.Linear(_CONTEXT_HIDDEN, classes)
        nn.init.zeros_(self.correction.weight)
        nn.init.zeros_(self.correction.bias)

    def forward(self, features: Tensor, reviews: Tensor) -> Tensor:
        """`reviews` numbers each piece's review, rising from 0 with no number skipped."""
        logits, summaries, own = features.split(self.sizes, dim=1)
        follows = (reviews[1:] == reviews[:-1]).to(features.dtype)[:, None]
        before = functional.pad(summaries[:-1] * follows, (0, 0, 1, 0))
        after = functional.pad(summaries[1:] * follows, (0, 0, 0, 1))
        # With a column of ones, the same sum counts the pieces.
        counted = functional.pad(summaries, (0, 1), value=1.0)
        totals = torch.zeros_like(counted).scatter_add(0, reviews[:, None].expand_as(counted), counted)[reviews]
        rest = (totals - counted) / totals[:, -1:]
        corrected: Tensor = logits + self.correction((own + self.others(torch.cat([before, after, rest], 1))).relu())
        return corrected / self.temperature
