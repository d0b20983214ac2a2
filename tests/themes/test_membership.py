"""The features that weigh a finding's first chance, against dense arithmetic."""

import numpy as np
import pytest

from proscons.models.points import bundled_points
from proscons.themes.batch import Batch, Block
from proscons.themes.membership import Membership
from proscons.themes.pairs import Pairs
from proscons.themes.wording import Wording

TEXTS = ["shuffle is forced", "they force shuffling on you", "cannot turn off shuffle", "the parcel was late", "…"]


def batch_of(texts, is_sample=False):
    numbers = np.arange(len(texts))
    return Batch(bundled_points(), Block(numbers, texts, numbers, numbers, np.ones(len(texts))), is_sample=is_sample)


def sure_of(findings, themes):
    return Pairs(np.array(findings), np.array(themes), np.ones(len(findings), np.float32))


def test_a_text_is_wholly_like_itself_and_not_at_all_like_one_with_other_words():
    batch, each = batch_of(TEXTS), range(len(TEXTS))
    vectors = Wording(batch).of(batch)
    sums = vectors.sums(sure_of(each, each), len(TEXTS))
    products = vectors.products(sure_of([0, 0, 0], [0, 1, 3]), sums)
    assert products == pytest.approx([1, sums[0] @ sums[1], 0])
    assert 0 < products[1] < 1


def test_a_doubtful_finding_gains_by_sharing_words_with_its_theme():
    sample = batch_of(TEXTS, is_sample=True)
    membership = Membership(Wording(sample), sample, sure_of([0, 1, 2, 3], [0, 0, 0, 1]), themes=2)
    doubtful = sure_of([0, 1], [0, 0])._replace(strengths=np.float32([0.1, 0.1]))
    later = batch_of(["always on shuffle", "always so noisy"])
    sharing, other = membership.weighed(later, doubtful, bundled_points().weighing.known).strengths
    assert sharing > 2 * other


def test_a_finding_of_the_sample_does_not_vouch_for_itself():
    weights, first = bundled_points().weighing.known, sure_of([3], [0])
    sample, later = batch_of(TEXTS, is_sample=True), batch_of(TEXTS)
    membership = Membership(Wording(sample), sample, first, themes=1)
    assert membership.weighed(sample, first, weights).strengths < membership.weighed(later, first, weights).strengths
