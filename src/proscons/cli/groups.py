"""Options that go together: a command takes a group as one parameter, and Typer sees each of its fields."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, is_dataclass, replace
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from proscons.cli import options, scores
from proscons.cli.wording import flag
from proscons.errors import InputError
from proscons.formats.tables.notes import Notes

if TYPE_CHECKING:
    from proscons.formats.tables.records import ReadOptions
    from proscons.training.experiments.experiment import Experiment

logger = logging.getLogger(__name__)


@dataclass
class TableOptions:
    """How to read any input."""

    text_column: options.TextColumn = None
    input_format: options.InputFormat = None
    encoding: options.Encoding = None
    sheet: options.SheetName = None
    notes: Notes = field(init=False, default_factory=Notes)

    def reading(self, id_column: str | None = None, lines: bool = False) -> "ReadOptions":
        from proscons.formats.tables.records import ReadOptions

        return ReadOptions(
            self.text_column, id_column, lines, self.input_format, self.encoding, self.sheet, notes=self.notes
        )


@dataclass
class ReviewOptions:
    """How to read reviews."""

    table: TableOptions
    pros_column: options.ProsColumn = None
    cons_column: options.ConsColumn = None
    id_column: options.IdColumn = None
    lines: options.Lines = False
    language: options.LanguageName = "auto"
    where: options.Where = None
    date_order: options.DateOrder = None

    def reading(self) -> "ReadOptions":
        return replace(
            self.table.reading(self.id_column, self.lines),
            pros_column=self.pros_column,
            cons_column=self.cons_column,
            where=self.where or (),
            date_order=self.date_order,
        )


@dataclass
class ModelOptions:
    """Which model reads the reviews, and where it runs."""

    model: options.ModelName = None
    trust_remote_code: options.TrustRemoteCode = False
    jobs: options.Jobs = 1
    cluster: options.Cluster = None
    min_score: Annotated[float, Option(metavar="P", help="Keep only the findings with this score or more.")] = 0.0


@dataclass(kw_only=True)
class ExperimentOptions:
    """What crossval and tune both ask about their runs."""

    data: options.LabelledData
    changes: options.Changes = None
    vectors: Annotated[
        str | None, Option(metavar="FILE", help="Word vectors for the recipes that need pretrained ones.")
    ] = None
    dev: Annotated[Path | None, Option(metavar="DATA", help="Sentences that choose the best epoch; else a tenth.")] = (
        None
    )
    seeds: Annotated[int, Option(metavar="N", min=1, max=100, help="Repeat everything with N seeds.")] = 1
    metric: Annotated[
        Literal["accuracy", "macro_f1", "f1"] | None, Option(help="The score to compare by; f1 leaves neutral out.")
    ] = None
    label_column: options.LabelColumn = None
    group_column: scores.GroupColumn = None
    table: TableOptions

    def experiment(self, folds: int | None, runs: Path | None) -> "Experiment":
        from proscons.training.experiments.experiment import Experiment

        return Experiment(
            data=self.data,
            dev=self.dev,
            folds=folds,
            seeds=self.seeds,
            changes=self.changes or (),
            vectors=self.vectors,
            metric=self.metric,
            runs=runs,
            label_column=self.label_column,
            group_column=self.group_column,
            options=self.table.reading(),
        )


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it, with a parameter for each option. At its end it says what it read."""

    @wraps(command)
    def run(**given: Any) -> None:
        made: list[object] = []
        try:
            _call(command, given, made)
        except InputError:
            # That many lines were taken for one review may be the very cause.
            for notes in _notes_of(made):
                if "lines" in given and (hint := notes.lines_hint()):
                    logger.info(hint)
            raise
        for notes in _notes_of(made):
            log_notes(notes)

    parameters = _options_of(command)
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _notes_of(groups: list[object]) -> list[Notes]:
    return [group.notes for group in groups if isinstance(group, TableOptions)]


def log_notes(notes: Notes) -> None:
    for line in notes.lines(flag):
        logger.info("%s", line)


def _options_of(owner: Any) -> list[Parameter]:
    found = []
    for parameter in signature(owner).parameters.values():
        is_group = is_dataclass(parameter.annotation)
        found += _options_of(parameter.annotation) if is_group else [parameter.replace(kind=Parameter.KEYWORD_ONLY)]
    return found


def _call(owner: Any, given: dict[str, Any], made: list[object]) -> Any:
    """Call a command or make a group. `made` gets the result, and that of each group inside."""
    arguments = {
        name: _call(parameter.annotation, given, made) if is_dataclass(parameter.annotation) else given[name]
        for name, parameter in signature(owner).parameters.items()
    }
    made.append(owner(**arguments))
    return made[-1]
