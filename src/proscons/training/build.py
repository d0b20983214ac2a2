"""From a recipe and its data to a finished model folder."""

import logging
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from proscons.errors import InputError
from proscons.formats.columns import quoted
from proscons.formats.streams import atomic_output
from proscons.models.folder import CARD, Manifest, model_folder, read_manifest, write_manifest
from proscons.training.card import model_card
from proscons.training.data import TrainingData
from proscons.training.dataset import Dataset
from proscons.training.initial_table import initial_table
from proscons.training.loop import History, fit
from proscons.training.network import Network
from proscons.training.recipe import Recipe
from proscons.training.word_network import WordNetwork

logger = logging.getLogger(__name__)

# The settings that the model to start from has already decided.
_SHAPE = (
    *("encoder", "vector_size", "vocabulary_size", "subword_buckets"),
    *("width", "dilations", "recurrent_size", "max_length"),
)


def new_network(recipe: Recipe, train: Dataset) -> tuple[Network, Recipe]:
    """The network to train, and the recipe with the shape that the network has."""
    torch.manual_seed(recipe.seed)
    pretrained = recipe.pretrained
    if recipe.start is not None:
        folder = model_folder(recipe.start)
        manifest = read_manifest(folder)
        if manifest.labels != train.labels:
            raise InputError(f"{recipe.start} has the labels {quoted(manifest.labels)}, not {quoted(train.labels)}")
        shape = {key: manifest.recipe[key] for key in _SHAPE if key in manifest.recipe}
        recipe = replace(recipe, **{key: tuple(v) if isinstance(v, list) else v for key, v in shape.items()})
        if manifest.kind == WordNetwork.kind:
            return WordNetwork.load(folder, manifest, recipe), recipe
        pretrained = str(folder)
    if recipe.encoder == "transformer":
        from proscons.training.transformer import Transformer

        return Transformer.for_training(str(pretrained), train.labels, recipe), recipe
    return WordNetwork(recipe, train.labels, *initial_table(recipe, train.texts)), recipe


def build_model(recipe: Recipe, data: TrainingData, output: Path) -> Manifest:
    """Train and write the folder. When interrupted, write the best epoch so far and keep the checkpoint."""
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    network, recipe = new_network(recipe, data.train)
    history = fit(network, recipe, data.train, data.dev, checkpoint)
    with atomic_output(output) as folder:
        manifest = save_model(network, recipe, data, history, folder)
    if history.interrupted:
        logger.warning("wrote epoch %d, the best so far, to %s", history.best_epoch, output)
        raise KeyboardInterrupt
    checkpoint.unlink(missing_ok=True)
    return manifest


def save_model(network: Network, recipe: Recipe, data: TrainingData, history: History, folder: Path) -> Manifest:
    folder.mkdir(exist_ok=True)
    network.save(folder)
    training = {
        "data": data.parts,
        "dev_sentences": {name: len(dev.texts) for name, dev in data.dev.items()},
        "epochs": history.epochs,
        "best_epoch": history.best_epoch,
    }
    temperature = _temperature(network, data.dev) if recipe.calibrate else 1.0
    manifest = Manifest(network.kind, network.labels, recipe.max_length, temperature, _settings(recipe), training)
    manifest = write_manifest(folder, manifest)
    (folder / CARD).write_text(model_card(manifest, recipe.notes), encoding="utf-8", newline="\n")
    return manifest


def _settings(recipe: Recipe) -> dict[str, Any]:
    """The recipe without its data, and with files by name alone: a model may be shared, and paths are private."""
    settings = asdict(recipe)
    for key in ("train", "dev", "exclude", "teaching", "corpus", "notes"):
        del settings[key]
    return {key: Path(v).name if isinstance(v, str) and Path(v).is_absolute() else v for key, v in settings.items()}


def _temperature(network: Network, dev: Mapping[str, Dataset]) -> float:
    """The divisor of the logits with the least log loss, each dev set counting the same (Guo et al. 2017)."""
    sets = [(network.logits(network.encode(data.texts)), data.targets) for data in dev.values()]

    def loss(temperature: float) -> float:
        return -float(
            np.mean([(log_softmax(logits / temperature, axis=1) * gold).sum(1).mean() for logits, gold in sets])
        )

    # The bounds keep a tiny dev set from making the model sure, or unsure, of everything.
    return round(float(minimize_scalar(loss, bounds=(0.5, 4.0), method="bounded").x), 3)
