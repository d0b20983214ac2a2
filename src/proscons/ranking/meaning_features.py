"""Features 27 to 29: how near a document's sentences come to the query's meaning, alone and with each side."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from proscons.execution.batches import in_batches
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.ranking.index import Doubles
from proscons.ranking.sentiment import P_CON, P_PRO
from proscons.text.sentences import split_sentences


class MeaningModel(NamedTuple):
    encoder: PointEncoder
    digest: str


def meaning_features(
    encoder: PointEncoder, queries: Sequence[str], texts: Iterable[str], places: Sequence[Integers], verdicts: Floats
) -> Doubles:
    """A row for each feature, and a column for each candidate of each query in turn.

    `places` has each query's candidates as numbers of texts, and `verdicts` a row for each sentence of the texts.
    """
    wanted = encoder.encode(queries)
    query_of, text_of = np.repeat(np.arange(len(queries)), list(map(len, places))), np.concatenate(places)
    by_text = np.argsort(text_of, kind="stable")
    columns = np.split(by_text, np.bincount(text_of).cumsum()[:-1])
    weights = np.array([np.ones(len(verdicts)), verdicts[:, P_PRO], verdicts[:, P_CON]])
    features = np.zeros((len(weights), len(text_of)))
    first = 0
    for own, vectors in zip(columns, _sentence_vectors(encoder, texts), strict=True):
        cosines = wanted[query_of[own]] @ vectors.T
        features[:, own] = (cosines * weights[:, None, first : first + len(vectors)]).max(axis=2, initial=0)
        first += len(vectors)
    return features


def _sentence_vectors(encoder: PointEncoder, texts: Iterable[str]) -> Iterable[Floats]:
    """Each text's. Only a batch of them is held, since a study may have millions of sentences."""
    for batch in in_batches(texts, len):
        sentences = [[text[start:end] for start, end in split_sentences(text)] for text in batch]
        vectors = encoder.encode([sentence for own in sentences for sentence in own])
        yield from np.split(vectors, np.cumsum(list(map(len, sentences)))[:-1])
