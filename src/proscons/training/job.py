"""A whole training run: plan, build, compare, and only then replace the model that was there."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from proscons.errors import InputError, NoBetterError, require_extra
from proscons.evaluation.improvement import Improvement
from proscons.formats.corpora.labelled import Example
from proscons.models.classifier import Classifier
from proscons.models.folder import Manifest
from proscons.models.loading import open_classifier
from proscons.models.tasks import task_label
from proscons.training.plan import Plan, TrainRequest, plan_training
from proscons.training.replacing import candidate_folder, check_model_output, is_occupied, replace_model

# Takes the rival's name, and the held-out scores of it and of the new model.
Show = Callable[[str, Improvement], None]


def run_training(request: TrainRequest, show: Show = lambda rival, scores: None) -> Manifest:
    """`show` is called for the model to beat, also if the new model is then refused."""
    require_extra("train")
    output = request.output
    check_model_output(output, request.files)
    plan = plan_training(request)
    # Torch takes seconds to import, so every mistake in the input has been named by now.
    from proscons.training.build import build_model

    replaces = is_occupied(output)
    built = candidate_folder(output) if replaces else output
    gate = partial(_require_better, plan, show) if plan.must_be_better and not request.force else None
    manifest = build_model(plan.recipe, plan.data, built, gate, home=output)
    beside_rival = None if gate else _compare_with_rival(plan, show, built)
    if replaces:
        if not request.force:
            _require_no_worse(plan, output, built, beside_rival)
        replace_model(output, built)
    return manifest


def _compare(old: Classifier, new: Classifier, examples: Sequence[Example]) -> Improvement | None:
    """None if the two models do different jobs, or no sentence has one of their labels."""
    scored = [(example, label) for example in examples if (label := task_label(example.label, new.labels))]
    if old.labels != new.labels or not scored:
        return None
    texts = [example.text for example, _ in scored]
    reviews = [example.review or example.text for example, _ in scored]
    gold = [label for _, label in scored]
    return Improvement.of(new.labels, old.predict_proba(texts), new.predict_proba(texts), gold, reviews)


def _compare_with_rival(plan: Plan, show: Show, folder: Path) -> Improvement | None:
    if plan.rival is None:
        return None
    new = open_classifier(folder, plan.recipe.trust_remote_code)
    improvement = _compare(plan.rival.classifier, new, plan.held_out)
    if improvement is not None:
        show(plan.rival.name, improvement)
    return improvement


def _require_better(plan: Plan, show: Show, folder: Path) -> None:
    improvement = _compare_with_rival(plan, show, folder)
    if plan.rival and improvement and improvement.doubt:
        raise NoBetterError(
            f"the new model is no better than the {plan.rival.name} model: {improvement.doubt}; wrote nothing"
        )


def _require_no_worse(plan: Plan, output: Path, candidate: Path, beside_rival: Improvement | None) -> None:
    """Keep the model in `output` if the candidate is clearly worse than it, or than the model it started from."""
    try:
        present = open_classifier(output, plan.recipe.trust_remote_code)
    except InputError:
        return  # A damaged model is not worth keeping.
    new = open_classifier(candidate, plan.recipe.trust_remote_code)
    comparisons = {f"the one in {output}": _compare(present, new, plan.held_out or plan.data.dev_examples)}
    if plan.rival is not None:
        comparisons[f"the {plan.rival.name} model"] = beside_rival
    for name, found in comparisons.items():
        if found is not None and found.is_clearly_worse:
            raise NoBetterError(
                f"the new model is worse than {name} (macro-F1 {100 * found.new.macro_f1:.1f} against "
                f"{100 * found.old.macro_f1:.1f}), so {output} is unchanged and the new model is in {candidate}",
                "pass {force} to replace it anyway",
            )
