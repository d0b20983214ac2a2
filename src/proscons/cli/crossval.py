from pathlib import Path
from typing import Annotated

from typer import Option

from proscons.cli import groups, scores

_FOLDS = 10


def crossval(
    *,
    recipes: Annotated[
        list[str] | None,
        Option("--recipe", "-r", metavar="NAME[:KEY=VALUE]", help="May be repeated; the first is the baseline."),
    ] = None,
    folds: Annotated[int | None, Option(metavar="N", min=2, help=f"The number of folds; else {_FOLDS}.")] = None,
    test: Annotated[Path | None, Option(metavar="DATA", help="Score on these sentences, and cut no folds.")] = None,
    runs: Annotated[Path | None, Option(metavar="DIR", help="Keep finished runs here, to resume or add to.")] = None,
    json: scores.Json = False,
    output: scores.ReportFile = None,
    design: groups.ExperimentOptions,
) -> None:
    """Compare recipes over folds and seeds."""
    from proscons.api import experiments
    from proscons.reports.score_pages import crossval_page
    from proscons.reports.scores import crossval_view

    experiment = design.experiment(folds or (None if test else _FOLDS), runs, test)
    with scores.report_file(output, experiment.inputs, crossval_page) as report:
        report |= experiments.crossval(experiment, recipes or ["majority", "scratch"])
    scores.print_report(report, json, crossval_view)
