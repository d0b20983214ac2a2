"""Opening the lexicon and the models that sentiment features come from."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from proscons.errors import InputError, parameter
from proscons.formats.corpora.wordlists import read_lexicon
from proscons.models.classifier import sign_columns
from proscons.models.lexicon import LexiconClassifier
from proscons.models.loading import HUB_PREFIX, model_identity, open_classifier
from proscons.models.points import BUNDLED_POINTS, bundled_points
from proscons.ranking.features import FeatureSources
from proscons.ranking.meaning_features import MeaningModel
from proscons.ranking.sentiment import Mapper, SentimentModel
from proscons.ranking.sets import BUNDLED, CNN, LEXICON, LSTM, POINTS

_PROBES = ("The room was lovely.", "Appen krasjer hele tiden.", "It came on Tuesday.")


@dataclass(frozen=True)
class SourceNames:
    lexicon: Path | None = None
    cnn: str | None = None
    lstm: str | None = None
    trust_remote_code: bool = False

    @property
    def given(self) -> dict[str, str]:
        names = {LEXICON: self.lexicon, CNN: self.cnn, LSTM: self.lstm, BUNDLED: BUNDLED}
        return {source: str(name) for source, name in names.items() if name is not None}

    def lacking(self, needed: Collection[str]) -> str:
        """The parameters that would give the missing sources, as a remedy names them."""
        return " and ".join(
            parameter(source) for source in (LEXICON, CNN, LSTM) if source in needed and source not in self.given
        )

    def open(self, needed: Collection[str], user: str, mapper: Mapper = map) -> FeatureSources:
        """Only the sources that are needed. `user` says, in an error, what needs them."""
        if lacking := self.lacking(needed):
            raise InputError(f"{user} has features without a source", f"it needs {lacking}")
        lexicon = LexiconClassifier(*read_lexicon(self.lexicon)) if self.lexicon and LEXICON in needed else None
        models = {source: self._model(self.given[source]) for source in (CNN, LSTM, BUNDLED) if source in needed}
        meaning = MeaningModel(bundled_points(), model_identity(BUNDLED_POINTS)) if POINTS in needed else None
        return FeatureSources(lexicon, models, mapper, meaning)

    def _model(self, name: str) -> SentimentModel:
        classifier = open_classifier(name, self.trust_remote_code)
        sign_columns(classifier)
        if not name.startswith(HUB_PREFIX):
            return SentimentModel(classifier, model_identity(name))
        # A hub model has no manifest, and may change under its name. Its answers would show that.
        answers = classifier.predict_proba(_PROBES).round(4).tobytes()
        return SentimentModel(classifier, hashlib.sha256(name.encode() + answers).hexdigest())
