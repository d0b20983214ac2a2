"""Asking an index: by BM25 or by a learned ranker."""

from typing import TYPE_CHECKING

import numpy as np

from proscons.ranking.index import Doubles, Index, Matches
from proscons.ranking.opinions import Coverage
from proscons.ranking.results import Hit
from proscons.text.sentences import split_sentences

if TYPE_CHECKING:
    from proscons.ranking.features import FeatureSources
    from proscons.ranking.rankers import Ranker


def query_coverage(index: Index, matches: Matches) -> Coverage:
    shares = list(zip(matches.needles, (matches.weights / matches.weights.sum()).tolist(), strict=True))

    def coverage(text: str) -> float:
        spaced = index.analyser.spaced(text)
        return float(sum([share for needles, share in shares if any(map(spaced.__contains__, needles))]))

    return coverage


def _hits(index: Index, matches: Matches, scores: Doubles, top: int) -> list[Hit]:
    coverage, hits = query_coverage(index, matches), []
    for at in np.argsort(-scores, kind="stable")[:top].tolist():
        text = index.text(matches.addresses[at])
        spans = split_sentences(text) or [(0, len(text))]
        shares = [coverage(text[start:end]) for start, end in spans]
        start, end = spans[shares.index(max(shares))]
        hits.append(Hit(matches.ids[at], float(scores[at]), text[start:end], start, end))
    return hits


def search(index: Index, query: str, top: int) -> list[Hit]:
    """By BM25, each document with the first sentence that holds most of the query."""
    matches = index.retrieve(index.analyser.terms(query), top)
    return _hits(index, matches, matches.bm25, top)


def search_ranked(index: Index, query: str, top: int, ranker: "Ranker", sources: "FeatureSources") -> list[Hit]:
    """BM25's documents, to the depth that the ranker learned from, in its order."""
    from proscons.ranking.features import extract_features

    matches = index.retrieve(index.analyser.terms(query), max(top, ranker.depth))
    if not matches.ids:
        return []
    features = extract_features(index, [matches], sources, ranker.features, [query])
    return _hits(index, matches, ranker.scores(features.matrix(ranker.features)), top)
