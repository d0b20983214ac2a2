"""What a query means, and how near to that a passage is, by the encoder behind themes."""

import numpy as np

from proscons.arrays import softmax, unit_rows
from proscons.models.classifier import Floats
from proscons.models.points import PointEncoder

# How far a query's vector is drawn towards the known points that it may name.
_PULL = 0.5
# The mean of a collection is shrunk, as if it had so many more passages at zero. A few passages have no usual subject.
_PRIOR_PASSAGES = 50


class QueryMeaning:
    """A query for opinions of one side. The encoder cannot tell the side itself, so it is given."""

    def __init__(self, encoder: PointEncoder, query: str, side: str) -> None:
        self._encoder = encoder
        self._points = np.flatnonzero([point.side == side for point in encoder.points])
        anchors, own = encoder.anchors[self._points], encoder.encode([query])[0]
        # Without the points' biases: a rare point is asked for no less clearly than a common one.
        self._chances = softmax(anchors @ own * np.float32(encoder.scale))
        self._vector = unit_rows(own + _PULL * self._chances @ anchors)

    def cosines(self, passages: Floats, background: Floats) -> Floats:
        """The background's mean is taken away first, since what all of a product's reviews share says nothing."""
        mean = background.sum(axis=0) / (len(background) + _PRIOR_PASSAGES)
        cosines: Floats = unit_rows(passages - mean) @ unit_rows(self._vector - mean)
        return cosines

    def point_chances(self, passages: Floats) -> tuple[Floats, Floats]:
        """For each passage: how far its likely points are the query's, and the chance that it is a bare verdict.

        The first is the Bhattacharyya coefficient of the two distributions over the known points, from 0 to 1.
        """
        rows = np.append(self._points, -1)
        logits = passages @ self._encoder.anchors[rows].T * np.float32(self._encoder.scale)
        chances = softmax(logits + self._encoder.biases[rows])
        return np.sqrt(chances[:, :-1]) @ np.sqrt(self._chances), chances[:, -1]

    def nearest_words(self) -> list[str]:
        """The words that are typical of any known point, in all the languages. The nearest to the query is first."""
        typical = set(self._encoder.typical[0].tolist())
        words = [word for word, number in self._encoder.words.known_words.items() if number in typical]
        return [words[at] for at in np.argsort(-(self._encoder.encode(words) @ self._vector)).tolist()]
