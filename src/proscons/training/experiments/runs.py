"""One recipe trained on one split, and the store that keeps any run from being made twice."""

import hashlib
import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from proscons.arrays import softmax
from proscons.errors import InputError
from proscons.formats.streams import atomic_output
from proscons.models.classifier import Floats
from proscons.models.loading import model_identity
from proscons.models.tasks import relabelled
from proscons.training.baselines import baseline
from proscons.training.data.adapting import Start, adapted
from proscons.training.data.assembly import TrainingData
from proscons.training.experiments.splits import Split
from proscons.training.recipe import Recipe
from proscons.training.settings.encoders import BaselineSettings

FORMAT = 1


@dataclass(frozen=True)
class Run:
    """Probabilities of the task's labels for every dev and test sentence, also those that the task drops."""

    dev: Floats
    test: Floats
    # The learning curve, if there is one.
    epochs: list[dict[str, Any]] = field(default_factory=list)
    best_epoch: int | None = None


def train_runs(recipes: list[Recipe], split: Split) -> list[Run]:
    """A run for each of some recipes that differ in patience alone. The most patient one passes all the others."""
    recipe = max(recipes, key=lambda recipe: recipe.run.patience or recipe.run.epochs)
    train = split.train.for_task(recipe.task)
    if isinstance(recipe.encoder, BaselineSettings):
        classifier = baseline(recipe, train)
        run = Run(classifier.predict_proba(split.dev.texts), classifier.predict_proba(split.test.texts))
        return [run] * len(recipes)
    from proscons.training.build import new_network
    from proscons.training.courses import SentenceCourse
    from proscons.training.loop import History, fit

    labels, dev = train.labels, split.dev.for_task(recipe.task)
    if recipe.start:
        start = Start(recipe.start)
        dev = dev.among(start.labels)
        train = adapted(TrainingData(train.among(start.labels), {}, []), start, recipe).train
    network, recipe = new_network(recipe, train)
    encoded = [network.encode(data.texts) for data in (split.dev, split.test)]
    at_best: list[Floats] = []
    runs: dict[int, Run] = {}

    def watch(history: History) -> None:
        if history.best_epoch == len(history.epochs):
            at_best[:] = [relabelled(softmax(network.logits(texts)), network.labels, labels) for texts in encoded]
        for at, variant in enumerate(recipes):
            if at not in runs and history.is_done(variant):
                runs[at] = Run(at_best[0], at_best[1], list(history.epochs), history.best_epoch)

    if fit(network, recipe, SentenceCourse(network, recipe.run, train, {"dev": dev}), watch=watch).interrupted:
        raise KeyboardInterrupt
    return [runs[at] for at in range(len(recipes))]


class RunStore:
    """Finished runs by their settings and data; in a folder if one is given, so that an experiment resumes."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._runs: dict[str, Run] = {}
        if folder is not None and (folder.is_file() or not folder.parent.is_dir()):
            raise InputError(f"{folder}: cannot keep the runs here; name a folder, in one that exists")

    def get(self, recipe: Recipe, split: Split) -> Run | None:
        key = _key(recipe, split)
        if key in self._runs or self._folder is None or not (path := self._folder / f"{key}.npz").is_file():
            return self._runs.get(key)
        try:
            with np.load(path) as saved:
                return Run(saved["dev"], saved["test"], **json.loads(str(saved["curve"])))
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
            raise InputError(f"{path}: damaged; delete it, and that run is made again") from None

    def put(self, recipe: Recipe, split: Split, run: Run) -> None:
        key = _key(recipe, split)
        self._runs[key] = run
        if self._folder is not None:
            self._folder.mkdir(exist_ok=True)
            curve = json.dumps({"epochs": run.epochs, "best_epoch": run.best_epoch})
            with atomic_output(self._folder / f"{key}.npz") as partial, partial.open("wb") as file:
                np.savez_compressed(file, dev=run.dev, test=run.test, curve=curve)


def _key(recipe: Recipe, split: Split) -> str:
    """It holds the format number, so a run that another format wrote is never found."""
    named = [Path(name) for key in ("vectors", "lexicon") if (name := recipe.settings.get(key))]
    files = [file.stat() for path in named for file in (path, *sorted(path.glob("*"))) if file.is_file()]
    settings = sorted(recipe.changing(name="", notes="").changed.items())
    digest = hashlib.sha256(repr([FORMAT, settings, [(file.st_size, file.st_mtime_ns) for file in files]]).encode())
    if recipe.start:
        digest.update(model_identity(recipe.start).encode())
    for data in (split.train, split.dev, split.test):
        digest.update(repr([data.labels, data.texts]).encode() + data.targets.tobytes())
    return digest.hexdigest()[:32]
