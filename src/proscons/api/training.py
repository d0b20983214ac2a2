"""`train`: a model folder from labelled sentences, or from reviews with pros and cons boxes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from proscons.api.arguments import Reading, one_path, read_options
from proscons.api.evaluating import learning_curves
from proscons.api.model import LanguageChoice, Model, check_language, load
from proscons.evaluation.improvement import Improvement
from proscons.evaluation.results import LearningCurve
from proscons.formats.memory import Data, as_paths
from proscons.reports.improvement import improvement_view
from proscons.reports.score_pages import text_fragment
from proscons.training.job import Show, run_training
from proscons.training.plan import TrainRequest
from proscons.training.recipe_files import Changes


@dataclass(frozen=True)
class Training:
    """A finished run. It can be passed wherever a model's folder is wanted."""

    folder: Path
    best_epoch: int
    metric: str
    dev_score: float
    curves: list[LearningCurve]
    # The held-out scores beside those of the model that it started from, by that model's name.
    comparisons: dict[str, Improvement]

    @property
    def model(self) -> Model:
        return load(self.folder)

    @property
    def headline(self) -> str:
        return f"Wrote {self.folder}: epoch {self.best_epoch}, dev {self.metric} {100 * self.dev_score:.1f}"

    def __fspath__(self) -> str:
        return str(self.folder)

    def __str__(self) -> str:
        return "\n".join([*(improvement_view(*pair) for pair in self.comparisons.items()), self.headline])

    def _repr_html_(self) -> str:
        return text_fragment(str(self), self.curves)


def train(
    data: Data,
    output: str | Path,
    *,
    recipe: str | Path | None = None,
    settings: Changes = (),
    dev: Data | None = None,
    force: bool = False,
    label_column: str | None = None,
    pros_column: str | None = None,
    cons_column: str | None = None,
    language: LanguageChoice = "auto",
    show: Show | None = None,
    **reading: Unpack[Reading],
) -> Training:
    """Train on files, rows or a data frame, and write the model to the folder `output`.

    `settings` changes the recipe, as in {"epochs": 3}. `show` gets each comparison as soon as it is made. Without
    `force`, a model that is not worth keeping raises NoBetterError.
    """
    check_language(language)
    folder = Path(output).expanduser()
    request = TrainRequest(
        data=as_paths(data, "data"),
        output=folder,
        recipe=None if recipe is None else str(recipe),
        changes=settings,
        dev=one_path(dev, "dev"),
        label_column=label_column,
        options=read_options(reading),
        pros_column=pros_column,
        cons_column=cons_column,
        language=language,
        force=force,
    )
    comparisons = {}

    def keep(rival: str, scores: Improvement) -> None:
        comparisons[rival] = scores
        if show is not None:
            show(rival, scores)

    manifest = run_training(request, keep)
    epoch = manifest.training["best_epoch"]
    score = manifest.training["epochs"][epoch - 1]["dev_score"]
    return Training(folder, epoch, manifest.recipe["metric"], score, learning_curves(folder), comparisons)
