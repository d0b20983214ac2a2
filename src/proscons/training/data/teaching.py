"""A teacher's soft labels for unlabelled sentences, cached by the sentences' hashes."""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from proscons.errors import InputError
from proscons.formats.streams import atomic_output
from proscons.formats.tables.columns import quoted
from proscons.models.classifier import Floats, Integers
from proscons.models.loading import HUB_PREFIX, model_identity, open_classifier
from proscons.text.tokens import fingerprint
from proscons.training.data.dataset import Dataset
from proscons.training.data.sources import Sources
from proscons.training.settings.data import Teaching

logger = logging.getLogger(__name__)

_SAVE_EVERY = 8192
_LONGEST_SENTENCE = 300
# Even a sentence that the guide is sure of has this much chance, against 1 for a coin toss.
_LEAST_DOUBT = 0.05
# Forty bits tell millions of sentences apart, and the rest would double the file.
_KEY_BITS = 2**64 - 2**24


class LabelCache:
    """Probabilities at one byte each under the sentences' hashes. It holds no text, so it can be shared."""

    def __init__(self, path: Path, labels: tuple[str, ...], teacher: str | None) -> None:
        """`teacher` identifies the teacher's weights, if they are at hand."""
        self._path, self._labels, self._teacher = path, labels, teacher
        self._keys: NDArray[np.uint64] = np.empty(0, np.uint64)
        self._values: NDArray[np.uint8] = np.empty((0, len(labels)), np.uint8)
        if path.exists():
            with np.load(path) as saved:
                if teacher not in (None, saved["teacher"]) or tuple(saved["labels"]) != labels:
                    raise InputError(f"{path}: these labels are another teacher's; delete the file or name another")
                self._keys, self._values = saved["keys"] & np.uint64(_KEY_BITS), saved["values"]

    def holds(self, keys: NDArray[np.uint64]) -> NDArray[np.bool_]:
        return np.isin(keys, self._keys)

    def get(self, keys: NDArray[np.uint64]) -> Floats:
        values = self._values[np.searchsorted(self._keys, keys)].astype(np.float32)
        probabilities: Floats = values / values.sum(axis=1, keepdims=True)
        return probabilities

    def add(self, keys: NDArray[np.uint64], probabilities: Floats) -> None:
        self._keys, order = np.unique(np.concatenate([self._keys, keys]), return_index=True)
        self._values = np.concatenate([self._values, np.rint(probabilities * 255).astype(np.uint8)])[order]
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_output(self._path) as partial, partial.open("wb") as file:
            np.savez_compressed(
                file, keys=self._keys, values=self._values, labels=self._labels, teacher=str(self._teacher)
            )


def _key(text: str) -> int:
    digest = hashlib.blake2b(fingerprint(text).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest) & _KEY_BITS


def taught(teaching: Teaching, sources: Sources, labels: tuple[str, ...]) -> Dataset:
    """`count` sentences of the pool: those in the cache, and as many more as the teacher must label."""
    pool: dict[int, tuple[str, float]] = {}
    for source in teaching.pool:
        for example in sources.train(source):
            if len(example.text) <= _LONGEST_SENTENCE:
                pool.setdefault(_key(example.text), (example.text, source.weight))
    keys = np.fromiter(pool, np.uint64, len(pool))
    texts = [text for text, _ in pool.values()]
    is_at_hand = teaching.teacher.startswith(HUB_PREFIX) or Path(teaching.teacher).exists()
    cache = LabelCache(Path(teaching.cache), labels, model_identity(teaching.teacher) if is_at_hand else None)
    lacking = np.flatnonzero(~cache.holds(keys))
    cached = len(keys) - len(lacking)
    needed = min(teaching.count, len(keys)) - cached
    if needed > 0 and cached and not is_at_hand:
        logger.info("%s is not here: using the %s labels in the cache", teaching.teacher, f"{cached:,}")
    elif needed > 0:
        weights = np.array([weight for _, weight in pool.values()])[lacking]
        order = _draw([texts[at] for at in lacking], weights, teaching.guide, sources.recipe.seed)
        teacher = open_classifier(teaching.teacher, sources.recipe.trust_remote_code, fast=True)
        if teacher.labels != labels:
            raise InputError(f"{teaching.teacher} has the labels {quoted(teacher.labels)}, not {quoted(labels)}")
        for done in range(0, needed, _SAVE_EVERY):
            batch = lacking[order[:needed][done : done + _SAVE_EVERY]]
            cache.add(keys[batch], teacher.predict_proba([texts[at] for at in batch]))
            logger.info("%s: labelled %s of %s", Path(teaching.teacher).name, f"{done + len(batch):,}", f"{needed:,}")
    chosen = np.flatnonzero(cache.holds(keys))
    chosen = chosen[np.argsort(keys[chosen])[: teaching.count]]
    repeats = np.full(len(chosen), teaching.weight, np.float32)
    return Dataset(labels, [texts[at] for at in chosen], cache.get(keys[chosen]), repeats)


def _draw(texts: Sequence[str], weights: NDArray[np.float64], guide: str | None, seed: int) -> Integers:
    """A weighted order without repeats, which favours sentences that the guide doubts and that cost little."""
    if guide is not None:
        doubt = 2 * (1 - open_classifier(guide).predict_proba(texts).max(axis=1))
        weights = weights * (_LEAST_DOUBT + doubt) / np.sqrt([len(text) + 30 for text in texts])
    return np.argsort(np.random.default_rng(seed).exponential(size=len(texts)) / weights)
