import numpy as np
import pytest

from proscons.themes.stars import star_costs

COSTS, SHARES = np.array([2.0, 0.3, -0.6, 0.0]), np.array([0.05, 0.4, 0.3, 0.1])


def planted(seed, reviews):
    """The last theme costs nothing, but comes with the first."""
    random = np.random.default_rng(seed)
    has = random.random((reviews, 4)) < SHARES
    has[:, 3] |= has[:, 0] & (random.random(reviews) < 0.8)
    noise = random.normal(0, np.where(has[:, 0], 1.2, 0.5))
    return has, 4 - has @ COSTS + noise


def test_costs_are_those_of_least_squares_with_one_more_review_that_loses_nothing():
    has, ratings = planted(0, 500)
    design = np.vstack([np.column_stack([has, np.ones(500)]), np.eye(4, 5)])
    expected = np.linalg.lstsq(design, np.append(ratings, np.zeros(4)))[0]
    reviews, themes = np.nonzero(has)
    found = star_costs(ratings, reviews[::-1], 2 * themes[::-1], 8)
    assert found.costs[::2] == pytest.approx(-expected[:4]) and not found.costs[1::2].any()


def test_planted_costs_are_found_with_the_other_themes_held_equal():
    has, ratings = planted(1, 20_000)
    found = star_costs(ratings, *np.nonzero(has), 4)
    assert found.costs == pytest.approx(COSTS, abs=0.1)
    assert ratings[has[:, 3]].mean() < ratings.mean() - 0.3
    assert found.gains[0] == pytest.approx((ratings + 2 * has[:, 0]).mean() - ratings.mean(), abs=0.01)


def test_the_intervals_hold_the_truth_nineteen_times_in_twenty():
    runs = [planted(seed, 1500) for seed in range(200)]
    found = [star_costs(ratings, *np.nonzero(has), 4) for has, ratings in runs]
    held = np.mean([abs(own.costs - COSTS) <= own.margins for own in found], axis=0)
    assert held.min() > 0.9 and held.mean() < 0.985


def test_a_theme_that_every_review_has_cannot_be_given_a_cost(model):
    [theme] = model.summarize(["The battery dies too soon."] * 3, ratings=[1, 2, 3]).cons[:1]
    assert (theme.mean_rating, theme.star_cost, theme.star_cost_interval) == (2, None, None)


def test_reviews_with_no_theme_have_no_costs():
    none = np.empty(0, np.int64)
    assert star_costs(np.array([4.0]), none, none, 2).costs.tolist() == [0, 0]
