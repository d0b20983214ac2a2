"""The classifiers of recipes that learn no weights."""

from pathlib import Path

import numpy as np

from proscons.formats.corpora.wordlists import read_lexicon
from proscons.models.baselines import Majority, Stratified
from proscons.models.classifier import Classifier
from proscons.models.lexicon import LexiconClassifier
from proscons.models.loading import open_classifier
from proscons.models.tasks import Relabelled
from proscons.training.data.dataset import Dataset
from proscons.training.recipe import Recipe
from proscons.training.settings.encoders import LexiconSettings, MajoritySettings, StratifiedSettings


def baseline(recipe: Recipe, train: Dataset) -> Majority | Relabelled:
    if isinstance(recipe.encoder, MajoritySettings | StratifiedSettings):
        shares = np.average(train.targets.astype(float), axis=0, weights=train.weights).tolist()
        kind = Majority if isinstance(recipe.encoder, MajoritySettings) else Stratified
        return kind(train.labels, shares, recipe.seed)
    return Relabelled(ready_made(recipe), train.labels)


def ready_made(recipe: Recipe) -> Classifier:
    """A lexicon or a trained model, with its own labels."""
    if isinstance(recipe.encoder, LexiconSettings):
        return LexiconClassifier(*read_lexicon(Path(recipe.encoder.lexicon or "")))
    return open_classifier(recipe.start, recipe.trust_remote_code)


def save_baseline(classifier: Majority | Relabelled, folder: Path) -> None:
    own = classifier.classifier if isinstance(classifier, Relabelled) else classifier
    assert isinstance(own, Majority | LexiconClassifier)
    folder.mkdir()
    own.save(folder)
