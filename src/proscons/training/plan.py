"""What to train on, with which recipe, and what to compare the result with: decided from the user's data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from proscons.errors import InputError
from proscons.formats.corpora.labelled import Example, read_examples
from proscons.formats.memory import real_files
from proscons.formats.tables.boxes import BoxOptions, holds_reviews, read_boxed_reviews
from proscons.formats.tables.records import ReadOptions
from proscons.labelling.reviews import PreparedReview, prepare
from proscons.text.labels import MIXED, VERDICTS
from proscons.training.data import box_examples
from proscons.training.data.adapting import Start, adapted
from proscons.training.data.assembly import TrainingData, recipe_data, user_data, without_mixed
from proscons.training.recipe import Recipe
from proscons.training.recipe_files import Changes, load_recipe, parse_changes


@dataclass(frozen=True)
class TrainRequest:
    data: Sequence[Path]
    output: Path
    recipe: str | None = None
    changes: Changes = ()
    dev: Path | None = None
    label_column: str | None = None
    options: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    pros_column: str | None = None
    cons_column: str | None = None
    language: str = "auto"
    # Write the new model even if it scores worse.
    force: bool = False

    @property
    def name(self) -> str:
        names = [path.name for path in self.data]
        return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1:,} more"

    @property
    def files(self) -> list[Path]:
        return real_files([*self.data, self.dev])

    @property
    def box_options(self) -> BoxOptions:
        return BoxOptions(self.options, self.pros_column, self.cons_column, needs_text=False)

    def holds_reviews(self, paths: Sequence[Path]) -> bool:
        return self.label_column is None and holds_reviews(paths, self.box_options)

    def reviews(self, paths: Sequence[Path]) -> list[PreparedReview]:
        return [prepare(review, self.language) for review in read_boxed_reviews(paths, self.box_options)]

    def examples(self, paths: Sequence[Path]) -> list[Example]:
        return read_examples(paths, self.options, self.label_column)


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    data: TrainingData
    # The model to show the new one beside, and the sentences to score them on.
    rival: Start | None = None
    held_out: Sequence[Example] = ()
    must_be_better: bool = False


def plan_training(request: TrainRequest) -> Plan:
    recipe = load_recipe(request.recipe or "finetune", request.changes)
    if recipe.names_its_data:
        if len(request.data) != 1 or not request.data[0].is_dir() or request.dev:
            raise InputError(f"recipe {recipe.name} names its own data; pass only the folder that holds it")
        return Plan(recipe, recipe_data(request.data[0], recipe))
    if request.holds_reviews(request.data):
        return _box_plan(request, recipe)
    examples = request.examples(request.data)
    if request.recipe is None and not {example.label for example in examples} <= {*VERDICTS, MIXED}:
        recipe = load_recipe("scratch", request.changes)
    if request.dev and "keep_epoch" not in parse_changes(request.changes):
        recipe = recipe.changing(keep_epoch="best")
    dev = request.examples([request.dev]) if request.dev else None
    return _sentence_plan(request.name, recipe, examples, dev)


def _sentence_plan(name: str, recipe: Recipe, examples: Sequence[Example], dev: Sequence[Example] | None) -> Plan:
    if recipe.start is None:
        return Plan(recipe, user_data(name, examples, dev, None))
    start = Start(recipe.start)
    data = user_data(name, examples, dev, start.labels)
    return Plan(recipe, adapted(data, start, recipe), start, data.held_out)


def _box_plan(request: TrainRequest, recipe: Recipe) -> Plan:
    reviews = request.reviews(request.data)
    box_examples.check_enough_boxes(request.name, reviews)
    dev: Sequence[Example] | None = None
    if request.dev is None:
        reviews, held = box_examples.hold_out_reviews(reviews)
    elif request.holds_reviews([request.dev]):
        held = request.reviews([request.dev])
    else:
        held, dev = [], without_mixed(request.examples([request.dev]))
    scored = dev or box_examples.box_lines(held)
    if len({example.label for example in scored}) < 2:
        raise InputError(f"{request.dev or request.name}: too few pros or cons to compare models on; add reviews")
    if recipe.adapting.boxes == "matches":
        examples, matched = (box_examples.matched_sentences(each, reviews) for each in (reviews, held))
        plan = _sentence_plan(f"the matches in {request.name}", recipe, examples, dev or matched)
        return replace(plan, rival=plan.rival or Start("bundled"), held_out=scored)
    if recipe.start is None or recipe.task != "joint":
        raise InputError(
            f"recipe {recipe.name}: box lines need a start and the joint task", "pass {settings} boxes=matches"
        )
    start = Start(recipe.start)
    return Plan(recipe, box_examples.box_data(request.name, reviews, scored, start, recipe), start, scored, True)
