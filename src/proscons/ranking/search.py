"""Asking an index: by BM25, by opinions about the query, or by a learned ranker."""

from typing import TYPE_CHECKING

import numpy as np

from proscons.models.classifier import Classifier
from proscons.ranking.index import Doubles, Index, Matches
from proscons.ranking.opinions import Coverage, strongest_opinions, subject_of
from proscons.ranking.results import Hit
from proscons.text.sentences import split_sentences

if TYPE_CHECKING:
    from proscons.ranking.features import FeatureSources
    from proscons.ranking.rankers import Ranker

# How many of BM25's documents are read for opinions.
OPINION_DEPTH = 1000


def _coverage(index: Index, matches: Matches) -> Coverage:
    shares = list(zip(matches.needles, (matches.weights / matches.weights.sum()).tolist(), strict=True))

    def coverage(text: str) -> float:
        spaced = index.analyser.spaced(text)
        return float(sum([share for needles, share in shares if any(map(spaced.__contains__, needles))]))

    return coverage


def _hits(index: Index, matches: Matches, scores: Doubles, top: int) -> list[Hit]:
    coverage, hits = _coverage(index, matches), []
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


def search_opinions(index: Index, query: str, top: int, classifier: Classifier, sign: str) -> list[Hit]:
    """By how surely a passage about the query has that sign. Documents with no such passage are left out."""
    terms = index.analyser.terms(subject_of(query)) or index.analyser.terms(query)
    # Where English says "battery life", Norwegian says "batteritid".
    matches = index.retrieve(terms, max(top, OPINION_DEPTH), compounds=index.language != "en")
    texts = [index.text(address) for address in matches.addresses]
    found = strongest_opinions(classifier, texts, _coverage(index, matches), sign)
    # A document that dwells on the query is likelier to judge it than one that names it in passing.
    focus = np.sqrt(matches.bm25 / matches.bm25[:1]).tolist()
    hits = [Hit(matches.ids[at], score * focus[at], texts[at][a:b], a, b) for at, (a, b, score) in found.items()]
    return sorted(hits, key=lambda hit: -hit.score)[:top]


def search_ranked(index: Index, query: str, top: int, ranker: "Ranker", sources: "FeatureSources") -> list[Hit]:
    """BM25's documents, to the depth that the ranker learned from, in its order."""
    from proscons.ranking.features import extract_features

    matches = index.retrieve(index.analyser.terms(query), max(top, ranker.depth))
    if not matches.ids:
        return []
    features = extract_features(index, [matches], sources, ranker.features)
    return _hits(index, matches, ranker.scores(features.matrix(ranker.features)), top)
