from pathlib import Path
from typing import Annotated

from typer import Option

from proscons.cli import groups, scores


def crossval(
    *,
    recipes: Annotated[
        list[str] | None,
        Option("--recipe", "-r", metavar="NAME[:KEY=VALUE]", help="May be repeated; the first is the baseline."),
    ] = None,
    folds: Annotated[int | None, Option(metavar="N", min=2, help="The number of folds; else 10.")] = None,
    test: Annotated[Path | None, Option(metavar="DATA", help="Score on these sentences, and cut no folds.")] = None,
    runs: Annotated[Path | None, Option(metavar="DIR", help="Keep finished runs here, to resume or add to.")] = None,
    json: scores.Json = False,
    output: scores.ReportFile = None,
    design: groups.ExperimentOptions,
) -> None:
    """Compare recipes over folds and seeds."""
    from proscons.api import experiments

    with scores.report_file(output, [*design.data, *filter(None, [design.dev, test])]) as write:
        report = experiments.crossval(
            design.data,
            recipes or ["majority", "scratch"],
            folds=folds,
            seeds=design.seeds,
            settings=design.changes or (),
            dev=design.dev,
            test=test,
            vectors=design.vectors,
            metric=design.metric,
            runs=runs,
            label_column=design.label_column,
            group_column=design.group_column,
            options=design.table.reading(),
        )
        write(report)
    scores.print_report(report, json, str(report))
