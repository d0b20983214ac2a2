"""Opening a model folder of any kind that needs no torch."""

from collections.abc import Callable
from pathlib import Path

from proscons.errors import InputError
from proscons.models.baselines import Majority, Stratified
from proscons.models.classifier import Classifier
from proscons.models.folder import Manifest
from proscons.models.lemmatised import Lemmatised
from proscons.models.lexicon import Lexicon
from proscons.models.network import NetworkClassifier
from proscons.models.tasks import Relabelled

_LOADERS: dict[str, Callable[[Path, Manifest], Classifier]] = {
    "network": NetworkClassifier.load,
    "majority": Majority.load,
    "stratified": Stratified.load,
    "lexicon": lambda folder, manifest: Relabelled(Lexicon.load(folder), manifest.labels),
}


def load_classifier(folder: Path, manifest: Manifest) -> Classifier:
    if manifest.kind not in _LOADERS:
        raise InputError(f'{folder}: this release cannot use a model of kind "{manifest.kind}" here; upgrade proscons')
    classifier = _LOADERS[manifest.kind](folder, manifest)
    reads_lemmas = manifest.kind == "network" and manifest.recipe.get("lemmas")
    return Lemmatised(classifier, manifest.recipe["language"]) if reads_lemmas else classifier
