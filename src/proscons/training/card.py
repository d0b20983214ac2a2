"""The model card, written from the run that made the weights."""

from collections.abc import Iterable, Sequence
from importlib.metadata import version

from proscons.models.folder import Manifest
from proscons.training.recipe import Recipe


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |" for line in lines)


def model_card(manifest: Manifest, notes: str) -> str:
    recipe, training = manifest.recipe, manifest.training
    best = training["epochs"][training["best_epoch"] - 1]
    data = [(f"`{part['name']}`", f"{part['count']:,}", part["weight"], part["terms"]) for part in training["data"]]
    scores = [
        (f"`{name}`", f"{n:,}", f"{100 * best['dev'][name]:.1f}") for name, n in training["dev_sentences"].items()
    ]
    chosen = f"Epoch {training['best_epoch']} of {len(training['epochs'])} was chosen on these sets, so they run high."
    settings = [f"`{key} = {value}`" for key, value in Recipe.of(recipe).changed.items() if key != "name"]
    sections = [
        f"# Model card: {recipe['name']}",
        f"A sentence classifier with the labels {', '.join(manifest.labels)}, trained with proscons "
        f"{version('proscons')} and torch {version('torch')}. Use it with `proscons.load(FOLDER)` or `--model FOLDER`.",
        notes.strip(),
        "## Training data",
        "The weight is how often a sentence is seen in an epoch.",
        _table(("Set", "Sentences", "Weight", "Labels and terms"), data),
        "## Dev scores",
        chosen if "loss" in best and recipe["keep_epoch"] == "best" else "",
        _table(("Set", "Sentences", recipe["metric"]), scores),
        "## Settings",
        f"Those that are not the defaults: {', '.join(settings) or 'none'}. `manifest.json` has them all.",
        "The stages, each with its card, are in `relevance` and `polarity`." * (manifest.kind == "cascade"),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"
