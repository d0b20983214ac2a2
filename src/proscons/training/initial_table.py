"""The vocabulary and the table of vectors that a new word network starts from."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from proscons.errors import InputError
from proscons.formats.vectors import WordVectors, read_word_vectors
from proscons.models.classifier import Floats
from proscons.models.vocabulary import Vocabulary
from proscons.text.tokens import ChunkTokens
from proscons.training.recipe import Recipe

logger = logging.getLogger(__name__)

_RANDOM_RANGE = 0.25
_FITTED_WORDS = 300_000
_RIDGE = 0.003
_SOLVER_STEPS = 20


def initial_table(recipe: Recipe, texts: Sequence[str]) -> tuple[Vocabulary, Floats]:
    cut = ChunkTokens()
    counts = Counter(word for text in texts for word in cut.tokenize(text))
    words = [word for word, count in counts.most_common(recipe.vocabulary_size) if count >= recipe.min_count]
    pretrained = _pretrained(recipe) if recipe.vectors else None
    if pretrained and recipe.subword_buckets:
        # A model for any text has use for common words that its training data lacks.
        words = list(dict.fromkeys([*words, *pretrained.words]))[: recipe.vocabulary_size]
    vocabulary = Vocabulary(words, recipe.subword_buckets)
    table = np.zeros((vocabulary.size, recipe.vector_size), np.float32)
    if not (pretrained and recipe.subword_buckets):
        shape = (len(words), recipe.vector_size)
        table[1 : len(words) + 1] = np.random.default_rng(recipe.seed).uniform(-_RANDOM_RANGE, _RANDOM_RANGE, shape)
    if pretrained:
        _fill(table, vocabulary, pretrained)
        missing = len(counts.keys() - set(pretrained.words))
        logger.info("%s of the %s training words are not in %s", f"{missing:,}", f"{len(counts):,}", recipe.vectors)
    return vocabulary, table


def _pretrained(recipe: Recipe) -> WordVectors:
    words, vectors = read_word_vectors(Path(recipe.vectors or ""))
    if vectors.shape[1] < recipe.vector_size:
        raise InputError(f"{recipe.vectors}: the vectors have size {vectors.shape[1]}; set vector_size to that or less")
    if vectors.shape[1] > recipe.vector_size or recipe.subword_buckets:
        # Centred and turned to their principal axes, so that dropping the last ones loses least.
        vectors = vectors - vectors.mean(axis=0)
        vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, : recipe.vector_size]
    return WordVectors(words, vectors)


def _fill(table: Floats, vocabulary: Vocabulary, pretrained: WordVectors) -> None:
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
