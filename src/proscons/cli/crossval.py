from pathlib import Path
from typing import Annotated

from typer import Option

from proscons.cli import options, scores

_FOLDS = 10


def crossval(
    data: options.LabelledData,
    recipes: Annotated[
        list[str] | None,
        Option("--recipe", "-r", metavar="NAME[:KEY=VALUE]", help="May be repeated; the first is the baseline."),
    ] = None,
    changes: options.Changes = None,
    vectors: scores.Vectors = None,
    folds: Annotated[int | None, Option(metavar="N", min=2, help=f"The number of folds; else {_FOLDS}.")] = None,
    seeds: scores.Seeds = 1,
    dev: scores.Dev = None,
    test: Annotated[Path | None, Option(metavar="DATA", help="Score on these sentences, and cut no folds.")] = None,
    metric: scores.Metric = None,
    runs: Annotated[Path | None, Option(metavar="DIR", help="Keep finished runs here, to resume or add to.")] = None,
    json: scores.Json = False,
    output: scores.ReportFile = None,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    group_column: scores.GroupColumn = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    sheet: options.SheetName = None,
) -> None:
    """Compare recipes over folds and seeds."""
    from proscons.api import experiments
    from proscons.formats.records import ReadOptions
    from proscons.reports.score_pages import crossval_page
    from proscons.reports.scores import crossval_view

    reading = ReadOptions(text_column, format=input_format, encoding=encoding, sheet=sheet)
    folds = folds or (None if test else _FOLDS)
    experiment = experiments.Experiment(
        data, dev, test, folds, seeds, tuple(changes or ()), vectors, metric, runs, label_column, group_column, reading
    )
    with scores.report_file(output, experiment.inputs, crossval_page) as report:
        report |= experiments.crossval(experiment, recipes or ["majority", "scratch"])
    scores.print_report(report, json, crossval_view)
