"""The sort-based RankSVM beside LinearSVC on explicit pairs: python benchmarks/ranksvm_speed.py DATA

Features 1-7 of BM25's top 1,000 for Vaswani's 93 queries.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.svm import LinearSVC

from proscons.api.indexing import index as make_index
from proscons.formats.corpora.topics import read_qrels, read_queries
from proscons.ranking.features import FeatureSources
from proscons.ranking.index import Index
from proscons.ranking.rankers import C
from proscons.ranking.ranksvm import fit_ranksvm
from proscons.ranking.sets import BASIC
from proscons.ranking.study import Study, StudySettings


def vaswani(folder):
    with tempfile.TemporaryDirectory() as name:
        make_index([folder / "doc-text.trec.gz"], Path(name), language="en")
        queries, qrels = read_queries(folder / "query-text.trec"), read_qrels(folder / "qrels")
        study = Study(Index(Path(name)), queries, qrels, {}, FeatureSources(), StudySettings())
    matrix = study.features.matrix(BASIC)
    return (matrix - matrix.mean(axis=0)) / matrix.std(axis=0), study.grades, study.query_of


def explicit_pairs(matrix, grades, queries):
    for query in np.unique(queries):
        rows, own = matrix[queries == query], grades[queries == query]
        better, worse = np.nonzero(own[:, None] > own)
        yield rows[better] - rows[worse]


if __name__ == "__main__":
    matrix, grades, queries = vaswani(Path(sys.argv[1]) / "ir/vaswani")
    pairs, cost = np.vstack([*explicit_pairs(matrix, grades, queries)]), C / len(np.unique(queries))
    # It needs two classes, so every other pair is turned round.
    signs = np.resize([1, -1], len(pairs))
    turned = pairs * signs[:, None]
    oracle = LinearSVC(C=cost, loss="hinge", fit_intercept=False, random_state=1)
    solvers = {
        "proscons": lambda: fit_ranksvm(matrix, grades, queries, C),
        "LinearSVC, default settings": lambda: oracle.fit(turned, signs).coef_[0],
    }
    print(f"| Solver, {len(pairs):,} pairs | CPU, s | Objective | Weights |\n|---|--:|--:|---|")
    for name, solve in solvers.items():
        started = time.process_time()
        weights = solve()
        seconds = time.process_time() - started
        objective = weights @ weights / 2 + cost * np.maximum(1 - pairs @ weights, 0).sum()
        print(f"| {name} | {seconds:.2f} | {objective:,.2f} | {' '.join(f'{w:.3f}' for w in weights)} |", flush=True)
