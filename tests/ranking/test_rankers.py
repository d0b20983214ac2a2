import numpy as np
import pytest
from sklearn.svm import LinearSVC

from proscons.errors import InputError
from proscons.ranking.rankers import fit_ranker, read_ranker, write_ranker
from proscons.ranking.ranksvm import fit_ranksvm


def problem(seed, queries, documents, width):
    random = np.random.default_rng(seed)
    matrix = random.normal(size=(queries * documents, width))
    grades = np.clip((matrix[:, 0] + random.normal(size=len(matrix)) + 0.5).round(), 0, 3).astype(int)
    return matrix, grades, np.repeat(np.arange(queries), documents)


@pytest.mark.parametrize("shape", [(1, 4, 2), (3, 8, 7), (6, 30, 7)])
def test_ranksvm_has_the_weights_of_an_svm_on_explicit_pairs(shape):
    matrix, grades, queries = problem(2, *shape)
    # A query with nothing relevant has no pair, but counts in C / queries. Equal rows give ties.
    matrix, grades = np.vstack([matrix, matrix[:2], matrix[:1]]), np.r_[grades, 0, 0, 3 - grades[0]]
    queries = np.r_[queries, 99, 99, 0]
    better, worse = np.nonzero((queries[:, None] == queries) & (grades[:, None] > grades))
    pairs = matrix[better] - matrix[worse]
    # Each pair is given in both directions, at half the cost.
    oracle = LinearSVC(C=35 / (shape[0] + 1) / 2, loss="hinge", fit_intercept=False, tol=1e-8, max_iter=10**6)
    oracle.fit(np.vstack([pairs, -pairs]), np.repeat([1, -1], len(pairs)))
    assert fit_ranksvm(matrix, grades, queries, 35) == pytest.approx(oracle.coef_[0], abs=1e-3)


def test_no_pairs_give_no_weights():
    assert not fit_ranksvm(np.eye(3), np.array([1, 1, 0]), np.array([0, 0, 1]), 35).any()


@pytest.mark.parametrize("kind", ["ranksvm", "lambdamart"])
def test_a_ranker_learns_and_survives_its_file(kind, tmp_path):
    matrix, grades, queries = problem(1, 6, 40, 3)
    matrix = matrix * [1000, 1, 0] + 0.1
    ranker = fit_ranker(kind, [1, 2, 3], matrix, 2**grades - 1, queries)
    write_ranker(path := tmp_path / "ranker.json", ranker)
    assert read_ranker(path) == ranker
    assert np.corrcoef(ranker.scores(matrix), grades)[0, 1] > 0.5
    written = path.read_text()
    for old, new, message in [('"format": 1', '"format": 2', "format 2"), ('"depth": 0', '"depth": 1', "damaged")]:
        path.write_text(written.replace(old, new))
        with pytest.raises(InputError, match=message):
            read_ranker(path)
