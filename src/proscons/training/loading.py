"""Opening any model by name. It imports torch only for a transformer."""

from pathlib import Path

from proscons.errors import require_extra
from proscons.models.cascade import STAGES, Cascade
from proscons.models.classifier import Classifier
from proscons.models.folder import model_folder, read_manifest
from proscons.models.loading import load_classifier

HUB_PREFIX = "hf:"


def model_identity(name: str | Path | None) -> str:
    """A key for whatever is cached of a model's predictions."""
    return str(name) if str(name).startswith(HUB_PREFIX) else read_manifest(model_folder(name)).digest


def open_classifier(name: str | Path | None, trust_remote_code: bool = False, fast: bool = False) -> Classifier:
    """The bundled model (None), a model folder, or "hf:NAME". Only that prefix leads to the network."""
    temperature = 1.0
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
    from proscons.training.transformer import TransformerClassifier

    return TransformerClassifier(source, temperature, trust_remote_code, fast)
