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
    from proscons.api.model import load
    from proscons.formats.corpora.labelled import read_examples
    from proscons.reports.score_pages import evaluation_page
    from proscons.reports.scores import evaluation_view

    with scores.report_file(output, data, evaluation_page) as report:
        examples = read_examples(data, table.reading(), label_column, group_column)
        classifier = load(model, trust_remote_code=trust_remote_code).classifier
        history = evaluating.model_history(model)
        history["task"] = task or history["task"]
        report |= evaluating.evaluate(classifier, examples, by, history["task"], errors) | history
    scores.print_report(report, json, evaluation_view)
