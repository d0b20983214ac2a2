"""Teaching a network to divide sentences and to judge their pieces in context, beside sentences alone."""

import hashlib
import random
from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from proscons.arrays import joined_ranges
from proscons.evaluation.metrics import confusion_matrix, named_score
from proscons.models.batches import Encoded
from proscons.models.classifier import Integers
from proscons.training.calibration import best_temperature
from proscons.training.courses import Course, DevResult, Step, accuracy
from proscons.training.data.passages import Passage
from proscons.training.data.reviews import ReviewData
from proscons.training.networks.encoders import token_mask
from proscons.training.networks.reader import chosen_cuts, piece_masks
from proscons.training.networks.reading_network import ReadingNetwork
from proscons.training.settings.run import RunSettings

_BATCH_TOKENS = 4096
_CUT_WEIGHT = 2.0
# So many sentences are divided as the network itself would, so that it learns to judge its own faulty pieces too.
_OWN_CUTS = 0.5


class _Reviews(NamedTuple):
    sentences: Encoded
    # For each review.
    firsts: Integers
    sizes: Integers
    # For each sentence.
    is_divided: Tensor
    # For each token.
    targets: Tensor
    is_cut: Tensor


class _Outcome(NamedTuple):
    """A row for each piece whose side is known."""

    logits: Tensor
    targets: Tensor
    cut_loss: Tensor


class ReadingCourse:
    """Each step adds a batch of whole reviews to a step of the course for sentences alone."""

    def __init__(self, network: ReadingNetwork, run: RunSettings, alone: Course, data: ReviewData) -> None:
        self._network, self._run, self._alone, self._data = network, run, alone, data
        self._divider = network.divider()
        self._dev = {name: self._encode(passages) for name, passages in data.dev.items()}

    @property
    def identity(self) -> bytes:
        return self._alone.identity + hashlib.sha256(repr(self._data.train).encode(errors="replace")).digest()

    def steps(self, generator: np.random.Generator) -> list[Step]:
        alone = self._alone.steps(generator)
        reviews = self._encode(self._data.epoch(random.Random(generator.random())))
        batches = np.array_split(generator.permutation(len(reviews.sizes)), min(len(alone), len(reviews.sizes)))
        return [partial(self._step, step, reviews, chosen) for step, chosen in zip(alone, batches, strict=False)]

    def _step(self, alone: Step, reviews: _Reviews, chosen: Integers) -> tuple[Tensor, float]:
        logits, targets, cut_loss = self._outcome(reviews, chosen)
        loss = functional.cross_entropy(logits, targets, reduction="sum") + _CUT_WEIGHT * cut_loss
        size = self._run.batch_size
        return (loss + size * alone()[0]) / (len(logits) + size), accuracy(logits, targets) if len(logits) else 0.0

    def dev_results(self) -> dict[str, DevResult]:
        results = self._alone.dev_results()
        for name, (logits, targets, _) in self._dev_outcomes().items():
            confusion = confusion_matrix(targets.argmax(1).numpy(), logits.argmax(1).numpy(), logits.shape[1])
            score = named_score(self._run.metric, confusion, self._network.labels)
            results[name] = DevResult(score, functional.cross_entropy(logits, targets).item())
        return results

    def calibrate(self) -> None:
        if sets := [(logits.numpy(), targets.numpy()) for logits, targets, _ in self._dev_outcomes().values()]:
            self._network.reading.context.temperature *= best_temperature(sets)

    def _dev_outcomes(self) -> dict[str, _Outcome]:
        self._network.eval()
        with torch.no_grad():
            outcomes = {name: self._outcome(dev, np.arange(len(dev.sizes))) for name, dev in self._dev.items()}
        return {name: _Outcome(*(part.cpu() for part in outcome)) for name, outcome in outcomes.items()}

    def _encode(self, passages: Iterable[Passage]) -> _Reviews:
        passages = [passage for passage in passages if passage.sentences]
        sentences = [sentence for passage in passages for sentence in passage.sentences]
        parts = list(chain.from_iterable(sentences))
        # A part with no token is given the padding's, so that every sentence has one.
        words = [numbers or [0] for numbers in self._network.word_numbers([part.text for part in parts])]
        part_lengths = np.array(list(map(len, words)))
        part_counts = np.array(list(map(len, sentences)))
        first_parts = part_counts.cumsum() - part_counts
        is_cut = np.zeros(part_lengths.sum(), bool)
        is_cut[np.delete(part_lengths.cumsum() - part_lengths, first_parts)] = True
        ids = np.fromiter(chain.from_iterable(words), np.int64)
        sizes = np.array([len(passage.sentences) for passage in passages])
        return _Reviews(
            Encoded.of(ids, np.add.reduceat(part_lengths, first_parts), self._network.settings.max_length),
            sizes.cumsum() - sizes,
            sizes,
            torch.from_numpy(np.repeat([passage.is_divided for passage in passages], sizes)),
            torch.from_numpy(np.repeat(np.array([part.target for part in parts], np.float32), part_lengths, axis=0)),
            torch.from_numpy(is_cut),
        )

    def _outcome(self, reviews: _Reviews, chosen: Integers) -> _Outcome:
        numbers = joined_ranges(reviews.firsts[chosen], reviews.sizes[chosen])
        ids, starts, lengths = reviews.sentences
        sentences = Encoded(ids, starts[numbers], lengths[numbers])
        groups = list(sentences.by_length(_BATCH_TOKENS))
        padded = [sentences.padded(group)[0] for group in groups]
        # One look-up for all the groups, so that each row of the table gets one gradient.
        words, places = self._network.word_vectors(np.concatenate([each.ravel() for each in padded]))
        vectors = words.index_select(0, places).split([each.size for each in padded])
        found = [
            self._pieces(reviews, numbers[group], own.view(*each.shape, -1))
            for group, each, own in zip(groups, padded, vectors, strict=True)
        ]
        rows, features, targets, cut_losses = zip(*found, strict=True)
        owners = np.concatenate([group[own] for group, own in zip(groups, rows, strict=True)])
        order = np.argsort(owners, kind="stable")
        review_numbers = np.repeat(np.arange(len(chosen)), reviews.sizes[chosen])[owners[order]]
        logits = self._network.reading.context(
            torch.cat(features)[order], torch.from_numpy(review_numbers).to(words.device)
        )
        ordered_targets = torch.cat(targets)[order]
        is_known = ordered_targets.sum(dim=1) > 0.99
        return _Outcome(logits[is_known], ordered_targets[is_known], torch.stack(cut_losses).sum())

    def _pieces(self, reviews: _Reviews, numbers: Integers, vectors: Tensor) -> tuple[Integers, Tensor, Tensor, Tensor]:
        """For each piece its sentence's row, its features and its tokens' mean target; and the loss of the cuts."""
        device = vectors.device
        mask = token_mask(vectors, torch.from_numpy(reviews.sentences.lengths[numbers]).to(device))
        states, sentences, odds = self._divider.read(vectors, mask)
        mask = mask[..., 0]
        tokens = np.minimum(reviews.sentences.starts[numbers, None] + np.arange(mask.shape[1]), len(reviews.is_cut) - 1)
        wanted = reviews.is_cut[tokens].to(device) & (mask > 0)
        is_divided = reviews.is_divided[numbers, None].to(device)
        counted = mask * is_divided
        cut_loss = functional.binary_cross_entropy_with_logits(odds, wanted.float(), counted, reduction="sum")
        cuts = chosen_cuts(odds.detach(), mask)
        if self._network.training:
            wanted[:, 0] = True
            # A whole sentence's label is its net verdict, which the piece before "but" need not share.
            is_own = is_divided & (torch.rand(len(numbers), 1, device=device) < _OWN_CUTS)
            cuts = torch.where(is_own, cuts, wanted)
        rows, _, own_tokens = piece_masks(cuts)
        shares = (own_tokens * mask[rows])[..., None]
        targets = (reviews.targets[tokens].to(device)[rows] * shares).sum(dim=1) / shares.sum(dim=1)
        return rows.cpu().numpy(), self._divider.describe(states, sentences, rows, own_tokens), targets, cut_loss
