import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons.errors import InputError
from proscons.evaluation.folds import assign_folds
from proscons.evaluation.significance import holm, interval, paired_t_test, resampled_sums


def test_folds_are_stratified():
    labels = ["pro"] * 70 + ["con"] * 20 + ["neutral"] * 10
    folds = assign_folds(range(100), 10, 1, labels)
    for fold in range(10):
        assert sorted(np.array(labels)[folds == fold]) == ["con"] * 2 + ["neutral"] + ["pro"] * 7
    assert (folds == assign_folds(range(100), 10, 1, labels)).all()
    assert (folds != assign_folds(range(100), 10, 2, labels)).any()


@given(st.lists(st.tuples(st.integers(0, 12), st.sampled_from("abc")), min_size=1), st.integers(2, 5))
def test_groups_stay_whole_and_no_fold_is_empty(rows, count):
    groups, labels = zip(*rows, strict=True)
    if len(set(groups)) < count:
        with pytest.raises(InputError):
            assign_folds(groups, count, 0, labels)
        return
    folds = assign_folds(groups, count, 0, labels)
    assert set(folds) == set(range(count))
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))


def test_the_paired_test_agrees_with_scipy():
    stats = pytest.importorskip("scipy.stats")
    first, second = np.random.default_rng(0).random((2, 10))
    assert paired_t_test(first, second) == pytest.approx(stats.ttest_rel(first, second).pvalue)
    corrected = stats.ttest_rel(first, second).statistic * np.sqrt(0.1 / (0.1 + 1 / 9))
    assert paired_t_test(first, second, 1 / 9) == pytest.approx(2 * stats.t.sf(abs(corrected), 9))
    assert paired_t_test(first, first) == 1


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.9])
    assert holm([]) == []


def test_the_bootstrap_interval_is_near_the_normal_one():
    assert interval(resampled_sums(np.array([[1.0]] * 800 + [[0.0]] * 200), 0) / 1000) == pytest.approx(
        (0.775, 0.825), abs=0.004
    )
