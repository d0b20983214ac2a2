from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import proscons
from proscons.api.summarizing import SummaryRequest, summarize_reviews
from proscons.themes.chance import log_chances
from proscons.themes.periods import calendar_of
from proscons.themes.trends import Tally, changes_over_time, differences_from_others

PART_OF_WHOLE = st.integers(1, 300).flatmap(lambda size: st.tuples(st.integers(0, size), st.just(size)))


@given(PART_OF_WHOLE, PART_OF_WHOLE)
def test_the_chance_is_twice_the_nearer_tail_of_fishers_test(own, other):
    fisher_exact = pytest.importorskip("scipy.stats").fisher_exact
    table = [[count, size - count] for count, size in (own, other)]
    expected = min(2 * min(fisher_exact(table, side).pvalue for side in ("less", "greater")), 1)
    found = np.exp(log_chances(*(np.array([number]) for number in (*own, *other)), 0.05))[0]
    assert found == pytest.approx(expected, rel=1e-6) or (found == 1 and expected >= 0.05)


def steady(seed, sizes):
    random = np.random.default_rng(seed)
    return Tally(random.binomial(sizes, random.uniform(0.002, 0.2, (60, 1))), np.array(sizes))


def test_steady_shares_raise_few_alarms_however_the_volume_swings():
    sizes = [30, 500, 5000, 0, 80, 500, 2000, 40] * 3
    assert sum(bool(changes_over_time(steady(seed, sizes))) for seed in range(200)) <= 10


@pytest.mark.parametrize(
    ("sizes", "month"),
    [([500] * 12, 0), ([500] * 12, 6), ([500] * 12, 11), ([500] * 2, 0), ([500] * 2, 1), ([8, 500, 500, 500], 1)],
)
def test_a_problem_in_70_of_one_months_500_reviews_comes_first(sizes, month):
    tally = steady(0, sizes)
    tally.counts[7] = 0
    tally.counts[7, month] = 70
    first = changes_over_time(tally)[0]
    assert (first.theme, first.place, first.is_higher, first.count, first.size) == (7, month, True, 70, 500)


def test_a_problem_that_is_mended_falls_when_it_is_mended():
    [change] = changes_over_time(Tally(np.array([[60] * 8 + [2] * 2]), np.full(10, 300)))
    assert (change.place, change.is_higher) == (8, False)


def test_only_a_true_difference_sets_a_group_apart():
    tally = steady(0, [300, 2000, 50])
    tally.counts[5] = [90, 100, 2]
    whole = tally.spans(np.array([0]), np.array([3]))
    [found] = differences_from_others(tally.columns(np.array([0])), whole, 3)
    assert (found.theme, found.count, found.other_count, found.other_size) == (5, 90, 102, 2050)


@pytest.mark.parametrize(
    ("days", "reviews", "period", "first"),
    [
        (10, 100, "day", "2024-12-30"),
        (40, 100, "week", "2025-W01"),
        (400, 100, "month", "2024-12"),
        (1500, 100, "quarter", "2024-Q4"),
        (1500, 3000, "month", "2024-12"),
        (5000, 100, "year", "2024"),
    ],
)
def test_the_period_fits_the_span_and_the_volume(days, reviews, period, first):
    dates = [date(2024, 12, 30) + timedelta(days * at // reviews) for at in range(reviews)]
    calendar = calendar_of([None, *dates], None)
    assert (calendar.period, calendar.names[0], calendar.places[0]) == (period, first, -1)


def test_the_recipe_app_leads_with_its_update(shared_data):
    [summary] = summarize_reviews([shared_data / "en/customers/recipe_app.jsonl.xz"], proscons.load(), SummaryRequest())
    leading = summary.changes[:5]
    assert {(change.period, change.side, change.direction) for change in leading} == {("2015-12", "con", "rose")}
    quotes = " ".join(quote for change in summary.changes[:10] for quote in change.quotes).lower()
    assert "update" in quotes and "lost" in quotes
