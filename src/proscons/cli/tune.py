import logging
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from proscons.cli import groups, scores
from proscons.errors import InputError

logger = logging.getLogger(__name__)


def tune(
    *,
    recipe: Annotated[str, Option("--recipe", "-r", metavar="NAME|FILE", help="The recipe to start from.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.toml", help="The best recipe.")],
    tries: Annotated[
        list[str] | None, Option("--try", metavar="KEY=[A,B]", help="A setting's values; may be repeated.")
    ] = None,
    space: Annotated[Path | None, Option(metavar="FILE", help="A TOML file of such lines.")] = None,
    strategy: Annotated[
        Literal["sweep", "grid", "bayes"], Option(help="One setting at a time, every combination, or Optuna's search.")
    ] = "sweep",
    trials: Annotated[int, Option(metavar="N", min=1, help="How many the Bayesian search makes.")] = 30,
    folds: Annotated[int | None, Option(metavar="N", min=2, help="Score over N folds; else on the dev set.")] = None,
    runs: Annotated[Path | None, Option(metavar="DIR", help="Keep finished runs here; else in FILE.runs.")] = None,
    json: scores.Json = False,
    design: groups.ExperimentOptions,
) -> None:
    """Search for a recipe's best settings. A stopped search resumes when it is started again."""
    from proscons.cli.output import open_output, output_format
    from proscons.reports.scores import tuning_view
    from proscons.training.experiments import experiment as experiments
    from proscons.training.recipe_files import parse_changes, read_toml

    output_format(output, ["toml"])
    choices = read_toml(space) if space else {}
    for line in tries or ():
        if twice := choices.keys() & (values := parse_changes([line])).keys():
            raise InputError(f"{twice.pop()} is given twice; put all its values in one list")
        choices |= values
    experiment = design.experiment(folds, runs or output.with_suffix(".runs"))
    with open_output(output, [*experiment.inputs, Path(recipe), *filter(None, [space])]) as stream:
        report, best = experiments.tune(experiment, recipe, choices, strategy, trials)
        stream.write(best.encode())
    scores.print_report(report, json, tuning_view(report))
    logger.info("wrote %s", output)
