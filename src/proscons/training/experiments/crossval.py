"""The one cross-validation: every recipe on every split."""

import logging
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from proscons.errors import InputError
from proscons.evaluation.comparison import Outcome
from proscons.evaluation.scoring import Scored
from proscons.models.cascade import cascaded
from proscons.models.classifier import Floats
from proscons.training.checks import check_recipe
from proscons.training.data.dataset import Dataset
from proscons.training.experiments.runs import Run, RunStore, train_runs
from proscons.training.experiments.splits import Split
from proscons.training.recipe import Recipe

logger = logging.getLogger(__name__)


def check_experiment(recipes: Sequence[Recipe], splits: Sequence[Split]) -> None:
    for recipe in recipes:
        if recipe.names_its_data:
            raise InputError(f"recipe {recipe.name} names its own data; remove that, or use `proscons train`")
        check_recipe(recipe, splits[0].train, {"dev": splits[0].dev})
    for task in {part.task for recipe in recipes for part in recipe.parts}:
        if not all(data.for_task(task).texts for split in splits for data in (split.dev, split.test)):
            raise InputError(f"a dev or test set has no sentence for the {task} task; give more data")


def cross_validate(recipes: Sequence[Recipe], splits: Sequence[Split], store: RunStore) -> list[list[Outcome]]:
    """For each recipe, its outcome on each split."""
    outcomes: list[list[Outcome]] = [[] for _ in recipes]
    for split in splits:
        seeded = [replace(recipe, seed=recipe.seed + split.repeat) for recipe in recipes]
        parts = [part for recipe in seeded for part in recipe.parts]
        for recipe, found in zip(seeded, outcomes, strict=True):
            runs = [store.get(part, split) or _train(part, parts, split, store) for part in recipe.parts]
            found.append(_outcome(recipe, runs, split))
    return outcomes


def _train(recipe: Recipe, others: Sequence[Recipe], split: Split, store: RunStore) -> Run:
    """Recipes that differ from it only in patience get their runs from the same training."""
    twins = [other for other in others if other.changing(name=recipe.name, patience=recipe.run.patience) == recipe]
    runs = train_runs(twins, split)
    for twin, run in zip(twins, runs, strict=True):
        store.put(twin, split, run)
    run = runs[twins.index(recipe)]
    if run.best_epoch:
        task = "" if recipe.task == "joint" else f" ({recipe.task})"
        fold = f", fold {split.fold}" if split.fold else ""
        score = 100 * run.epochs[run.best_epoch - 1]["dev_score"]
        outcome = f"epoch {run.best_epoch} of {len(run.epochs)}, dev {recipe.run.metric} {score:.1f}"
        logger.info("%s%s, seed %d%s: %s", recipe.name, task, recipe.seed, fold, outcome)
    return run


def _outcome(recipe: Recipe, runs: Sequence[Run], split: Split) -> Outcome:
    run = runs[0]
    if recipe.task == "hierarchical":
        run = Run(cascaded(run.dev, runs[1].dev), cascaded(run.test, runs[1].test))
    groups = [split.groups[at] for at in split.test.task_rows(recipe.task)]
    dev, test = _scored(split.dev, run.dev, recipe.task), _scored(split.test, run.test, recipe.task)
    return Outcome(recipe.seed, split.fold, dev, test, groups, run.epochs, run.best_epoch, recipe.run.metric)


def _scored(data: Dataset, probabilities: Floats, task: str) -> Scored:
    mapped = data.for_task(task)
    return Scored(mapped.labels, mapped.gold, np.nan_to_num(probabilities[data.task_rows(task)]))
