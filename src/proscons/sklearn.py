"""A scikit-learn classifier of sentences. scikit-learn itself is not among this package's requirements."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from proscons.api.model import Model, load
from proscons.api.training import train
from proscons.errors import InputError
from proscons.text.labels import MIXED, standard_label


class SentenceClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes texts, as a list or one column, and any labels.

    `fit` trains as `proscons.train` does, with its `recipe` and `settings`, and on from `model` if one is named. With
    `train=False` it learns only the names of the classes, and `model` or the bundled one answers as it is.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        recipe: str | None = None,
        settings: Mapping[str, Any] | None = None,
        train: bool = True,
    ) -> None:
        self.model = model
        self.recipe = recipe
        self.settings = settings
        self.train = train

    def fit(self, X: Any, y: Any) -> Self:
        texts, y = _texts(X), column_or_1d(y)
        check_consistent_length(texts, y)
        check_classification_targets(y)
        self.classes_, places = np.unique(y, return_inverse=True)
        names = _label_names(self.classes_)
        self.model_ = self._trained(texts, [names[at] for at in places]) if self.train else load(self.model)
        if not set(names) <= set(self.model_.labels):
            raise InputError(f"the classes are {', '.join(names)}, and the model has {', '.join(self.model_.labels)}")
        self._names = names
        return self

    def _trained(self, texts: list[Any], labels: list[str]) -> Model:
        start = {} if self.model is None else {"start": self.model}
        with tempfile.TemporaryDirectory() as folder:
            rows = zip(texts, labels, strict=True)
            return train(
                rows, Path(folder, "model"), recipe=self.recipe, settings={**start, **(self.settings or {})}
            ).model

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A column for each of `classes_`. The model chooses among those, also if it knows more."""
        check_is_fitted(self)
        rows = [[found.probabilities[name] for name in self._names] for found in self.model_.classify(_texts(X))]
        # All of a sentence's probability may be on a label that is not a class.
        chosen = np.array(rows).reshape(-1, len(self._names)) + 1e-12
        return np.asarray(chosen / chosen.sum(axis=1, keepdims=True))

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, True, False
        return tags


def _texts(values: Any) -> list[Any]:
    texts = np.asarray(values, dtype=object)
    if texts.ndim == 0 or texts.shape[1:] not in ((), (1,)):
        raise InputError(f"expected a list or one column of texts, not the shape {texts.shape}")
    return list(texts.ravel())


def _label_names(classes: NDArray[Any]) -> list[str]:
    """What a model calls each class. Classes that it would take for one, or leave out as mixed, are numbered."""
    names = [standard_label(str(label)) for label in classes]
    if len(set(names)) == len(names) and MIXED not in names:
        return names
    return [f"class {number}" for number in range(len(names))]
