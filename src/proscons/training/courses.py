"""What the training loop trains on: the steps of an epoch, and the dev sets that judge it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch.nn import functional

from proscons.evaluation.metrics import confusion_matrix, named_score
from proscons.models.classifier import Floats, Integers
from proscons.training.data.dataset import Dataset
from proscons.training.networks.network import Network
from proscons.training.settings.run import RunSettings

# Runs the network on one batch, and gives its mean loss and its accuracy.
Step = Callable[[], tuple[torch.Tensor, float]]

# Sentences are sorted by length within runs of this many batches, to pad less.
_BATCHES_SORTED_TOGETHER = 20


class DevResult(NamedTuple):
    score: float
    loss: float


class Course(Protocol):
    @property
    def identity(self) -> bytes:
        """Differs for other data, so that a checkpoint is never resumed on those."""

    def steps(self, random: np.random.Generator) -> Sequence[Step]: ...

    def dev_results(self) -> dict[str, DevResult]: ...


class SentenceCourse:
    """Sentences alone, each with a probability for every label."""

    def __init__(self, network: Network, run: RunSettings, train: Dataset, dev: Mapping[str, Dataset]) -> None:
        self._network, self._run, self._train = network, run, train
        self._encoded = network.encode(train.texts)
        self._dev = {name: (network.encode(data.texts), data.gold) for name, data in dev.items()}

    @property
    def identity(self) -> bytes:
        return self._encoded.ids.tobytes() + self._train.targets.tobytes()

    def steps(self, random: np.random.Generator) -> list[Step]:
        batches = batches_by_length(self._encoded.lengths, self._train.weights, self._run.batch_size, random)
        return [partial(self._step, chosen) for chosen in batches]

    def _step(self, chosen: Integers) -> tuple[torch.Tensor, float]:
        logits = self._network.run(self._encoded, chosen)
        targets = torch.from_numpy(self._train.targets[chosen]).to(logits.device)
        return functional.cross_entropy(logits, targets), accuracy(logits, targets)

    def dev_results(self) -> dict[str, DevResult]:
        results = {}
        for name, (encoded, gold) in self._dev.items():
            logits = self._network.logits(encoded)
            confusion = confusion_matrix(gold, logits.argmax(axis=1), logits.shape[1])
            loss = functional.cross_entropy(torch.from_numpy(logits), torch.from_numpy(gold)).item()
            results[name] = DevResult(named_score(self._run.metric, confusion, self._network.labels), loss)
        return results


def accuracy(logits: torch.Tensor, targets: torch.Tensor) -> float:
    return int((logits.argmax(dim=1) == targets.argmax(dim=1)).sum()) / len(logits)


def drawn(weights: Floats, random: np.random.Generator) -> Integers:
    """Each example as often as its weight says, on average, in a random order."""
    repeats = (weights + random.random(len(weights))).astype(int)
    return random.permutation(np.repeat(np.arange(len(repeats)), repeats))


def batches_by_length(lengths: Integers, weights: Floats, size: int, random: np.random.Generator) -> list[Integers]:
    order = drawn(weights, random)
    batches = []
    for at in range(0, len(order), size * _BATCHES_SORTED_TOGETHER):
        run = order[at : at + size * _BATCHES_SORTED_TOGETHER]
        run = run[np.argsort(lengths[run], kind="stable")]
        batches += [run[first : first + size] for first in range(0, len(run), size)]
    return [batches[index] for index in random.permutation(len(batches))]
