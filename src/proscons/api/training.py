"""The job behind `proscons train`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from proscons.errors import InputError, NoBetterError, require_extra
from proscons.evaluation.improvement import Improvement
from proscons.formats.corpora.labelled import Example, read_examples
from proscons.formats.streams import check_output
from proscons.formats.tables.boxes import BoxOptions, holds_reviews, read_boxed_reviews
from proscons.formats.tables.records import ReadOptions
from proscons.labelling.reviews import Review, prepare
from proscons.models.folder import MANIFEST, Manifest, read_manifest
from proscons.models.loading import open_classifier
from proscons.text.labels import MIXED, VERDICTS
from proscons.training.data import box_examples
from proscons.training.data.adapting import Start, adapted
from proscons.training.data.assembly import TrainingData, recipe_data, user_data, without_mixed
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
    pros_column: str | None = None
    cons_column: str | None = None
    language: str = "auto"

    @property
    def name(self) -> str:
        names = [path.name for path in self.data]
        return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1:,} more"

    @property
    def box_options(self) -> BoxOptions:
        return BoxOptions(self.options, self.pros_column, self.cons_column, needs_text=False)

    def holds_reviews(self, paths: Sequence[Path]) -> bool:
        return self.label_column is None and holds_reviews(paths, self.box_options)

    def reviews(self, paths: Sequence[Path]) -> list[Review]:
        return [prepare(review, self.language) for review in read_boxed_reviews(paths, self.box_options)]

    def examples(self, paths: Sequence[Path]) -> list[Example]:
        return read_examples(paths, self.options, self.label_column)


@dataclass(frozen=True)
class _Plan:
    recipe: Recipe
    data: TrainingData
    # The model to show the new one beside, and the sentences to score them on.
    rival: Start | None = None
    held_out: Sequence[Example] = ()
    must_be_better: bool = False


def train(request: TrainRequest, show: Callable[[str, Improvement], None] = lambda rival, scores: None) -> Manifest:
    """`show` gets the held-out scores beside those of the model to beat, also if the new model is then refused."""
    require_extra("train")
    _check_model_output(request.output, [*request.data, *filter(None, [request.dev])])
    plan = _plan(request)
    # Torch takes seconds to import, so every mistake in the input has been named by now.
    from proscons.training.build import build_model

    def compare(folder: Path) -> None:
        new = open_classifier(folder)
        if plan.rival is None or not plan.held_out or new.labels != plan.rival.labels:
            return
        texts, gold, reviews = zip(*((e.text, e.label, e.review or e.text) for e in plan.held_out), strict=True)
        before, after = (model.predict_proba(texts) for model in (plan.rival.classifier, new))
        improvement = Improvement.of(new.labels, before, after, gold, reviews)
        show(plan.rival.name, improvement)
        if plan.must_be_better and improvement.doubt:
            raise NoBetterError(
                f"the new model is no better than the {plan.rival.name} model: {improvement.doubt}; wrote nothing"
            )

    manifest = build_model(plan.recipe, plan.data, request.output, compare if plan.must_be_better else None)
    if plan.rival is not None and not plan.must_be_better:
        compare(request.output)
    return manifest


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


def _plan(request: TrainRequest) -> _Plan:
    recipe = load_recipe(request.recipe or "finetune", request.changes)
    if recipe.train or recipe.teaching:
        if len(request.data) != 1 or not request.data[0].is_dir() or request.dev:
            raise InputError(f"recipe {recipe.name} names its own data; pass only the folder that holds it")
        return _Plan(recipe, recipe_data(request.data[0], recipe))
    if request.holds_reviews(request.data):
        return _box_plan(request, recipe)
    examples = request.examples(request.data)
    if request.recipe is None and not {example.label for example in examples} <= {*VERDICTS, MIXED}:
        recipe = load_recipe("scratch", request.changes)
    if request.dev and not any(change.startswith("keep_epoch") for change in request.changes):
        recipe = replace(recipe, keep_epoch="best")
    dev = request.examples([request.dev]) if request.dev else None
    return _sentence_plan(request.name, recipe, examples, dev)


def _sentence_plan(name: str, recipe: Recipe, examples: Sequence[Example], dev: Sequence[Example] | None) -> _Plan:
    if recipe.start is None:
        return _Plan(recipe, user_data(name, examples, dev, None, recipe.seed))
    start = Start(recipe.start)
    data = user_data(name, examples, dev, start.labels, recipe.seed)
    return _Plan(recipe, adapted(data, start, recipe), start, data.held_out)


def _box_plan(request: TrainRequest, recipe: Recipe) -> _Plan:
    reviews = request.reviews(request.data)
    box_examples.check_enough_boxes(request.name, reviews)
    dev: Sequence[Example] | None = None
    if request.dev is None:
        reviews, held = box_examples.hold_out_reviews(reviews, recipe.seed)
    elif request.holds_reviews([request.dev]):
        held = request.reviews([request.dev])
    else:
        held, dev = [], without_mixed(request.examples([request.dev]))
    scored = dev or box_examples.box_lines(held)
    if len({example.label for example in scored}) < 2:
        raise InputError(f"{request.dev or request.name}: too few pros or cons to compare models on; add reviews")
    if recipe.boxes == "matches":
        examples, matched = (box_examples.matched_sentences(each, reviews) for each in (reviews, held))
        plan = _sentence_plan(f"the matches in {request.name}", recipe, examples, dev or matched)
        return replace(plan, rival=plan.rival or Start("bundled"), held_out=scored)
    if recipe.start is None or recipe.task != "joint":
        raise InputError(
            f"recipe {recipe.name}: box lines need a start and the joint task", "pass {settings} boxes=matches"
        )
    start = Start(recipe.start)
    return _Plan(recipe, box_examples.box_data(request.name, reviews, scored, start, recipe), start, scored, True)
