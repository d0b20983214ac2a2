"""From a recipe and its data to a finished model folder."""

import logging
import re
import shutil
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch

from proscons.errors import InputError
from proscons.evaluation.metrics import confusion_matrix, named_score
from proscons.formats.streams import atomic_output
from proscons.formats.tables.columns import quoted
from proscons.models.cascade import STAGES, Cascade
from proscons.models.classifier import Classifier
from proscons.models.folder import CARD, Manifest, file_sha256, model_folder, read_manifest, write_manifest
from proscons.models.lemmatised import common_language, lemmatised
from proscons.models.loading import open_classifier
from proscons.models.vocabulary import read_vectors
from proscons.text.labels import VERDICTS
from proscons.training.baselines import baseline, save_baseline
from proscons.training.calibration import best_temperature
from proscons.training.card import model_card
from proscons.training.checks import check_recipe
from proscons.training.courses import Course, SentenceCourse
from proscons.training.data.assembly import TrainingData
from proscons.training.data.dataset import Dataset
from proscons.training.data.reviews import ReviewData
from proscons.training.loop import History, fit
from proscons.training.networks.initial_table import initial_table, inverse_document_frequencies
from proscons.training.networks.network import Network
from proscons.training.networks.reading_network import ReadingNetwork
from proscons.training.networks.word_network import WordNetwork
from proscons.training.reading_course import ReadingCourse
from proscons.training.recipe import Recipe
from proscons.training.settings.data import DataSettings
from proscons.training.settings.encoders import (
    BaselineSettings,
    BowSettings,
    StackSettings,
    TrainedSettings,
    TransformerSettings,
    WordSettings,
)

logger = logging.getLogger(__name__)

_STORED = {network.kind: network for network in (WordNetwork, ReadingNetwork)}
_COMMON_WORDS = 5000
_FOLDERS = re.compile(r"=[^=]*[/\\]")


def new_network(recipe: Recipe, train: Dataset, reviews: ReviewData | None = None) -> tuple[Network, Recipe]:
    """The network to train, and the recipe with what the data or the model to start from has settled."""
    torch.manual_seed(recipe.seed)
    if reviews is not None:
        if recipe.start is None or not isinstance(recipe.encoder, StackSettings) or train.labels != VERDICTS:
            raise InputError(f"recipe {recipe.name}: only a trained stack can learn from whole reviews", "set start")
        folder = model_folder(recipe.start)
        return ReadingNetwork.grown(folder, read_manifest(folder), recipe, reviews.new_words()), recipe
    if recipe.start is not None:
        return _stored_network(recipe, train.labels)
    if isinstance(recipe.encoder, TransformerSettings):
        return _transformer(str(recipe.encoder.pretrained), recipe, train.labels), recipe
    settings = recipe.encoder
    assert isinstance(settings, WordSettings)
    texts, language = train.texts, str(settings.language)
    if settings.lemmas:
        language = common_language(texts) if language == "auto" else language
        texts = lemmatised(texts, language)
    vocabulary, table = initial_table(settings, texts, recipe.seed)
    idf = inverse_document_frequencies(vocabulary, texts) if isinstance(settings, BowSettings) else None
    recipe = recipe.changing(language=language, vector_size=table.shape[1])
    return WordNetwork(recipe, train.labels, vocabulary, table, idf), recipe


def _stored_network(recipe: Recipe, labels: tuple[str, ...]) -> tuple[Network, Recipe]:
    folder = model_folder(recipe.start)
    manifest = read_manifest(folder)
    if manifest.labels != labels:
        raise InputError(f"{recipe.start} has the labels {quoted(manifest.labels)}, not {quoted(labels)}")
    if manifest.kind == "transformer":
        return _transformer(str(folder), recipe, labels), recipe
    if manifest.kind not in _STORED:
        raise InputError(f"{recipe.start} is a {manifest.kind} model, and only a network can be trained on from")
    if recipe.run.relative_vector_rate and recipe.run.vector_learning_rate is None:
        rate = recipe.run.relative_vector_rate * _vector_spread(folder)
        recipe = recipe.changing(vector_learning_rate=round(rate, 6))
    return _STORED[manifest.kind].load(folder, manifest, recipe), recipe


def _transformer(source: str, recipe: Recipe, labels: tuple[str, ...]) -> Network:
    from proscons.training.networks.transformer import Transformer

    assert isinstance(recipe.encoder, TransformerSettings)
    return Transformer.for_training(source, labels, recipe.encoder, recipe.trust_remote_code)


def _vector_spread(folder: Path) -> float:
    stored = read_vectors(folder)
    vectors = stored.vectors(list(islice(stored.vocabulary.rows, _COMMON_WORDS)))
    return float((vectors - vectors.mean(axis=0)).std())


def build_model(
    recipe: Recipe,
    data: TrainingData,
    output: Path,
    check: Callable[[Path], None] | None = None,
    home: Path | None = None,
) -> Manifest:
    """Train and write the folder. When interrupted, write the best epoch so far and keep the checkpoint.

    `check` sees a network's finished folder before it takes its name, and refuses it by raising. The checkpoint and
    the stages are named after `home`, where the model is to end up, if that is not the output.
    """
    home = home or output
    check_recipe(recipe, data.train, data.dev)
    if recipe.task == "hierarchical":
        return _build_cascade(recipe, data, output, home.with_name(f"{home.name}.stages"))
    dev = {name: found for name, part in data.dev.items() if (found := part.for_task(recipe.task)).texts}
    data = replace(data, train=data.train.for_task(recipe.task), dev=dev)
    if isinstance(recipe.encoder, TrainedSettings):
        raise InputError(
            f"{recipe.start} is a model, not a recipe", "to train on from it, pass {settings} start=FOLDER"
        )
    if isinstance(recipe.encoder, BaselineSettings):
        classifier = baseline(recipe, data.train)
        with atomic_output(output) as folder:
            save_baseline(classifier, folder)
            return _seal_untrained(recipe.encoder.name, classifier, recipe, data, folder)
    checkpoint = home.with_name(f"{home.name}.checkpoint")
    network, recipe = new_network(recipe, data.train, data.reviews)
    course: Course = SentenceCourse(network, recipe.run, data.train, data.dev)
    if data.reviews is not None:
        assert isinstance(network, ReadingNetwork)
        course = ReadingCourse(network, recipe.run, course, data.reviews)
    history = fit(network, recipe, course, checkpoint)
    if isinstance(course, ReadingCourse):
        course.calibrate()
    if not np.isfinite(history.epochs[history.best_epoch - 1]["dev_loss"]):
        raise InputError(f"recipe {recipe.name}: the training diverged; lower learning_rate")
    with atomic_output(output) as folder:
        manifest = save_model(network, recipe, data, history, folder)
        if not history.interrupted:
            checkpoint.unlink(missing_ok=True)
        if check is not None:
            check(folder)
    if history.interrupted:
        logger.warning("wrote epoch %d, the best so far, to %s", history.best_epoch, output)
        raise KeyboardInterrupt
    return manifest


def _build_cascade(recipe: Recipe, data: TrainingData, output: Path, staging: Path) -> Manifest:
    """The stages are built in `staging`, where an interrupted one leaves its best epoch."""
    staging.mkdir(exist_ok=True)
    for stage in recipe.parts:
        logger.info("%s: %s", stage.task, stage.name)
        if isinstance(stage.encoder, TrainedSettings):
            with atomic_output(staging / stage.task) as copy:
                shutil.copytree(model_folder(stage.start), copy)
        else:
            build_model(stage, data, staging / stage.task)
    cascade = Cascade(*(open_classifier(staging / stage) for stage in STAGES))
    with atomic_output(output) as folder:
        for name in STAGES:
            shutil.copytree(staging / name, folder / name)
        manifest = _seal_untrained("cascade", cascade, recipe, data, folder)
    for name in STAGES:
        shutil.rmtree(staging / name)
    if not any(staging.iterdir()):
        staging.rmdir()
    return manifest


def _seal_untrained(kind: str, classifier: Classifier, recipe: Recipe, data: TrainingData, folder: Path) -> Manifest:
    """For a model without epochs of its own, the dev scores stand as the only one."""
    labels, scores = classifier.labels, {}
    for name, dev in data.dev.items():
        confusion = confusion_matrix(dev.gold, classifier.predict_proba(dev.texts).argmax(axis=1), len(labels))
        scores[name] = named_score(recipe.run.metric, confusion, labels)
    history = History([{"dev_score": float(np.mean(list(scores.values()))), "dev": scores}])
    return _seal(Manifest(kind, labels), recipe, data, history, folder)


def save_model(network: Network, recipe: Recipe, data: TrainingData, history: History, folder: Path) -> Manifest:
    folder.mkdir(exist_ok=True)
    network.save(folder)
    if recipe.run.calibrate:
        temperature = _temperature(network, data.dev)
    else:
        temperature = read_manifest(model_folder(recipe.start)).temperature if recipe.start else 1.0
    manifest = Manifest(network.kind, network.labels, recipe.settings["max_length"], temperature)
    return _seal(manifest, recipe, data, history, folder)


def _seal(manifest: Manifest, recipe: Recipe, data: TrainingData, history: History, folder: Path) -> Manifest:
    passages = data.reviews.dev if data.reviews else {}
    dev_reviews = {name: sum(len(each.sentences) for each in reviews) for name, reviews in passages.items()}
    training = {
        "data": data.parts,
        "dev_sentences": {name: len(dev.texts) for name, dev in data.dev.items()} | dev_reviews,
        "epochs": history.epochs,
        "best_epoch": history.best_epoch,
    }
    manifest = replace(manifest, recipe=_settings(recipe), training=training)
    (folder / CARD).write_text(model_card(manifest, recipe.data.notes), encoding="utf-8", newline="\n")
    # The card's hash tells later whether someone has added to it.
    return write_manifest(folder, replace(manifest, training=training | {"card": file_sha256(folder / CARD)}))


def _settings(recipe: Recipe) -> dict[str, Any]:
    """The recipe without its data, and with files by name alone: a model may be shared, and paths are private."""
    settings = {key: value for key, value in recipe.settings.items() if key not in DataSettings.defaults()}
    settings["name"] = _FOLDERS.sub("=", recipe.name)
    return {key: Path(v).name if isinstance(v, str) and Path(v).is_absolute() else v for key, v in settings.items()}


def _temperature(network: Network, dev: Mapping[str, Dataset]) -> float:
    return best_temperature([(network.logits(network.encode(data.texts)), data.targets) for data in dev.values()])
