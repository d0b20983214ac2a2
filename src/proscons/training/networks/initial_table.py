"""The vocabulary and the table of vectors that a new word network starts from."""

import logging
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from proscons.formats.corpora.vectors import WordVectors, inferred_vectors, read_word_vectors
from proscons.models.classifier import Floats
from proscons.models.vocabulary import Vocabulary
from proscons.text.tokens import ChunkTokens
from proscons.training.settings.encoders import CbowSettings, CnnSettings, LstmSettings, WordSettings

logger = logging.getLogger(__name__)

_FITTED_WORDS = 300_000
_RIDGE = 0.003
_SOLVER_STEPS = 20


def initial_table(settings: WordSettings, texts: Sequence[str], seed: int) -> tuple[Vocabulary, Floats]:
    cut = ChunkTokens()
    counts = Counter(word for text in texts for word in cut.tokenize(text))
    words = [word for word, count in counts.most_common(settings.vocabulary_size) if count >= settings.min_count]
    pretrained = _pretrained(settings, counts) if settings.vectors else None
    size = pretrained.vectors.shape[1] if pretrained else settings.vector_size
    if pretrained and (settings.subword_buckets or isinstance(settings, CbowSettings | CnnSettings | LstmSettings)):
        # A model for any text has use for common words that its training data lacks.
        words = list(dict.fromkeys([*words, *pretrained.words]))[: settings.vocabulary_size]
    vocabulary = Vocabulary(words, settings.subword_buckets)
    table = np.zeros((vocabulary.size, size), np.float32)
    if not (pretrained and settings.subword_buckets):
        shape, bound = (len(words), size), settings.vector_range
        table[1 : len(words) + 1] = np.random.default_rng(seed).uniform(-bound, bound, shape)
    if pretrained:
        fill_table(table, vocabulary, pretrained)
    return vocabulary, table


def inverse_document_frequencies(vocabulary: Vocabulary, texts: Sequence[str]) -> Floats:
    """log(N / df) for each row of the table; 0 for the unknown word, which a bag of words leaves out."""
    cut = ChunkTokens()
    frequencies = Counter(word for text in texts for word in set(cut.tokenize(text)))
    idf = np.ones(vocabulary.size, np.float32)
    idf[: len(vocabulary.rows) + 1] = [0, *(np.log(len(texts) / frequencies.get(word, 1)) for word in vocabulary.rows)]
    return idf


def _pretrained(settings: WordSettings, training_words: Collection[str]) -> WordVectors:
    """At the recipe's size, or at their own if that is less."""
    path = Path(settings.vectors or "")
    words, vectors = read_word_vectors(path)
    missing = sorted(set(training_words).difference(words))
    inferred = inferred_vectors(path, missing)
    logger.info(
        "%s (size %d): %s of the %s training words are out of vocabulary%s",
        *(path.name, vectors.shape[1], f"{len(missing):,}", f"{len(training_words):,}"),
        ", and get vectors from their subwords" if inferred.words else "",
    )
    if inferred.words:
        words, vectors = words + inferred.words, np.concatenate([vectors, inferred.vectors])
    if vectors.shape[1] > settings.vector_size or settings.subword_buckets:
        # Centred and turned to their principal axes, so that dropping the last ones loses least.
        vectors = vectors - vectors.mean(axis=0)
        vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, : settings.vector_size]
    return WordVectors(words, vectors)


def fill_table(table: Floats, vocabulary: Vocabulary, pretrained: WordVectors) -> None:
    """Fit the subwords to all the pretrained words; a known word's own row holds what its subwords miss."""
    wanted = [at for at, word in enumerate(pretrained.words) if at < _FITTED_WORDS or word in vocabulary.rows]
    targets = pretrained.vectors[wanted]
    rows, weights, offsets = vocabulary.bags([pretrained.words[at] for at in wanted])
    own_rows = rows[offsets[:-1]]
    if vocabulary.buckets:
        weights[offsets[:-1]] = 0
        subwords = sparse.csr_array((weights, rows, offsets), shape=(len(wanted), vocabulary.size))
        table += _ridge_regression(subwords, targets)
        targets = targets - subwords @ table
    table[own_rows[own_rows > 0]] = targets[own_rows > 0]


def _ridge_regression(inputs: sparse.csr_array, targets: Floats) -> Floats:
    """Preconditioned conjugate gradients on every column at once; SciPy's solvers take one column at a time."""
    diagonal = (inputs.multiply(inputs).sum(axis=0) + _RIDGE)[:, None]
    residual = inputs.T @ targets
    solution: Floats = np.zeros_like(residual)
    direction = residual / diagonal
    norm = (residual * direction).sum(axis=0)
    for _ in range(_SOLVER_STEPS):
        image = inputs.T @ (inputs @ direction) + _RIDGE * direction
        step = norm / np.maximum((direction * image).sum(axis=0), 1e-20)
        solution += step * direction
        residual -= step * image
        previous, norm = norm, (residual**2 / diagonal).sum(axis=0)
        direction = residual / diagonal + norm / np.maximum(previous, 1e-20) * direction
    return solution
