"""Whether a recipe can be trained on some data, asked before any training starts."""

from collections.abc import Mapping
from pathlib import Path

from proscons.errors import InputError
from proscons.formats.corpora.vectors import read_word_vectors
from proscons.formats.tables.columns import quoted
from proscons.models.folder import model_folder, read_manifest
from proscons.models.tasks import label_mapping, task_labels
from proscons.training.baselines import ready_made
from proscons.training.data.dataset import Dataset
from proscons.training.recipe import Recipe
from proscons.training.settings.encoders import LexiconSettings, TrainedSettings, WordSettings


def check_recipe(recipe: Recipe, train: Dataset, dev: Mapping[str, Dataset]) -> None:
    task_labels(train.labels, recipe.task)
    for part in recipe.parts:
        _check_files(part)
        labels = task_labels(train.labels, part.task)
        if not any(data.for_task(part.task).texts for data in dev.values()):
            raise InputError(f"the dev data has no sentence for the {part.task} task; give it {quoted(labels)}")
        if part.start and not isinstance(part.encoder, TrainedSettings):
            own = read_manifest(model_folder(part.start)).labels
            if not set(labels) <= set(own):
                raise InputError(f"{part.start} has the labels {quoted(own)}, not {quoted(labels)}; unset start")
        elif isinstance(part.encoder, LexiconSettings | TrainedSettings):
            own = ready_made(part).labels
            if not label_mapping(own, labels).any(axis=0).all():
                raise InputError(f"{part.name} knows the labels {quoted(own)}, not {quoted(labels)}; rename the data's")


def _check_files(recipe: Recipe) -> None:
    encoder = recipe.encoder
    if isinstance(encoder, LexiconSettings) and not encoder.lexicon:
        raise InputError(f"recipe {recipe.name} needs word lists", "pass {settings} lexicon=FOLDER")
    if not isinstance(encoder, WordSettings) or recipe.start:
        return
    if encoder.vectors:
        read_word_vectors(Path(encoder.vectors))
    elif encoder.vectors == "" or encoder.frozen_vectors:
        raise InputError(
            f"recipe {recipe.name} needs pretrained word vectors",
            "pass {settings} vectors=FILE (`proscons embed` makes one)",
        )
