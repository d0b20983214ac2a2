"""Folds that keep groups whole and labels in proportion."""

from collections.abc import Hashable, Sequence

import numpy as np

from proscons.errors import InputError
from proscons.evaluation.metrics import Indices


def numbered(values: Sequence[Hashable]) -> Indices:
    """Each value's number, in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)


def assign_folds(groups: Sequence[Hashable], folds: int, seed: int, labels: Sequence[str] | None = None) -> Indices:
    """Each item's fold, from 0. Items of one group share a fold; with labels, the folds are stratified."""
    group_of, label_of = numbered(groups), numbered(labels or [""] * len(groups))
    if folds < 2 or len(set(groups)) < folds:
        raise InputError(f"cannot cut {len(set(groups))} groups into {folds} folds; it takes 2 folds, and a group each")
    counts = np.zeros((group_of.max() + 1, label_of.max() + 1))
    np.add.at(counts, (group_of, label_of), 1)
    order = np.random.default_rng(seed).permutation(len(counts))
    filled = np.zeros((folds, counts.shape[1]))
    fold_of = np.empty(len(counts), np.int64)
    shares = counts / counts.sum(axis=0)
    # The large groups go first, so that the small ones can even the folds out.
    for group in order[np.argsort(-counts.sum(axis=1)[order], kind="stable")]:
        # To the fold that has least of this group's labels and, among equals, to the smallest.
        sizes, of_its_labels = filled.sum(axis=1), filled @ shares[group]
        fold_of[group] = np.lexsort((sizes, of_its_labels))[0]
        filled[fold_of[group]] += counts[group]
    return fold_of[group_of]
