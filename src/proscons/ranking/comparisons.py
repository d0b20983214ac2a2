"""Views over a study's per-query scores: significance, and how far the models agree."""

from collections.abc import Container, Iterator, Mapping
from itertools import combinations

import numpy as np
from scipy.special import stdtrit

from proscons.evaluation.results import Result
from proscons.evaluation.significance import holm, paired_t_test
from proscons.models.classifier import Floats
from proscons.ranking.index import Doubles
from proscons.ranking.sentiment import IS_CON, IS_PRO, P_CON, P_PRO
from proscons.ranking.study import BM25, DIRICHLET

# For each system and measure, a value for each query.
QueryScores = Mapping[str, Mapping[str, Doubles]]


class Comparison(Result, frozen=True):
    measure: str
    baseline: str
    system: str
    difference: float
    better: int
    worse: int
    p: float
    holm_p: float


def comparisons(scores: QueryScores) -> list[Comparison]:
    """Each system against each baseline. Holm's family is the systems that meet one baseline on one measure.

    The test against the control is one more try at showing that sentiment helps, so it is corrected with those.
    """
    learned = [name for name in scores if name not in (BM25, DIRICHLET)]
    families = {
        BM25: [DIRICHLET, *learned],
        DIRICHLET: learned,
        "1-7": [name for name in learned if name != "1-7"],
        "1-9": [name for name in learned if name not in ("1-7", "1-9", "1-7+coverage")],
        "1-7+coverage": [name for name in learned if name == "1-7+query"],
    }
    found: list[Comparison] = []
    for baseline, systems in families.items():
        if systems and baseline in scores:
            for measure in scores[baseline]:
                kin = [test.p for test in found if (test.baseline, test.measure) == ("1-7", measure)]
                found += _family(scores, measure, baseline, systems, kin if baseline == "1-7+coverage" else [])
    return found


def _family(
    scores: QueryScores, measure: str, baseline: str, systems: list[str], other_p_values: list[float]
) -> Iterator[Comparison]:
    theirs = scores[baseline][measure]
    p_values = [paired_t_test(scores[system][measure], theirs) for system in systems]
    corrected = holm([*p_values, *other_p_values])[: len(systems)]
    for system, p, holm_p in zip(systems, p_values, corrected, strict=True):
        gains = scores[system][measure] - theirs
        better, worse = int((gains > 0).sum()), int((gains < 0).sum())
        yield Comparison(measure, baseline, system, float(gains.mean()), better, worse, p, holm_p)


def nearest_baseline(system: str, systems: Container[str]) -> str:
    """The simpler system that this one adds to. The query-aware set meets its control, which has no sentiment."""
    if system == "1-7+query" and "1-7+coverage" in systems:
        return "1-7+coverage"
    return "1-7" if "1-7" in systems and system not in (BM25, DIRICHLET, "1-7") else BM25


def margin(differences: Doubles) -> float:
    """Half the width of the 95% interval that goes with the paired t-test."""
    return float(stdtrit(len(differences) - 1, 0.975) * differences.std(ddof=1) / np.sqrt(len(differences)))


class Agreement(Result, frozen=True):
    first: str
    second: str
    # Of the sentences that both call pro or con, the share with the same label.
    same_sign: float
    # Pearson's, of P(pro) - P(con) over all sentences.
    correlation: float


def agreements(verdicts: Mapping[str, Floats]) -> list[Agreement]:
    found = []
    for (first, ours), (second, theirs) in combinations(verdicts.items(), 2):
        signs = (ours[:, IS_PRO] - ours[:, IS_CON]) * (theirs[:, IS_PRO] - theirs[:, IS_CON])
        leads = np.array([own[:, P_PRO] - own[:, P_CON] for own in (ours, theirs)], float)
        correlation = float(np.corrcoef(leads)[0, 1]) if np.ptp(leads, axis=1).all() else 0.0
        found.append(Agreement(first, second, int((signs > 0).sum()) / max(int((signs != 0).sum()), 1), correlation))
    return found
