"""Training on from a model without its forgetting what the user's data does not show.

That data may have one language, one domain and no neutral sentence. So the model also rehearses other sentences, with
its own answers as the targets.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from proscons.arrays import softmax
from proscons.models.classifier import Classifier, Floats
from proscons.models.folder import model_folder, read_manifest
from proscons.models.loading import open_classifier
from proscons.training.data.assembly import TrainingData, card_part
from proscons.training.data.dataset import Dataset
from proscons.training.recipe import Recipe

_GENERAL_SENTENCES = Path(__file__).with_name("rehearsal.txt")
# The user's examples in an epoch. Few are repeated, to give enough steps; many are drawn from, since
# forgetting grows with the steps.
_LEAST_SEEN, _MOST_SEEN = 1500, 6000
_MOST_REPEATS = 3
_SWAPPED_SHARE = 0.3


class Start:
    """The model that training starts from."""

    def __init__(self, name: str) -> None:
        self.name = "bundled" if name == "bundled" else Path(name).name
        self.folder = model_folder(name)
        self.manifest = read_manifest(self.folder)
        self.labels = self.manifest.labels

    @cached_property
    def classifier(self) -> Classifier:
        return open_classifier(self.folder)

    def answers(self, texts: Sequence[str]) -> Floats:
        """Its probabilities before calibration. As targets, these pull it nowhere but back."""
        return softmax(np.log(self.classifier.predict_proba(texts) + 1e-12) * np.float32(self.manifest.temperature))


def adapted(data: TrainingData, start: Start, recipe: Recipe, bodies: Sequence[str] = ()) -> TrainingData:
    """The data with rehearsal added. `bodies` are unlabelled sentences of the user's own domain."""
    if not (recipe.adapting.rehearsal or recipe.adapting.body_rehearsal or recipe.adapting.blend_rehearsal):
        return data
    total = float(data.train.weights.sum())
    seen = min(max(_MOST_REPEATS * total, _LEAST_SEEN), _MOST_SEEN)
    sets = [replace(data.train, weights=data.train.weights * (seen / total))]
    parts = [part | {"weight": round(part["weight"] * seen / total, 2)} for part in data.parts]
    general = _GENERAL_SENTENCES.read_text(encoding="utf-8").splitlines()
    blends = _blends(
        general, bodies or general, math.ceil(recipe.adapting.blend_rehearsal * seen * recipe.run.epochs), recipe.seed
    )
    for name, texts, share, terms in (
        ("general sentences", general, recipe.adapting.rehearsal, "model-written; MIT; "),
        ("the reviews' other sentences", bodies, recipe.adapting.body_rehearsal, ""),
        ("blends of those sentences", blends, recipe.adapting.blend_rehearsal, ""),
    ):
        if texts and share:
            drawn = random.Random(recipe.seed).sample(
                texts, min(len(texts), math.ceil(share * seen * recipe.run.epochs))
            )
            weight = share * seen / max(len(drawn), share * seen / _MOST_REPEATS)
            sets.append(Dataset(start.labels, drawn, start.answers(drawn), np.full(len(drawn), weight, np.float32)))
            parts.append(card_part(name, sets[-1], round(weight, 2), f"{terms}model-labelled by {start.name}"))
    return replace(data, train=Dataset.joined(sets), parts=parts)


def _blends(general: Sequence[str], own: Sequence[str], count: int, seed: int) -> list[str]:
    """Made-up sentences. The model is sure of those that it was trained on, so they hold it in place only loosely."""
    draw = random.Random(seed)
    blends = []
    for number in range(count):
        first, second = draw.choice(general).split(), draw.choice(own).split()
        if number % 2:
            words = [draw.choice(second) if second and draw.random() < _SWAPPED_SHARE else word for word in first]
        else:
            first, second = draw.sample([first, second], 2)
            words = first[: (len(first) + 1) // 2] + second[len(second) // 2 :]
        blends.append(" ".join(words))
    return blends
