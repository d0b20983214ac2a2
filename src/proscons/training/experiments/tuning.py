"""Searches for a recipe's best settings. Each tries values through one function, which gives their score."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from proscons.errors import InputError

MOST_GRID_TRIALS = 10_000

Values = dict[str, Any]
Objective = Callable[[Values], float]


@dataclass(frozen=True)
class Range:
    """Whole numbers if both ends are."""

    low: float
    high: float
    log: bool = False


Space = Mapping[str, list[Any] | Range]


def search_space(settings: Mapping[str, Any], strategy: str) -> Space:
    """Each key has a list of values or, for the Bayesian search, a table with low, high and perhaps log."""
    if not settings:
        raise InputError("nothing to tune", 'pass {tries} "maps=[50,100]", or {space} with a file of such lines')
    space = {key: _choices(key, values, strategy) for key, values in settings.items()}
    if strategy == "grid" and (size := math.prod(len(values) for values in settings.values())) > MOST_GRID_TRIALS:
        raise InputError(f"the grid has {size:,} points, and the limit is {MOST_GRID_TRIALS:,}", "use {strategy} bayes")
    return space


def _choices(key: str, values: Any, strategy: str) -> list[Any] | Range:
    if key in ("seed", "task", "name"):
        raise InputError(f"{key} is not a setting to tune; compare such variants with `proscons crossval`")
    if isinstance(values, list) and values:
        return values
    is_range = isinstance(values, dict) and values.keys() - {"log"} == {"low", "high"}
    if not (is_range and strategy == "bayes"):
        raise InputError(f"{key}: give a list of values, as [1, 2]", "{strategy} bayes also takes {low = 1, high = 9}")
    span = Range(**values)
    are_numbers = {type(span.low), type(span.high)} <= {int, float}
    if not are_numbers or not span.low < span.high or (span.log and span.low <= 0):
        raise InputError(f"{key}: low must be a number below high, and above 0 on a log scale")
    return span


def one_at_a_time(space: Space) -> Iterator[Values]:
    """Each value of each setting alone; of a range, the ends."""
    for key, values in space.items():
        yield from ({key: value} for value in ((values.low, values.high) if isinstance(values, Range) else values))


def sweep(space: Space, objective: Objective) -> None:
    """The thesis's method (§4.5): one setting at a time with the rest as they are, and then the winners together."""
    leading = dict.fromkeys(space, objective({}))
    winners: Values = {}
    for values in one_at_a_time(space):
        (key,), score = values, objective(values)
        if score > leading[key]:
            leading[key] = score
            winners |= values
    if len(winners) > 1:
        objective(winners)


def grid(space: Space, objective: Objective) -> None:
    lists = {key: values for key, values in space.items() if isinstance(values, list)}
    objective({})
    for point in product(*lists.values()):
        objective(dict(zip(lists, point, strict=True)))


def bayes(space: Space, objective: Objective, trials: int, seed: int) -> None:
    """Optuna's tree-structured Parzen estimator. It is seeded, so with stored runs a search retraces its steps."""
    import optuna

    def suggest(trial: optuna.Trial, key: str, values: list[Any] | Range) -> Any:
        if isinstance(values, list):
            # Optuna takes no lists for choices, and widths are lists.
            return values[trial.suggest_categorical(key, range(len(values)))]
        if isinstance(values.low, int) and isinstance(values.high, int):
            return trial.suggest_int(key, values.low, values.high, log=values.log)
        return float(f"{trial.suggest_float(key, values.low, values.high, log=values.log):.3g}")

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    objective({})
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
    study.optimize(lambda trial: objective({key: suggest(trial, key, space[key]) for key in space}), trials)
