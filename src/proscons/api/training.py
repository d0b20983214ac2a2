"""The job behind `proscons train`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from proscons.errors import InputError, require_extra
from proscons.formats.labelled import read_examples
from proscons.formats.records import ReadOptions
from proscons.formats.streams import check_output
from proscons.models.folder import MANIFEST, Manifest, model_folder, read_manifest
from proscons.text.labels import MIXED, VERDICTS
from proscons.training.data import TrainingData, recipe_data, user_data
from proscons.training.recipe import Recipe, load_recipe


@dataclass(frozen=True)
class TrainRequest:
    data: Sequence[Path]
    output: Path
    recipe: str | None = None
    changes: tuple[str, ...] = ()
    dev: Path | None = None
    label_column: str | None = None
    options: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)


def train(request: TrainRequest) -> Manifest:
    require_extra("train")
    _check_model_output(request.output, [*request.data, *filter(None, [request.dev])])
    recipe, data = _plan(request)
    # Torch takes seconds to import, so every mistake in the input has been named by now.
    from proscons.training.build import build_model

    return build_model(recipe, data, request.output)


def _check_model_output(output: Path, inputs: Sequence[Path]) -> None:
    """Only an empty folder or an earlier model may be replaced."""
    check_output(output, inputs)
    if output.is_file() or (output.is_dir() and any(output.iterdir()) and not _holds_only_a_model(output)):
        raise InputError(f"{output}: it exists and holds more than a model; choose another name for the output")


def _holds_only_a_model(folder: Path) -> bool:
    if not (folder / MANIFEST).is_file():
        return False
    own = read_manifest(folder).files
    return all(
        path.relative_to(folder).as_posix() in own or path.name in (MANIFEST, "README.md")
        for path in folder.rglob("*")
        if path.is_file()
    )


def _plan(request: TrainRequest) -> tuple[Recipe, TrainingData]:
    recipe = load_recipe(request.recipe or "finetune", request.changes)
    if recipe.train or recipe.teaching:
        if len(request.data) != 1 or not request.data[0].is_dir() or request.dev:
            raise InputError(f"recipe {recipe.name} names its own data; pass only the folder that holds it")
        return recipe, recipe_data(request.data[0], recipe)
    examples = read_examples(request.data, request.options, request.label_column)
    if request.recipe is None and not {example.label for example in examples} <= {*VERDICTS, MIXED}:
        recipe = load_recipe("scratch", request.changes)
    dev = read_examples([request.dev], request.options, request.label_column) if request.dev else None
    labels = read_manifest(model_folder(recipe.start)).labels if recipe.start else None
    return recipe, user_data(", ".join(path.name for path in request.data), examples, dev, labels, recipe.seed)
