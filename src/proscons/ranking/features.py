"""The features of each query's candidates: Haaf's tables 3.1 to 3.3, and sentiment about the query."""

from array import array
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import tantivy

from proscons.arrays import joined_ranges
from proscons.execution.batches import in_batches
from proscons.models.classifier import Floats, Integers
from proscons.models.lexicon import LexiconClassifier
from proscons.ranking.index import Doubles, Index, Matches
from proscons.ranking.meaning_features import MeaningModel, meaning_features
from proscons.ranking.sentiment import (
    IS_CON,
    IS_PRO,
    P_CON,
    P_PRO,
    Mapper,
    SentimentModel,
    document_key,
    sentence_verdicts,
)
from proscons.ranking.sets import BASIC, BUNDLED, COVERAGE, FIRST_SHARE, MEANING, POINTS
from proscons.text.sentences import split_sentences

DIRICHLET_MU = 1500.0


@dataclass(frozen=True)
class FeatureSources:
    """What the sentiment features come from, and how the models' batches are run."""

    lexicon: LexiconClassifier | None = None
    models: Mapping[str, SentimentModel] = field(default_factory=dict)
    mapper: Mapper = map
    meaning: MeaningModel | None = None

    @property
    def digests(self) -> dict[str, str]:
        """Of each model, by its name."""
        digests = {name: model.digest for name, model in self.models.items()}
        return digests | {POINTS: self.meaning.digest} if self.meaning else digests


@dataclass(frozen=True)
class Features:
    """A column for each feature's number, with a row for each candidate of each query in turn."""

    columns: dict[int, Doubles]
    # Each model's verdicts on every sentence of the candidates.
    verdicts: dict[str, Floats]

    def matrix(self, numbers: Sequence[int]) -> Doubles:
        return np.array([self.columns[number] for number in numbers]).T


def _collection_frequencies(index: Index, matches: Matches) -> Doubles:
    return np.array([index.collection_frequency(term) for term in matches.terms], float)


def basic_features(index: Index, matches: Matches) -> Doubles:
    """Features 1-7, a row each. The sums run over the terms in both query and document, so all are finite."""
    tf, size = matches.frequencies, index.documents
    share, idf = tf / matches.lengths[:, None], size / matches.document_frequencies
    rarity = size / _collection_frequencies(index, matches)
    terms = (
        np.log1p(tf),
        np.log1p(rarity),
        np.log(idf),
        np.log1p(share),
        np.log1p(share * idf),
        np.log1p(share * rarity),
    )
    return np.array([*((term * (tf > 0)).sum(axis=1) for term in terms), np.log(matches.bm25)])


def query_likelihood(index: Index, matches: Matches, mu: float = DIRICHLET_MU) -> Doubles:
    """Σ ln((tf + μ · cf / all terms) / (|d| + μ)) over the query's terms (Zhai and Lafferty 2001)."""
    background = _collection_frequencies(index, matches) / index.all_terms
    likelihoods = (matches.frequencies + mu * background) / (matches.lengths[:, None] + mu)
    scores: Doubles = np.log(likelihoods) @ matches.query_frequencies
    return scores


class _Pool:
    """The candidates of all queries, each document once, cut into sentences. It keeps no text."""

    def __init__(self, index: Index, matches: Sequence[Matches]) -> None:
        self._index = index
        found: dict[str, tantivy.DocAddress] = {}
        for own in matches:
            found.update(zip(own.ids, own.addresses, strict=True))
        # In the order of the disk, where neighbours are unpacked together.
        names = sorted(found, key=lambda name: (found[name].segment_ord, found[name].doc))
        self._addresses = [found[name] for name in names]
        places = {name: place for place, name in enumerate(names)}
        self.places = [np.array([places[name] for name in own.ids], np.int64) for own in matches]

    def __len__(self) -> int:
        return len(self._addresses)

    def text(self, place: int) -> str:
        return self._index.text(self._addresses[place])

    def lexicon_counts(self, lexicon: LexiconClassifier) -> Integers:
        batches = in_batches(map(self.text, range(len(self))), len)
        return np.concatenate([np.zeros((0, 2), np.int64), *map(lexicon.counts, batches)])


class _Sentences:
    """Every sentence of the pool: its document, its length in terms, and which query terms it holds."""

    def __init__(self, index: Index, pool: _Pool, terms: set[str]) -> None:
        self.keys: list[bytes] = []
        self._holding = {term: array("q") for term in terms}
        documents, lengths = array("q"), array("q")
        for place in range(len(pool)):
            text = pool.text(place)
            spans = split_sentences(text)
            self.keys.append(document_key(text, spans))
            for start, end in spans:
                own = index.analyser.terms(text[start:end])
                for term in terms.intersection(own):
                    self._holding[term].append(len(documents))
                documents.append(place)
                lengths.append(len(own))
        self.documents, self.lengths = np.array(documents, np.int64), np.array(lengths, np.int64)
        self._firsts = self.documents.searchsorted(np.arange(len(pool) + 1))

    def sums(self, values: Floats | Doubles | None) -> Doubles:
        """For each document, the sum over its sentences; without values, their number."""
        return np.bincount(self.documents, values, len(self.keys)).astype(float)

    def coverage(self, matches: Matches, places: Integers) -> tuple[Integers, Doubles]:
        """The sentences of those documents that hold any of the query, and the share of its idf that each holds."""
        holding = [self._with_term(term, places) for term in matches.terms]
        sentences, inverse = np.unique(np.concatenate(holding), return_inverse=True)
        weights = np.repeat(matches.weights / matches.weights.sum(), [len(own) for own in holding])
        return sentences, np.bincount(inverse, weights).astype(float)

    def _with_term(self, term: str, places: Integers) -> Integers:
        """By bisection, so that a query's work does not grow with the other queries' candidates."""
        holding = np.frombuffer(self._holding[term], np.int64)
        starts, ends = (holding.searchsorted(self._firsts[edges]) for edges in (places, places + 1))
        return holding[joined_ranges(starts, ends - starts)]


def _about_query(sentences: _Sentences, matches: Matches, places: Integers, verdicts: Floats | None) -> list[Doubles]:
    """Features 22 to 26. Each sentence counts by how much of the query it holds."""
    # The work is done in the pool's order, and `rows` leads back to the candidates'.
    rising, rows = np.unique(places, return_inverse=True)
    chosen, coverage = sentences.coverage(matches, rising)
    documents, size = rising.searchsorted(sentences.documents[chosen]), len(rising)

    def most(values: Doubles) -> Doubles:
        highest = np.zeros(size)
        np.maximum.at(highest, documents, values)
        return highest[rows]

    if verdicts is None:
        return [most(coverage)]
    opinions = [coverage * verdicts[chosen, sign] for sign in (P_PRO, P_CON)]
    total = np.maximum(np.bincount(documents, coverage, size)[rows], 1e-12)
    means = [np.bincount(documents, opinion, size)[rows] / total for opinion in opinions]
    return [most(coverage), *means, *map(most, opinions)]


def extract_features(
    index: Index,
    matches: Sequence[Matches],
    sources: FeatureSources,
    wanted: Collection[int],
    queries: Sequence[str] = (),
) -> Features:
    """Features 1-7, all that the sources give, and the coverage if it is `wanted`. Some query must have a match.

    The features of meaning need the text of each query.
    """
    answered = [query for query, own in zip(queries, matches, strict=False) if own.ids]
    matches = [own for own in matches if own.ids]
    columns = dict(zip(BASIC, np.hstack([basic_features(index, own) for own in matches]), strict=True))
    pool = _Pool(index, matches)
    rows, lengths = np.concatenate(pool.places), np.concatenate([own.lengths for own in matches])
    if sources.lexicon is not None:
        columns[8], columns[9] = pool.lexicon_counts(sources.lexicon)[rows].T / lengths
    if not sources.models and COVERAGE not in wanted:
        return Features(columns, {})
    sentences = _Sentences(index, pool, {term for own in matches for term in own.terms})
    counts = np.maximum(sentences.sums(None), 1)[rows]
    verdicts = {}
    for name, model in sources.models.items():
        verdicts[name] = sentence_verdicts(model, sentences.keys, pool.text, index.folder, sources.mapper)
        signs = [verdicts[name][:, sign] for sign in (IS_PRO, IS_CON)]
        sentence_shares = [sentences.sums(has_sign)[rows] / counts for has_sign in signs]
        term_shares = [sentences.sums(has_sign * sentences.lengths)[rows] / lengths for has_sign in signs]
        columns |= dict(enumerate([*sentence_shares, *term_shares], start=FIRST_SHARE[name]))
    about = [_about_query(sentences, *own, verdicts.get(BUNDLED)) for own in zip(matches, pool.places, strict=True)]
    columns |= dict(enumerate(np.hstack(about), COVERAGE))
    if sources.meaning is not None:
        texts = map(pool.text, range(len(pool)))
        nearness = meaning_features(sources.meaning.encoder, answered, texts, pool.places, verdicts[BUNDLED])
        columns |= dict(zip(MEANING, nearness, strict=True))
    return Features(columns, verdicts)
