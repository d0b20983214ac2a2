"""Opening any model by its name. A new kind of model folder is one more entry in `_LOADERS`.

Transformers and keyphrase dictionaries belong to higher layers, and are imported only when one is opened.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from proscons.errors import InputError, require_extra
from proscons.formats.streams import format_suffix, read_bytes
from proscons.models.baselines import Majority, Stratified
from proscons.models.cascade import STAGES, Cascade
from proscons.models.classifier import Classifier
from proscons.models.folder import BUNDLED, Manifest, model_folder, read_manifest
from proscons.models.lemmatised import Lemmatised
from proscons.models.lexicon import LexiconClassifier
from proscons.models.network import NetworkClassifier
from proscons.models.reader import Reader
from proscons.models.tasks import Relabelled

HUB_PREFIX = "hf:"


def _network(folder: Path, manifest: Manifest) -> Classifier:
    classifier = NetworkClassifier.load(folder, manifest)
    return Lemmatised(classifier, manifest.recipe["language"]) if manifest.recipe.get("lemmas") else classifier


_LOADERS: dict[str, Callable[[Path, Manifest], Classifier]] = {
    "network": _network,
    "reader": Reader.load,
    "majority": Majority.load,
    "stratified": Stratified.load,
    "lexicon": lambda folder, manifest: Relabelled(LexiconClassifier.load(folder), manifest.labels),
}


def open_classifier(name: str | Path | None, trust_remote_code: bool = False, fast: bool = False) -> Classifier:
    """The bundled model (None), a model folder, a keyphrase dictionary, or "hf:NAME", which alone may download."""
    if is_keyphrase_dictionary(name):
        from proscons.labelling.classifier import KeyphraseClassifier

        return KeyphraseClassifier.load(Path(str(name)))
    if isinstance(name, str) and name.startswith(HUB_PREFIX):
        return _transformer(name.removeprefix(HUB_PREFIX), 1.0, trust_remote_code, fast)
    folder = model_folder(name)
    if folder == BUNDLED:
        return bundled_reader()
    manifest = read_manifest(folder)
    if manifest.kind == "cascade":
        return Cascade(*(open_classifier(folder / stage, trust_remote_code, fast) for stage in STAGES))
    if manifest.kind == "transformer":
        return _transformer(str(folder), manifest.temperature, trust_remote_code, fast)
    if manifest.kind not in _LOADERS:
        raise InputError(f'{folder}: this release cannot use a model of kind "{manifest.kind}"', "upgrade proscons")
    return _LOADERS[manifest.kind](folder, manifest)


@cache
def bundled_reader() -> Reader:
    return Reader.load(BUNDLED, read_manifest(BUNDLED))


def _transformer(source: str, temperature: float, trust_remote_code: bool, fast: bool) -> Classifier:
    require_extra("train")
    from proscons.training.networks.transformer import TransformerClassifier

    return TransformerClassifier(source, temperature, trust_remote_code, fast)


def is_keyphrase_dictionary(name: str | Path | None) -> bool:
    return name is not None and format_suffix(Path(name)) == "json" and Path(name).is_file()


def model_identity(name: str | Path | None) -> str:
    """A key for whatever is cached of a model's predictions."""
    if is_keyphrase_dictionary(name):
        return hashlib.sha256(read_bytes(Path(str(name)))).hexdigest()
    return str(name) if str(name).startswith(HUB_PREFIX) else read_manifest(model_folder(name)).digest
