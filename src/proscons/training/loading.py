"""Opening any model by name. It imports torch only for a transformer."""

import hashlib
from pathlib import Path

from proscons.errors import require_extra
from proscons.formats.streams import format_suffix, read_bytes
from proscons.models.cascade import STAGES, Cascade
from proscons.models.classifier import Classifier
from proscons.models.folder import model_folder, read_manifest
from proscons.models.loading import load_classifier

HUB_PREFIX = "hf:"


def is_keyphrase_dictionary(name: str | Path | None) -> bool:
    return format_suffix(Path(str(name))) == "json" and Path(str(name)).is_file()


def model_identity(name: str | Path | None) -> str:
    """A key for whatever is cached of a model's predictions."""
    if is_keyphrase_dictionary(name):
        return hashlib.sha256(read_bytes(Path(str(name)))).hexdigest()
    return str(name) if str(name).startswith(HUB_PREFIX) else read_manifest(model_folder(name)).digest


def open_classifier(name: str | Path | None, trust_remote_code: bool = False, fast: bool = False) -> Classifier:
    """The bundled model (None), a model folder, a keyphrase dictionary, or "hf:NAME": the one way to the network."""
    temperature = 1.0
    if is_keyphrase_dictionary(name):
        from proscons.labelling.classifier import KeyphraseClassifier

        return KeyphraseClassifier.load(Path(str(name)))
    if isinstance(name, str) and name.startswith(HUB_PREFIX):
        source = name.removeprefix(HUB_PREFIX)
    else:
        folder = model_folder(name)
        manifest = read_manifest(folder)
        if manifest.kind == "cascade":
            return Cascade(*(open_classifier(folder / stage, trust_remote_code, fast) for stage in STAGES))
        if manifest.kind != "transformer":
            return load_classifier(folder, manifest)
        source, temperature = str(folder), manifest.temperature
    require_extra("train")
    from proscons.training.networks.transformer import TransformerClassifier

    return TransformerClassifier(source, temperature, trust_remote_code, fast)
