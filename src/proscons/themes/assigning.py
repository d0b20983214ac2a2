"""Giving one side's themes to findings, once the themes are found. It can be sent to another process."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.themes.anchors import SAME_SUBJECT, Anchors
from proscons.themes.batch import Batch, Block
from proscons.themes.matching import PhraseMatcher
from proscons.themes.membership import Membership
from proscons.themes.own_words import OwnTheme
from proscons.themes.pairs import Pairs
from proscons.themes.parts import BrokenPart

# A finding has a theme from this chance on. It is under a half, since a count suffers as much from a miss as a stray.
LEAST_CHANCE = 0.3
# One that makes two points shares its first chance between them.
_SECOND_POINT = 0.1


class Assigned(NamedTuple):
    """Findings are given by their numbers in the run."""

    pairs: Pairs
    # Those that make no specific point.
    general: Integers


@dataclass(frozen=True)
class Assigner:
    encoder: PointEncoder
    anchors: Anchors
    # The theme that each known point counts for, and the mean of each theme's points' vectors.
    point_themes: Integers
    theme_vectors: Floats
    known: Membership
    # Those in the reviewers' own words, with their numbers.
    own: Sequence[tuple[int, OwnTheme | BrokenPart]]
    # For the themes that a codebook gives by name or example.
    named: tuple[PhraseMatcher, Membership] | None
    # The themes below this number are the codebook's.
    codes: int

    def __call__(self, block: Block) -> Assigned:
        batch = Batch(self.encoder, block)
        return self.assign(batch, self.anchors.chances(batch.vectors))

    def assign(self, batch: Batch, chances: Floats) -> Assigned:
        """`chances` has those of the batch's findings for the known points."""
        pairs = self._known_pairs(batch, chances)
        for number, theme in self.own:
            members, nearness = theme.members(batch, chances)
            # The known points only stood in for this one.
            pairs = Pairs.joined([pairs.without(members), Pairs(members, np.full(len(members), number), nearness)])
        if self.named is not None:
            pairs = self._with_named(pairs, batch, chances, *self.named)
        general = np.setdiff1d(np.flatnonzero(chances.sum(axis=1) < 0.5), pairs.findings)
        return Assigned(pairs._replace(findings=batch.numbers[pairs.findings]), batch.numbers[general])

    def _known_pairs(self, batch: Batch, chances: Floats) -> Pairs:
        first = Pairs.of(chances, self.point_themes)
        pairs = self.known.weighed(batch, first, self.encoder.weighing.known)
        is_likeliest, vectors = pairs.strengths == pairs.strongest(), self.theme_vectors
        likeliest = np.zeros(len(chances), np.int64)
        likeliest[pairs.findings[is_likeliest]] = pairs.themes[is_likeliest]
        is_apart = (vectors[pairs.themes] * vectors[likeliest[pairs.findings]]).sum(axis=1) < SAME_SUBJECT
        is_second_point = is_apart & (first.strengths >= _SECOND_POINT)
        # Any other theme would only say again what a likelier one says.
        distinct = pairs.themes[is_likeliest | is_second_point]
        return pairs.rows((pairs.strengths >= LEAST_CHANCE) & np.isin(pairs.themes, distinct))

    def _with_named(
        self, others: Pairs, batch: Batch, chances: Floats, matcher: PhraseMatcher, membership: Membership
    ) -> Pairs:
        weighing = self.encoder.weighing
        named = membership.weighed(batch, matcher.first_chances(batch, chances, weighing.phrases), weighing.named)
        named = named.rows(named.strengths >= LEAST_CHANCE)
        # A finding that fits one of the user's themes makes no new one. It leaves their others only for a likely fit.
        coded, new = others.rows(others.themes < self.codes), others.rows(others.themes >= self.codes)
        return Pairs.joined([coded.without(named.findings[named.strengths > 0.5]), new.without(named.findings), named])
