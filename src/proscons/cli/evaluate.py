from typing import Annotated, Literal

from typer import Option

from proscons.cli import groups, options, scores


def evaluate(
    *,
    data: options.LabelledData,
    model: options.ModelName = None,
    by: Annotated[str | None, Option(metavar="COLUMN", help="Also score each value of this column.")] = None,
    task: Annotated[
        Literal["joint", "relevance", "polarity"] | None,
        Option(help="relevance merges pro and con, polarity drops neutral; else the model's own task."),
    ] = None,
    errors: Annotated[int, Option(metavar="N", min=0, help="List the N worst errors.")] = 10,
    json: scores.Json = False,
    output: scores.ReportFile = None,
    label_column: options.LabelColumn = None,
    group_column: scores.GroupColumn = None,
    trust_remote_code: options.TrustRemoteCode = False,
    table: groups.TableOptions,
) -> None:
    """Score a model against labelled sentences."""
    from proscons.api import evaluating

    with scores.report_file(output, data) as write:
        report = evaluating.evaluate(
            data,
            model,
            by=by,
            task=task,
            errors=errors,
            label_column=label_column,
            group_column=group_column,
            trust_remote_code=trust_remote_code,
            options=table.reading(),
        )
        write(report)
    scores.print_report(report, json, str(report))
