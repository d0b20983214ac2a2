"""An experiment as the user describes it, and the two that can be run on it: comparing recipes, and tuning one."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proscons.errors import InputError, require_extra
from proscons.evaluation.comparison import compare, spread
from proscons.evaluation.results import CrossvalScores, Trial, TuningScores
from proscons.formats.corpora.labelled import Example, read_examples
from proscons.formats.tables.records import ReadOptions
from proscons.training.experiments import tuning
from proscons.training.experiments.crossval import check_experiment, cross_validate
from proscons.training.experiments.runs import RunStore
from proscons.training.experiments.splits import Design, Split
from proscons.training.recipe import Recipe
from proscons.training.recipe_files import (
    Changes,
    load_recipes,
    overlaid,
    recipe_from,
    recipe_settings,
    recipe_text,
    settings_text,
)


@dataclass(frozen=True)
class Experiment:
    data: Sequence[Path]
    dev: Path | None = None
    test: Path | None = None
    folds: int | None = None
    seeds: int = 1
    changes: Changes = ()
    vectors: str | None = None
    metric: str | None = None
    # The folder of finished runs.
    runs: Path | None = None
    label_column: str | None = None
    group_column: str | None = None
    options: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)

    @property
    def inputs(self) -> list[Path]:
        return [*self.data, *filter(None, [self.dev, self.test])]

    def splits(self, recipes: Sequence[Recipe]) -> list[Split]:
        """Checked against each of the recipes."""
        require_extra("train")
        if self.test and self.folds:
            raise InputError("a test set is one fixed split, and folds are several", "pass {test} or {folds}, not both")
        dev, test = (self._read([path]) if path else None for path in (self.dev, self.test))
        name = ", ".join(path.name for path in self.data)
        splits = Design(name, self._read(self.data), dev, test, self.folds, self.seeds).splits(recipes[0].seed)
        check_experiment(recipes, splits)
        return splits

    def _read(self, paths: Sequence[Path]) -> list[Example]:
        return read_examples(paths, self.options, self.label_column, self.group_column)


def compare_recipes(experiment: Experiment, names: Sequence[str]) -> CrossvalScores:
    recipes = load_recipes(names, experiment.changes, experiment.vectors)
    titles = [recipe.name for recipe in recipes]
    if len(set(titles)) < len(titles):
        raise InputError(f"two recipes are named {max(titles, key=titles.count)}; remove or rename one")
    store = RunStore(experiment.runs)
    outcomes = cross_validate(recipes, experiment.splits(recipes), store)
    tables = compare(dict(zip(titles, outcomes, strict=True)), experiment.metric or "accuracy")
    return CrossvalScores(experiment.folds, experiment.seeds, tables)


def tune(
    experiment: Experiment, name: str, choices: dict[str, Any], strategy: str, trials: int
) -> tuple[TuningScores, str]:
    """Every trial's score, and the best recipe as TOML."""
    settings, space = recipe_settings(name, experiment.changes), tuning.search_space(choices, strategy)

    def variant(values: tuning.Values) -> Recipe:
        title = settings_text(values, ", ") or settings["name"]
        return recipe_from(overlaid(settings, values | {"name": title}), experiment.vectors)

    base, store = variant({}), RunStore(experiment.runs)
    splits = experiment.splits([base, *map(variant, tuning.one_at_a_time(space))])
    metric = experiment.metric or base.run.metric
    tried: list[Trial] = []

    def objective(values: tuning.Values) -> float:
        (outcomes,) = cross_validate([variant(values)], splits, store)
        scores = spread([outcome.test.score(metric) for outcome in outcomes])
        tried.append(Trial(scores.mean, scores.std, values))
        return scores.mean

    if strategy == "bayes":
        tuning.bayes(space, objective, trials, base.seed)
    elif strategy == "grid":
        tuning.grid(space, objective)
    else:
        tuning.sweep(space, objective)
    best = max(tried, key=lambda trial: trial.mean)
    report = TuningScores(base.name, strategy, metric, tried, best)
    if experiment.vectors and any(part.settings.get("vectors") == experiment.vectors for part in base.parts):
        settings["vectors"] = experiment.vectors
    return report, recipe_text(overlaid(settings, best.settings))
