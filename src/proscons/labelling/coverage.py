"""How much each strategy labels (Alvarez 2019, tables 3.3 and 3.4), and how well the matcher classifies (§4.1)."""

import random
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from proscons.evaluation.scoring import Scored
from proscons.labelling.classifier import match_probabilities
from proscons.labelling.matching import Match, all_keyphrases, match_reviews
from proscons.labelling.reviews import Keyphrase, Review
from proscons.labelling.strategies import SCOPES, STRATEGIES
from proscons.text.labels import CON, MIXED, NEUTRAL, PRO, VERDICTS

# For each strategy, by name, the label of each sentence of each review.
Labels = dict[str, list[list[str]]]

STRATEGY_NAMES = {f"{match} {scope}": (match, scope) for scope in SCOPES for match in STRATEGIES}
_HELD_OUT_SHARE = 0.2


def labels_by_strategy(reviews: Sequence[Review], phrases: Sequence[Keyphrase] | None = None) -> Labels:
    return {
        name: [[found.label for found in own] for own in match_reviews(reviews, match, scope, phrases)]
        for name, (match, scope) in STRATEGY_NAMES.items()
    }


def coverage(labels: Sequence[Sequence[str]]) -> dict[str, float]:
    """Of the reviews with a text: the share with a match, and their mean share of matched sentences.

    Then the shares of the matched sentences that match pros, cons and both.
    """
    shares = [fmean(label != NEUTRAL for label in own) for own in labels if own] or [0.0]
    counts = Counter(label for own in labels for label in own if label != NEUTRAL)
    sides = {"pro": PRO, "con": CON, "both": MIXED}
    return {
        "documents": fmean(share > 0 for share in shares),
        "sentences": fmean(shares),
        **{name: counts[label] / max(counts.total(), 1) for name, label in sides.items()},
    }


def matcher_baseline(
    reviews: Sequence[Review], phrases: Sequence[Keyphrase] | None = None, match: str = "ordered"
) -> dict[str, Any] | None:
    """Other reviews' global phrases, scored against the labels that each review's own phrases give.

    Without `phrases`, a fifth of the reviews is scored with the phrases of the rest. None if nothing can be scored.
    """
    if phrases is None:
        shuffled = random.Random(0).sample(list(reviews), len(reviews))
        cut = round(_HELD_OUT_SHARE * len(shuffled))
        reviews, phrases = shuffled[:cut], all_keyphrases(shuffled[cut:])
    reviews = [review for review in reviews if review.keyphrases]
    local, others = (_flat(match_reviews(reviews, match, scope, phrases)) for scope in SCOPES)
    pairs = [(own.label, found) for own, found in zip(local, others, strict=True) if own.label != MIXED]
    gold = np.array([VERDICTS.index(label) for label, _ in pairs])
    if not pairs:
        return None
    scored = Scored(VERDICTS, gold, match_probabilities([found for _, found in pairs]))
    return scored.summary() | {"majority_accuracy": float(np.bincount(gold).max() / len(gold))}


def _flat(matches: list[list[Match]]) -> list[Match]:
    return [match for own in matches for match in own]
