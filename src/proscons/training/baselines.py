"""The classifiers of recipes that learn no weights."""

from pathlib import Path

import numpy as np

from proscons.formats.corpora.wordlists import read_lexicon
from proscons.models.baselines import Majority, Stratified
from proscons.models.classifier import Classifier
from proscons.models.lexicon import Lexicon
from proscons.models.loading import open_classifier
from proscons.models.tasks import Relabelled
from proscons.training.data.dataset import Dataset
from proscons.training.recipe import Recipe


def baseline(recipe: Recipe, train: Dataset) -> Majority | Relabelled:
    if recipe.encoder in ("majority", "stratified"):
        shares = np.average(train.targets.astype(float), axis=0, weights=train.weights).tolist()
        return (Majority if recipe.encoder == "majority" else Stratified)(train.labels, shares, recipe.seed)
    return Relabelled(ready_made(recipe), train.labels)


def ready_made(recipe: Recipe) -> Classifier:
    """A lexicon or a trained model, with its own labels."""
    if recipe.encoder == "lexicon":
        return Lexicon(*read_lexicon(Path(recipe.lexicon or "")))
    return open_classifier(recipe.start, recipe.trust_remote_code)


def save_baseline(classifier: Majority | Relabelled, folder: Path) -> None:
    own = classifier.classifier if isinstance(classifier, Relabelled) else classifier
    assert isinstance(own, Majority | Lexicon)
    folder.mkdir()
    own.save(folder)
