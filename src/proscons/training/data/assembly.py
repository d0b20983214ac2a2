"""The training and dev sets of a run: from the user's labelled sentences, or from the sources that a recipe names."""

import logging
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proscons.errors import InputError
from proscons.formats.corpora.labelled import Example
from proscons.formats.tables.columns import quoted
from proscons.text.labels import MIXED, VERDICTS, ordered_labels
from proscons.text.tokens import fingerprint
from proscons.training.data.dataset import Dataset
from proscons.training.data.reviews import ReviewData, review_data
from proscons.training.data.sources import Sources
from proscons.training.data.teaching import taught
from proscons.training.recipe import Recipe
from proscons.training.settings.data import Source

logger = logging.getLogger(__name__)

LEAST_SENTENCES = 40
LEAST_PER_LABEL = 5
MOST_LABELS = 100
_DEV_SHARE = 0.1


@dataclass(frozen=True)
class TrainingData:
    train: Dataset
    dev: dict[str, Dataset]
    # For the card: the name, count, weight and terms of each part of `train`.
    parts: list[dict[str, Any]]
    # The user's dev sentences, with the reviews that they came from.
    held_out: Sequence[Example] = ()
    reviews: ReviewData | None = None

    @property
    def dev_examples(self) -> list[Example]:
        return [
            Example(text, data.labels[gold], None, {})
            for data in self.dev.values()
            for text, gold in zip(data.texts, data.gold, strict=True)
        ]


def card_part(name: str, data: Dataset, weight: float = 1.0, terms: str = "") -> dict[str, Any]:
    return {"name": name, "count": len(data.texts), "weight": weight, "terms": terms}


def _name(source: Source) -> str:
    """Without the folders above the recipe, which are private."""
    path = Path(source.path)
    return f"{path.parent.name}/{path.name}" if path.is_absolute() else source.path


def recipe_data(folder: Path, recipe: Recipe) -> TrainingData:
    if not recipe.data.dev:
        raise InputError(f"recipe {recipe.name}: it names training data but no dev data; add a dev list")
    sources = Sources(folder, recipe)
    gold = [(source, sources.train(source)) for source in recipe.data.train]
    labels = ordered_labels({example.label for _, examples in gold for example in examples}) or VERDICTS
    dev = {_name(source): Dataset.of(sources.dev(source), labels) for source in recipe.data.dev}
    sets, parts = [], []
    for source, examples in gold:
        sets.append(Dataset.of(examples, labels, source.weight))
        parts.append(card_part(_name(source), sets[-1], source.weight, source.terms))
    for teaching in recipe.data.teaching:
        sets.append(taught(teaching, sources, labels))
        terms = "; ".join(dict.fromkeys(source.terms for source in teaching.pool if source.terms))
        names = ", ".join(dict.fromkeys(map(_name, teaching.pool)))
        terms = f"model-labelled by {Path(teaching.teacher).name}; {terms}"
        parts.append(card_part(names, sets[-1], teaching.weight, terms))
    train = Dataset.joined(sets)
    if not recipe.data.reviews:
        return TrainingData(train, dev, parts)
    reviews = review_data(sources, train)
    for source, passages in zip(recipe.data.reviews, reviews.train, strict=True):
        count = sum(len(passage.sentences) for passage in passages)
        name = f"{_name(source)}, in whole reviews"
        parts.append({"name": name, "count": count, "weight": source.weight, "terms": source.terms})
    return TrainingData(train, dev, parts, reviews=reviews)


def user_data(
    name: str,
    examples: Sequence[Example],
    dev: Sequence[Example] | None,
    labels: tuple[str, ...] | None,
    seed: int | None = None,
) -> TrainingData:
    """Without `dev`, a tenth is held out. `labels` are those of the model to start from, if there is one."""
    examples = without_mixed(examples)
    _check_enough(name, examples)
    labels = labels or ordered_labels({example.label for example in examples})
    if dev is None:
        examples, dev = hold_out(examples, _DEV_SHARE, seed)
    else:
        dev = without_mixed(dev)
        held_out = {fingerprint(example.text) for example in dev}
        examples = [example for example in examples if fingerprint(example.text) not in held_out]
        _check_enough(f"{name}, less the sentences that are also in the dev data", examples)
    if not dev:
        raise InputError(f"{name}: nothing is left for choosing the best epoch", "give more reviews, or pass {dev}")
    train = Dataset.of(examples, labels)
    return TrainingData(train, {"dev": Dataset.of(dev, labels)}, [card_part(name, train)], dev)


def without_mixed(examples: Sequence[Example]) -> list[Example]:
    kept = [example for example in examples if example.label != MIXED]
    if len(kept) < len(examples):
        logger.info("left out %s sentences labelled mixed: they have no one verdict", f"{len(examples) - len(kept):,}")
    return kept


def _check_enough(name: str, examples: Sequence[Example]) -> None:
    counts = Counter(example.label for example in examples)
    if len(counts) > MOST_LABELS:
        raise InputError(
            f"{name}: {len(counts):,} different labels, and the limit is {MOST_LABELS}", "check {label_column}"
        )
    if len(counts) == 1:
        raise InputError(f"{name}: every sentence has the label {quoted(list(counts))}; training needs at least two")
    if len(examples) < LEAST_SENTENCES or min(counts.values()) < LEAST_PER_LABEL:
        found = ", ".join(f'{count} "{label}"' for label, count in counts.most_common())
        raise InputError(
            f"{name}: too thin to train on, with {len(examples)} sentences ({found}); "
            f"it takes {LEAST_SENTENCES}, and {LEAST_PER_LABEL} of each label"
        )


def hold_out(examples: Sequence[Example], share: float, seed: int | None) -> tuple[list[Example], list[Example]]:
    """Split off about that share of each label. A review's sentences, and copies of a sentence, stay together.

    With no seed they are chosen by their text, so that a model trained on some of this data has seldom seen them.
    """
    groups = defaultdict(list)
    for example in examples:
        groups[example.group].append(example)
    totals = Counter(example.label for example in examples)
    wanted = {label: share * count for label, count in totals.items()}
    kept: list[Example] = []
    held: list[Example] = []
    if seed is None:
        order = sorted(groups.values(), key=lambda group: zlib.crc32(group[0].text.encode(errors="replace")))
    else:
        order = random.Random(seed).sample(list(groups.values()), len(groups))
    for group in order:
        counts = Counter(example.label for example in group)
        is_wanted = 2 * sum(wanted[example.label] > 0 for example in group) >= len(group)
        if is_wanted and all(2 * count <= totals[label] for label, count in counts.items()):
            held += group
            wanted |= {label: wanted[label] - count for label, count in counts.items()}
        else:
            kept += group
    return kept, held
