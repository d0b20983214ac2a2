"""The ranking experiment: BM25's candidates, their features, and a cross-validated ranker for each feature set."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from proscons.errors import InputError
from proscons.evaluation.folds import assign_folds
from proscons.formats.corpora.runs import Run, one_word
from proscons.formats.corpora.topics import Qrels
from proscons.ranking.features import DIRICHLET_MU, FeatureSources, extract_features, query_likelihood
from proscons.ranking.index import Doubles, Index
from proscons.ranking.measures import Gain, Measures, gain_of, ranked
from proscons.ranking.rankers import C, Ranker, RankerKind, fit_ranker
from proscons.ranking.sets import inputs_of

logger = logging.getLogger(__name__)

BM25, DIRICHLET = "bm25", "dirichlet"


@dataclass(frozen=True)
class StudySettings:
    ranker: RankerKind = "ranksvm"
    depth: int = 1000
    folds: int = 5
    seed: int = 1
    c: float = C
    mu: float = DIRICHLET_MU
    gain: Gain = "linear"


def judged_queries(queries: Mapping[str, str], qrels: Qrels) -> tuple[dict[str, str], Qrels]:
    """The queries that have both a text and judgements. Old TREC topics write "051" for the judgements' "51"."""
    texts = {name if name in qrels else name.lstrip("0"): text for name, text in queries.items()}
    kept = {name: text for name, text in texts.items() if name in qrels}
    if not kept:
        raise InputError(
            f'no query is judged: their ids look like "{next(iter(queries))}", and the judgements\' like '
            f'"{next(iter(qrels))}"; give files that belong together'
        )
    for count, which in ((len(queries), "queries without judgements"), (len(qrels), "judged queries without a text")):
        if count > len(kept):
            logger.info("left out the %s: %s of %s", which, f"{count - len(kept):,}", f"{count:,}")
    return kept, {name: qrels[name] for name in kept}


class Study:
    """Holds a row for each candidate of each query in turn. Ids are as run files write them."""

    def __init__(
        self,
        index: Index,
        queries: Mapping[str, str],
        qrels: Qrels,
        sets: Mapping[str, Sequence[int]],
        sources: FeatureSources,
        settings: StudySettings,
    ) -> None:
        queries, qrels = judged_queries(queries, qrels)
        if not any(index.has(name) for judged in qrels.values() for name in judged):
            example = next(iter(next(iter(qrels.values()))))
            raise InputError(f'{index.folder}: it holds no judged document, such as "{example}"; check its ids')
        self.sets, self.settings, self.documents = sets, settings, index.documents
        self.queries = {one_word(name): text for name, text in queries.items()}
        matches = [index.retrieve(index.analyser.terms(text), settings.depth) for text in queries.values()]
        self.ids = [[*map(one_word, own.ids)] for own in matches]
        self.query_of = np.repeat(np.arange(len(matches)), [len(own) for own in self.ids])
        # A document that nobody judged counts as not relevant.
        grades = [judged.get(name, 0) for judged, own in zip(qrels.values(), matches, strict=True) for name in own.ids]
        self.grades = np.maximum(np.array(grades, np.int64), 0)
        self._gains = np.array([gain_of(grade, settings.gain) for grade in range(max([0, *grades]) + 1)])[self.grades]
        answered = np.unique(self.query_of)
        if answered.size < 2:
            raise InputError(f"{answered.size} of the judged queries found a document; cross-validation needs 2")
        if not self.grades.any():
            raise InputError("no document that the queries found has a grade above 0; check the judgements")
        if answered.size < settings.folds:
            logger.info("only %d queries found a document, so there are as many folds", answered.size)
            self.settings = replace(settings, folds=answered.size)
        folds = assign_folds(answered.tolist(), self.settings.folds, settings.seed)
        self._fold_of = folds[answered.searchsorted(self.query_of)]
        self._baselines = {
            BM25: np.concatenate([own.bm25 for own in matches]),
            DIRICHLET: np.concatenate([query_likelihood(index, own, settings.mu) for own in matches]),
        }
        self._digests = sources.digests
        logger.info("computing the features of %s candidates", f"{len(self.grades):,}")
        wanted = {number for numbers in sets.values() for number in numbers}
        self.features = extract_features(index, matches, sources, wanted, list(queries.values()))
        plain = {one_word(name): {one_word(d): grade for d, grade in own.items()} for name, own in qrels.items()}
        self.measures = Measures(plain, settings.gain)

    def runs(self) -> Iterator[tuple[str, Run]]:
        """Each system's run. A query is ranked by a ranker that has not seen it."""
        for name, scores in self._baselines.items():
            yield name, self._run(scores)
        for name, numbers in self.sets.items():
            matrix, scores = self.features.matrix(numbers), np.empty(len(self.grades))
            for fold in range(self.settings.folds):
                held = self._fold_of == fold
                scores[held] = self._fit(numbers, matrix, ~held).scores(matrix[held])
            yield name, self._run(scores)

    def final_ranker(self, name: str) -> Ranker:
        """The set's ranker, trained on all the queries."""
        numbers = self.sets[name]
        digests = {model: digest for model, digest in self._digests.items() if model in inputs_of(numbers)}
        ranker = self._fit(numbers, self.features.matrix(numbers), slice(None))
        return replace(ranker, depth=self.settings.depth, digests=digests)

    def rows(self) -> Iterator[tuple[str, str, int]]:
        """Each candidate's query, id and grade."""
        pairs = ((query, name) for query, own in zip(self.queries, self.ids, strict=True) for name in own)
        return ((*pair, grade) for pair, grade in zip(pairs, self.grades.tolist(), strict=True))

    def _fit(self, numbers: Sequence[int], matrix: Doubles, rows: NDArray[np.bool] | slice) -> Ranker:
        kind, c = self.settings.ranker, self.settings.c
        return fit_ranker(kind, list(numbers), matrix[rows], self._gains[rows], self.query_of[rows], c)

    def _run(self, scores: Doubles) -> Run:
        edges = pairwise(accumulate(map(len, self.ids), initial=0))
        own = zip(self.queries, self.ids, edges, strict=True)
        return {query: ranked(ids, scores[start:end]) for query, ids, (start, end) in own if ids}
