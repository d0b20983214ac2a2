"""Fit the weights that decide whether a finding belongs to a theme, on coded batches that the encoder has not seen."""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

import proscons
from examples import LEAST_USES
from proscons.models.points import Weighing
from proscons.themes.anchors import Anchors, joined_points
from proscons.themes.batch import Batch
from proscons.themes.blocks import Blocks
from proscons.themes.evidence import Evidence
from proscons.themes.matching import PhraseMatcher, phrases_of
from proscons.themes.membership import Membership
from proscons.themes.pairs import Pairs
from proscons.themes.wording import Wording

# A theme that fewer findings have is seldom listed, and too small to pair with an issue.
LEAST_FINDINGS = 4
# Users' codebooks come in these sizes, with so many examples to a theme. None stands for all the product's issues.
CODEBOOKS = ((None, 0), (None, 3), (8, 0), (3, 0), (3, 2))


class CodedSide:
    """One side's findings in one product, beside the issues that the labeller gave their words."""

    def __init__(self, encoder, side, block, reviews, evidence):
        self.encoder, self.sample = encoder, Batch(encoder, block, is_sample=True)
        self.rows, self.wording = encoder.rows_of(side), Wording(self.sample)
        self.anchors = Anchors.of(encoder, self.rows).adapted(self.sample.vectors)
        self.chances = self.anchors.chances(self.sample.vectors)
        names = [
            names_within(reviews[evidence.reviews[number]], side, evidence.starts[number], evidence.ends[number])
            for number in block.numbers
        ]
        uses = Counter(name for own in names for name in sorted(own))
        self.issues = [name for name, count in uses.items() if count >= LEAST_USES]
        self.belongs = np.array([[issue in own for issue in self.issues] for own in names], bool)

    def known_examples(self):
        """Each theme of known points stands for the issue that it overlaps most."""
        topics, themes = [self.encoder.points[row].topics["en"] for row in self.rows], np.zeros_like(self.rows)
        for number, group in enumerate(joined_points(self.anchors, self.sample.vectors, self.chances, topics)):
            themes[group] = number
        first = Pairs.of(self.chances, themes)
        members = np.zeros((len(self.belongs), len(themes)))
        members[first.findings, first.themes] = first.strengths >= 0.2
        sizes = members.sum(axis=0)
        issues = (members.T @ self.belongs / (sizes[:, None] + self.belongs.sum(axis=0))).argmax(axis=1)
        features = Membership(self.wording, self.sample, first, len(themes)).features(self.sample, first)
        is_kept = sizes[first.themes] >= LEAST_FINDINGS
        return features[is_kept], self.belongs[first.findings, issues[first.themes]][is_kept]

    def codebook(self, size, examples, draw):
        chosen = draw.sample(range(len(self.issues)), min(size or len(self.issues), len(self.issues)))
        given = {issue: draw.sample(np.flatnonzero(self.belongs[:, issue]).tolist(), examples) for issue in chosen}
        texts = self.sample.texts
        phrases = {issue: phrases_of(self.issues[issue], [texts[at] for at in own]) for issue, own in given.items()}
        matcher = PhraseMatcher(self.encoder, self.anchors, self.wording, self.sample, phrases)
        return Codebook(self, matcher, [finding for own in given.values() for finding in own])


class Codebook(NamedTuple):
    side: CodedSide
    matcher: PhraseMatcher
    # The findings that it gives as examples, which would be too easy to learn from.
    given: list[int]

    def phrase_examples(self):
        return self._labelled(*self.matcher.features(self.side.sample, self.side.chances))

    def named_examples(self, weights):
        side = self.side
        first = self.matcher.first_chances(side.sample, side.chances, weights)
        membership = Membership(side.wording, side.sample, first, len(side.issues))
        return self._labelled(first, membership.features(side.sample, first))

    def _labelled(self, pairs, features):
        is_kept = ~np.isin(pairs.findings, self.given)
        return features[is_kept], self.side.belongs[pairs.findings, pairs.themes][is_kept]


def names_within(review, side, start, end):
    """The names of the labeller's pieces that lie mostly within a finding, or that it lies mostly within."""
    return {
        name
        for piece in review.pieces
        if piece.side == side
        and 2 * (min(end, piece.end) - max(start, piece.start)) > min(end - start, piece.end - piece.start)
        for name in piece.names
    }


def coded_sides(encoder, reviews):
    evidence = Evidence()
    for number, analysis in enumerate(proscons.extract_many(review.text for review in reviews)):
        evidence.add(number, analysis)
    sides = (CodedSide(encoder, side, block, reviews, evidence) for side, block in Blocks(evidence).samples().items())
    return [side for side in sides if side.issues]


def regression(examples):
    features, belongs = map(np.concatenate, zip(*examples, strict=True))
    fitted = LogisticRegression(C=100, solver="newton-cholesky").fit(features.astype(np.float64), belongs)
    return np.append(fitted.coef_, fitted.intercept_).astype(np.float32)


def fitted_weighing(encoder, products):
    """`products` has each one's labelled reviews."""
    sides, draw = [side for reviews in products for side in coded_sides(encoder, reviews)], random.Random(0)
    codebooks = [side.codebook(size, examples, draw) for side in sides for size, examples in CODEBOOKS]
    phrases = regression(codebook.phrase_examples() for codebook in codebooks)
    named = regression(codebook.named_examples(phrases) for codebook in codebooks)
    return Weighing(regression(side.known_examples() for side in sides), phrases, named)
