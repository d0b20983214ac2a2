"""Opening a model folder of any kind that needs no torch."""

from collections.abc import Callable
from pathlib import Path

from proscons.errors import InputError
from proscons.models.classifier import Classifier
from proscons.models.folder import Manifest
from proscons.models.network import NetworkClassifier

_LOADERS: dict[str, Callable[[Path, Manifest], Classifier]] = {"network": NetworkClassifier.load}


def load_classifier(folder: Path, manifest: Manifest) -> Classifier:
    if manifest.kind not in _LOADERS:
        raise InputError(f'{folder}: this release cannot use a model of kind "{manifest.kind}" here; upgrade proscons')
    return _LOADERS[manifest.kind](folder, manifest)
