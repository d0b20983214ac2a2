import sys
from typing import Annotated

from typer import Option

from proscons.cli import options


def evaluate(
    data: options.LabelledData,
    model: options.ModelName = None,
    by: Annotated[str | None, Option(metavar="COLUMN", help="Also score each value of this column.")] = None,
    json: Annotated[bool, Option("--json", help="Print JSON, with scores from 0 to 1.")] = False,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    trust_remote_code: options.TrustRemoteCode = False,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    sheet: options.SheetName = None,
) -> None:
    """Score a model against labelled sentences."""
    from proscons.api import evaluating
    from proscons.api.model import load
    from proscons.formats.labelled import read_examples
    from proscons.formats.records import ReadOptions
    from proscons.reports.serialise import json_bytes
    from proscons.reports.terminal import evaluation_view

    reading = ReadOptions(text_column, format=input_format, encoding=encoding, sheet=sheet)
    examples = read_examples(data, reading, label_column)
    report = evaluating.evaluate(load(model, trust_remote_code=trust_remote_code).classifier, examples, by)
    sys.stdout.buffer.write(json_bytes(report, indent=True) if json else evaluation_view(report).encode())
