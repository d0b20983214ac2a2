from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from proscons.cli import groups, options


def train(
    *,
    data: Annotated[list[Path], Argument(metavar="DATA", help="Labelled sentences, or reviews with pros and cons.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model folder to write.")],
    recipe: Annotated[
        str | None, Option(metavar="NAME|FILE", help="How to train; else on from the bundled model.")
    ] = None,
    changes: options.Changes = None,
    dev: Annotated[Path | None, Option(metavar="DATA", help="Held-out data to score on; else a part of DATA.")] = None,
    force: Annotated[bool, Option("--force", help="Write the new model even if it scores worse.")] = False,
    label_column: options.LabelColumn = None,
    pros_column: options.ProsColumn = None,
    cons_column: options.ConsColumn = None,
    language: options.LanguageName = "auto",
    table: groups.TableOptions,
) -> None:
    """Train a model on labelled sentences, or on pros and cons boxes.

    A stopped run resumes when it is started again.
    """
    from proscons.api import training
    from proscons.reports.improvement import improvement_view

    done = training.train(
        data,
        output,
        recipe=recipe,
        settings=changes or (),
        dev=dev,
        force=force,
        label_column=label_column,
        pros_column=pros_column,
        cons_column=cons_column,
        language=language,
        show=lambda rival, scores: print(improvement_view(rival, scores), flush=True),
        options=table.reading(),
    )
    print(done.headline)
