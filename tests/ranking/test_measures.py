from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from proscons.formats.corpora.topics import read_qrels
from proscons.ranking.comparisons import comparisons
from proscons.ranking.measures import MAP, NDCG, Measures, ranked


def test_the_measures_equal_trec_evals_expected_output(shared_data):
    folder, run = shared_data / "ir/trec_eval", {}
    for query, _, name, _, score, *_ in map(str.split, (folder / "results.test").read_text().splitlines()):
        run.setdefault(query, {})[name] = float(score)
    lines = map(str.split, (folder / "out.test.aq").read_text().splitlines())
    expected = {(measure, query): value for measure, query, value in lines}
    qrels = read_qrels(folder / "qrels.test")
    found = Measures(qrels)(run)
    for ours, theirs in ((MAP, "map"), (NDCG, "ndcg_cut_20")):
        values = [*found[ours], found[ours].mean()]
        assert [f"{value:.4f}" for value in values] == [expected[theirs, query] for query in (*qrels, "all")]


@pytest.mark.parametrize(("gain", "top"), [("linear", 3), ("exponential", 7)])
def test_gains_spam_and_a_query_without_results(gain, top):
    found = Measures({"1": {"a": 1, "spam": -2, "b": 3}, "2": {"a": 1}}, gain)({"1": {"a": 3.0, "spam": 2.0, "b": 1.0}})
    assert found[MAP] == pytest.approx([(1 + 2 / 3) / 2, 0])
    assert found[NDCG] == pytest.approx([(1 + top / 2) / (top + 1 / log2(3)), 0])


@given(st.lists(st.sampled_from([0.0, -0.0, 1.0, 1 + 1e-12, -2.5]) | st.floats(-1e6, 1e6), max_size=20))
def test_written_scores_fall_strictly_and_ties_keep_their_order(scores):
    found = ranked(range(len(scores)), np.array(scores))
    assert list(found) == sorted(range(len(scores)), key=lambda at: -scores[at])
    assert (np.diff(np.array([f"{score:.9g}" for score in found.values()], float).astype(np.float32)) < 0).all()
    assert list(found.values()) == pytest.approx(sorted(scores, reverse=True), rel=1e-5)


def test_holm_corrects_over_the_systems_that_meet_one_baseline():
    values = {"bm25": [0.1, 0.2, 0.3], "dirichlet": [0.1, 0.2, 0.3], "1-7": [0.2, 0.4, 0.6]}
    found = {(c.baseline, c.system): c for c in comparisons({n: {MAP: np.array(v)} for n, v in values.items()})}
    # t = √12 with two degrees of freedom.
    p = 1 - (12 / 14) ** 0.5
    assert astuple(found["bm25", "1-7"])[3:] == pytest.approx((0.2, 3, 0, p, 2 * p))
    assert found["dirichlet", "1-7"].holm_p == pytest.approx(p)


def test_a_high_grade_keeps_its_exponential_gain():
    found = Measures({"1": {"a": 29, "b": 30}}, "exponential")({"1": {"a": 2.0, "b": 1.0}})
    assert found[NDCG] == pytest.approx([(1 + 2 / log2(3)) / (2 + 1 / log2(3))])


NAMES = st.integers(0, 40).map(str)


@given(
    st.dictionaries(NAMES, st.integers(0, 4), min_size=1),
    st.dictionaries(NAMES, st.integers(0, 9).map(float), min_size=1),
)
def test_the_measures_equal_trec_evals_on_any_run(judged, scores):
    ir_measures = pytest.importorskip("ir_measures")
    names = {MAP: ir_measures.AP, NDCG: ir_measures.nDCG @ 20}
    expected = ir_measures.pytrec_eval.calc_aggregate(names.values(), {"1": judged}, {"1": scores})
    found = Measures({"1": judged})({"1": scores})
    assert [found[name][0] for name in names] == pytest.approx([expected[measure] for measure in names.values()])
