"""Searching an index for opinions by meaning. Documents are read when asked for, so an index stores no vectors."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np
import tantivy

from proscons.models.classifier import Classifier
from proscons.models.points import bundled_points
from proscons.ranking.index import Index, Matches
from proscons.ranking.meaning import QueryMeaning
from proscons.ranking.opinions import Clues, strongest_opinions, subject_of
from proscons.ranking.pieces import read_documents
from proscons.ranking.results import Hit
from proscons.ranking.search import query_coverage

# How many documents are read for the query's own words, and how many for other words with its meaning.
OPINION_DEPTH = 1000
_OTHER_WORDS = 20
# In an index that is too large to read whole, so many of its first documents show what is usual in it.
_BACKGROUND_DOCUMENTS = 200


class ReadDocuments(NamedTuple):
    """The documents that were read for a query."""

    ids: list[str]
    texts: list[str]
    evidence: Clues


def search_opinions(index: Index, query: str, top: int, classifier: Classifier, side: str) -> list[Hit]:
    """By how surely a passage is about the query and has that side. Documents with no such passage are left out."""
    reading = read_for_query(index, query, classifier, side, max(top, OPINION_DEPTH))
    return opinion_hits(reading, side)[:top] if reading else []


def opinion_hits(reading: ReadDocuments, side: str) -> list[Hit]:
    """The best first."""
    found = strongest_opinions(reading.evidence, side).items()
    return [Hit(reading.ids[at], score, reading.texts[at][start:end], start, end) for at, (start, end, score) in found]


def read_for_query(index: Index, query: str, classifier: Classifier, side: str, depth: int) -> ReadDocuments | None:
    subject = subject_of(query)
    if not (terms := index.analyser.terms(subject)):
        subject, terms = query, index.analyser.terms(query)
    if not terms:
        return None
    # Where English says "battery life", Norwegian says "batteritid".
    matches = index.retrieve(terms, depth, compounds=index.language != "en")
    meaning = QueryMeaning(bundled_points(), subject, side)
    if index.documents <= 2 * depth:
        usual = chosen = index.addresses()
    else:
        usual = index.addresses(_BACKGROUND_DOCUMENTS)
        chosen = [*usual, *matches.addresses, *_in_other_words(index, meaning, matches, depth)]
    addresses = {index.stored(address).id: address for address in chosen}
    texts = list(map(index.text, addresses.values()))
    if (pieces := read_documents(classifier, texts)) is None:
        return None
    scores = dict(zip(matches.ids, matches.bm25.tolist(), strict=True))
    bm25 = np.array([scores.get(name, 0.0) for name in addresses])
    background = pieces.vectors[pieces.owners < len(usual)]
    evidence = Clues.of(pieces, meaning, background, query_coverage(index, matches), bm25)
    return ReadDocuments(list(addresses), texts, evidence)


def _in_other_words(index: Index, meaning: QueryMeaning, matches: Matches, depth: int) -> Iterable[tantivy.DocAddress]:
    """The best documents that the query did not find, by the words of the index that are nearest to its meaning."""
    terms = (term for word in meaning.nearest_words() for term in index.analyser.terms(word))
    indexed = islice(filter(index.collection_frequency, terms), _OTHER_WORDS)
    others = index.retrieve(list(dict.fromkeys(indexed)), 2 * depth)
    found = set(matches.ids)
    return [address for name, address in zip(others.ids, others.addresses, strict=True) if name not in found][:depth]
