"""Training data from reviews with pros and cons boxes."""

import logging
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from proscons.errors import InputError
from proscons.formats.corpora.labelled import Example
from proscons.labelling.matching import all_keyphrases, labelling, match_reviews
from proscons.labelling.reviews import PreparedReview
from proscons.text.labels import CON, NEUTRAL, PRO
from proscons.text.tokens import fingerprint
from proscons.training.data.adapting import Start, adapted
from proscons.training.data.assembly import TrainingData, card_part
from proscons.training.data.confirming import confirmed_matches
from proscons.training.data.dataset import Dataset
from proscons.training.recipe import Recipe

logger = logging.getLogger(__name__)

LEAST_REVIEWS = 50
LEAST_LINES = 40
_HELD_OUT_SHARE = 0.2
_MOST_HELD_OUT = 400
_KEPT_DOUBT = 0.7


def check_enough_boxes(name: str, reviews: Sequence[PreparedReview]) -> None:
    boxed = sum(bool(review.lines) for review in reviews)
    lines = Counter(line.side for review in reviews for line in review.lines)
    if not any(review.keyphrases or review.no_answers for review in reviews):
        raise InputError(
            f"{name}: no labels and no pros or cons boxes in {len(reviews):,} rows",
            "name the columns with {label_column}, or with {pros_column} and {cons_column}",
        )
    if boxed < LEAST_REVIEWS or min(lines[PRO], lines[CON]) < LEAST_LINES:
        raise InputError(
            f"{name}: too thin to train on: {boxed:,} of {len(reviews):,} reviews have boxes, with {lines[PRO]:,} pro "
            f"and {lines[CON]:,} con lines; it takes {LEAST_REVIEWS} such reviews, and {LEAST_LINES} lines of each side"
        )


def hold_out_reviews(reviews: Sequence[PreparedReview]) -> tuple[list[PreparedReview], list[PreparedReview]]:
    """Split off a fifth of the reviews with boxes. Copies of a review stay together.

    A review's own text decides, so that a later run on more reviews holds out much the same ones. Otherwise the
    model that it would replace had trained on them, and would look the better.
    """
    copies = defaultdict(list)
    for review in reviews:
        copies[fingerprint(" ".join([*review.sentences, *(line.text for line in review.lines)]))].append(review)
    # Each mix of sides gives its share, so that the rarer side is held out too.
    by_sides = defaultdict(list)
    for text in sorted(copies, key=lambda text: zlib.crc32(text.encode())):
        if sides := _sides(copies[text][0]):
            by_sides[sides].append(copies[text])
    share = min(_HELD_OUT_SHARE, _MOST_HELD_OUT / max(sum(map(len, by_sides.values())), 1))
    held = {
        id(each) for groups in by_sides.values() for group in groups[: round(share * len(groups))] for each in group
    }
    return [each for each in reviews if id(each) not in held], [each for each in reviews if id(each) in held]


def _sides(review: PreparedReview) -> frozenset[str]:
    return frozenset(line.side for line in review.lines)


def box_lines(reviews: Sequence[PreparedReview]) -> list[Example]:
    return [
        Example(text, side, str(number), {}) for number, review in enumerate(reviews) for text, side in review.lines
    ]


def matched_sentences(reviews: Sequence[PreparedReview], lists_from: Sequence[PreparedReview]) -> list[Example]:
    """The thesis's labels: ordered global matches, and neutral for the rest."""
    matches = match_reviews(reviews, phrases=all_keyphrases(lists_from))
    return [Example(each.text, each.label, str(each.review_id), {}) for each in labelling(reviews, matches).sentences]


def box_data(
    name: str, reviews: Sequence[PreparedReview], dev: Sequence[Example], start: Start, recipe: Recipe
) -> TrainingData:
    """Box lines and confirmed matches as examples. Other sentences keep the label that the model gives them."""
    lines = _balanced(Dataset.of(box_lines(reviews), start.labels))
    sets, parts = [lines], [card_part(f"{name}: box lines", lines, terms="the reviews' authors")]
    matches = confirmed_matches(reviews, start) if recipe.adapting.match_weight else []
    if matches:
        sets.append(Dataset.of(matches, start.labels, recipe.adapting.match_weight))
        parts.append(card_part(f"{name}: confirmed matches", sets[-1], recipe.adapting.match_weight, "by keyphrase"))
    taken = {example.text for example in (*matches, *dev)}
    bodies = [text for review in reviews for text in review.sentences if text not in taken]
    logger.info(
        "training on %s reviews: %s box lines, %s confirmed matches and %s other sentences",
        *(f"{len(each):,}" for each in (reviews, lines.texts, matches, bodies)),
    )
    train = _softened(Dataset.joined(sets), start, recipe.adapting.kept_share)
    data = TrainingData(train, {"held out": Dataset.of(dev, start.labels)}, parts)
    return adapted(data, start, recipe, bodies)


def _balanced(data: Dataset) -> Dataset:
    """People list more pros than cons, which is no reason to think better of every other text."""
    counts = np.bincount(data.gold)
    return replace(data, weights=(len(data.gold) / (2 * counts[data.gold])).astype(np.float32))


def _softened(data: Dataset, start: Start, most: float) -> Dataset:
    """A box says that a line is pro rather than con. It may still be an aside, so some doubt stays."""
    is_neutral = [label == NEUTRAL for label in data.labels]
    kept = np.minimum(_KEPT_DOUBT * start.answers(data.texts), np.float32(most)) * is_neutral
    return replace(data, targets=data.targets * (1 - kept.sum(axis=1, keepdims=True)) + kept)
