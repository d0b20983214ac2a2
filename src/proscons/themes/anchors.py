"""How likely a finding is to make each point of one side, in the light of what the other findings are about."""

from dataclasses import dataclass, replace

import numpy as np

from proscons.arrays import unit_rows
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder

_ROUNDS = 3
# How far the points' odds move towards their shares in these reviews. At 1, the commonest would swallow its neighbours.
_ADAPTATION = 0.5
# The training data's shares count as so many findings, and so many for each finding.
_PRIOR_FINDINGS, _PRIOR_SHARE = 100, 0.1
# This much of a point's findings is no news. Or else a finding would vouch for itself, and most for a rare point.
_OWN_MASS = 0.7
# Points are joined when their findings are this alike. Those of different topics must be more so.
_LEAST_LIKENESS, _OTHER_TOPIC = 0.8, 0.1
_LEAST_MASS = 0.1
# A point's own vector counts as so much of a finding, or two points would be one if they shared their only finding.
_OWN_VECTOR = 0.3
# Points whose vectors are this near may be two ways to say one thing.
SAME_SUBJECT = 0.35
_SHADOWED = 0.4
# So many findings tell well enough what all of them are about.
_ENOUGH = 4000


@dataclass(frozen=True)
class Anchors:
    """A vector and a bias for each point, and last for a general verdict."""

    # Scaled, so that a product with a finding's vector is a logit.
    vectors: Floats
    biases: Floats
    # What the points' odds have gained by `adapted`. The odds of a general verdict do not depend on them.
    shifts: Floats
    shares: Floats

    @classmethod
    def of(cls, encoder: PointEncoder, rows: Integers) -> "Anchors":
        counts = encoder.counts[rows] + 1
        rows = np.append(rows, -1)
        vectors = encoder.anchors[rows] * np.float32(encoder.scale)
        return cls(vectors, encoder.biases[rows], np.zeros_like(counts), counts / counts.sum())

    def chances(self, findings: Floats) -> Floats:
        """A row for each finding, a column for each point. What a row lacks of 1 is a general verdict's chance."""
        # In place, since this is the largest array of a run. Cosines are bounded, so nothing overflows.
        odds: Floats = findings @ self.vectors[:-1].T
        odds += self.biases[:-1] + self.shifts
        np.exp(odds, out=odds)
        general = np.exp(findings @ self.vectors[-1] + self.biases[-1])
        unshifted, shifted = (odds @ np.stack([np.exp(-self.shifts), np.ones_like(self.shifts)], axis=1)).T
        odds *= (unshifted / (unshifted + general) / shifted)[:, None]
        return odds

    def adapted(self, findings: Floats) -> "Anchors":
        """With the odds that suit these findings, by expectation-maximisation (Saerens et al. 2002).

        "It dies so quickly" is then about a battery among reviews of a phone, but not among those of a florist.
        """
        chances = self.chances(findings[:: _stride(findings)])
        specific = chances.sum(axis=1)
        weights = np.ones_like(self.shares)
        for _ in range(_ROUNDS):
            masses = weights * ((specific / np.maximum(chances @ weights, 1e-30)) @ chances)
            masses = (masses - _OWN_MASS).clip(min=0)
            masses += self.shares * (_PRIOR_FINDINGS + _PRIOR_SHARE * specific.sum())
            weights = (masses / masses.sum() / self.shares) ** _ADAPTATION
        return replace(self, shifts=np.log(weights))


def joined_points(anchors: Anchors, findings: Floats, chances: Floats, topics: list[str]) -> list[list[int]]:
    """All the points, in groups that these findings do not tell apart. Each group has its commonest point first."""
    findings, chances = findings[:: _stride(findings)], chances[:: _stride(findings)]
    masses = chances.sum(axis=0)
    used = np.flatnonzero(masses > _LEAST_MASS)
    used = used[np.argsort(-masses[used], kind="stable")]
    sums = np.square(chances.take(used, axis=1)).T @ centred(findings, findings.mean(axis=0))
    centres = unit_rows(sums + _OWN_VECTOR * unit_rows(anchors.vectors[used]))
    own_topics = np.array(topics)[used]
    likeness = centres @ centres.T - _OTHER_TOPIC * (own_topics[:, None] != own_topics)
    groups = [used[group].tolist() for group in _average_linkage(likeness, _LEAST_LIKENESS)]
    groups = _without_shadows(groups, chances, anchors)
    return groups + [[point] for point in np.flatnonzero(masses <= _LEAST_MASS).tolist()]


def _without_shadows(groups: list[list[int]], chances: Floats, anchors: Anchors) -> list[list[int]]:
    """A group joins a larger one of like meaning if that is likelier for most of its findings.

    Or else "comfortable seats" would be listed for headphones, with the findings of "comfortable to wear".
    """
    if not groups:
        return groups
    totals = np.stack([chances[:, group].sum(axis=1) for group in groups])
    lost_to = np.zeros((len(groups), len(groups)), np.float32)
    np.add.at(lost_to, totals.argmax(axis=0), totals.T)
    masses, vectors = totals.sum(axis=1), unit_rows(anchors.vectors[[group[0] for group in groups]])
    lost_to *= vectors @ vectors.T >= SAME_SUBJECT
    joined = dict(enumerate(groups))
    for small in np.argsort(masses, kind="stable").tolist():
        large = int(lost_to[:, small].argmax())
        if masses[large] > masses[small] and lost_to[large, small] >= _SHADOWED * masses[small]:
            joined[large] = joined[large] + joined.pop(small)
    return list(joined.values())


def centred(vectors: Floats, mean: Floats) -> Floats:
    """What all of a product's findings share says nothing of their points, so half of their mean is taken away."""
    return unit_rows(vectors - mean / np.float32(2))


def _stride(findings: Floats) -> int:
    return max(1, len(findings) // _ENOUGH)


def _average_linkage(likeness: Floats, least: float) -> list[list[int]]:
    """Join the two most alike groups until none are alike enough. Each group's members are in rising order."""
    likeness = likeness.copy()
    np.fill_diagonal(likeness, -np.inf)
    groups = {at: [at] for at in range(len(likeness))}
    while len(groups) > 1:
        first, second = sorted(divmod(int(likeness.argmax()), len(likeness)))
        if likeness[first, second] < least:
            break
        sizes = len(groups[first]), len(groups[second])
        likeness[first] = likeness[:, first] = (sizes[0] * likeness[first] + sizes[1] * likeness[second]) / sum(sizes)
        likeness[second] = likeness[:, second] = -np.inf
        groups[first] = sorted(groups[first] + groups.pop(second))
    return list(groups.values())
