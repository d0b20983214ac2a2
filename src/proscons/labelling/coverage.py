"""How much each strategy labels (Alvarez 2019, tables 3.3 and 3.4), and how well the matcher classifies (§4.1)."""

import random
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from msgspec.structs import asdict

from proscons.evaluation.results import LabelScores, Result
from proscons.evaluation.scoring import Scored
from proscons.labelling.classifier import match_probabilities
from proscons.labelling.match import Match
from proscons.labelling.matching import all_keyphrases, match_reviews
from proscons.labelling.reviews import Keyphrase, PreparedReview
from proscons.labelling.strategies import MEANING, SCOPES, STRATEGIES
from proscons.text.labels import CON, MIXED, NEUTRAL, PRO, VERDICTS

# For each strategy, by name, the label of each sentence of each review.
Labels = dict[str, list[list[str]]]

THESIS_STRATEGIES = {f"{match} {scope}": (match, scope) for scope in SCOPES for match in STRATEGIES}
STRATEGY_NAMES = THESIS_STRATEGIES | {f"{MEANING} local": (MEANING, "local")}
_HELD_OUT_SHARE = 0.2


class Shares(Result, frozen=True):
    # Of the reviews with a text: the share with a match, and their mean share of matched sentences.
    documents: float
    sentences: float
    # Of the matched sentences: the shares that match pros, cons and both.
    pro: float
    con: float
    both: float


class MatcherScores(LabelScores, frozen=True):
    majority_accuracy: float


class CoverageReport(Result, frozen=True):
    # By the strategy's name.
    coverage: dict[str, Shares]
    baseline: MatcherScores | None


def labels_by_strategy(reviews: Sequence[PreparedReview], phrases: Sequence[Keyphrase] | None = None) -> Labels:
    return {
        name: [[found.label for found in own] for own in match_reviews(reviews, match, scope, phrases)]
        for name, (match, scope) in STRATEGY_NAMES.items()
    }


def coverage(labels: Sequence[Sequence[str]]) -> Shares:
    matched_shares = [fmean(label != NEUTRAL for label in own) for own in labels if own] or [0.0]
    counts = Counter(label for own in labels for label in own if label != NEUTRAL)
    matched = max(counts.total(), 1)
    return Shares(
        documents=fmean(share > 0 for share in matched_shares),
        sentences=fmean(matched_shares),
        pro=counts[PRO] / matched,
        con=counts[CON] / matched,
        both=counts[MIXED] / matched,
    )


def matcher_baseline(
    reviews: Sequence[PreparedReview], phrases: Sequence[Keyphrase] | None = None, match: str = "ordered"
) -> MatcherScores | None:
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
    return MatcherScores(**asdict(scored.summary()), majority_accuracy=float(np.bincount(gold).max() / len(gold)))


def _flat(matches: list[list[Match]]) -> list[Match]:
    return [match for own in matches for match in own]
