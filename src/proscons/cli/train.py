import logging
from pathlib import Path
from typing import Annotated

from typer import Option

from proscons.cli import options

logger = logging.getLogger(__name__)


def train(
    data: options.LabelledData,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model folder to write.")],
    recipe: Annotated[
        str | None, Option(metavar="NAME|FILE", help="How to train; else on from the bundled model.")
    ] = None,
    changes: options.Changes = None,
    dev: Annotated[
        Path | None, Option(metavar="DATA", help="Sentences that choose the best epoch; else a tenth of DATA.")
    ] = None,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    sheet: options.SheetName = None,
) -> None:
    """Train a model. A stopped run resumes when it is started again."""
    from proscons.api import training
    from proscons.formats.records import ReadOptions

    reading = ReadOptions(text_column, format=input_format, encoding=encoding, sheet=sheet)
    request = training.TrainRequest(data, output, recipe, tuple(changes or ()), dev, label_column, reading)
    manifest = training.train(request)
    epoch = manifest.training["best_epoch"]
    score = manifest.training["epochs"][epoch - 1]["dev_score"]
    print(f"Wrote {output}: epoch {epoch}, dev {manifest.recipe['metric']} {100 * score:.1f}")
