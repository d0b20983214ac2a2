import numpy as np
import pytest

from proscons.models.hub_labels import map_labels


@pytest.mark.parametrize(
    ("theirs", "probabilities", "expected"),
    [
        (("NEGATIVE", "POSITIVE"), [0.9, 0.1], {"pro": 0.1, "con": 0.9}),
        (
            ("1 star", "2 stars", "3 stars", "4 stars", "5 stars"),
            [0.1, 0.1, 0.1, 0.3, 0.4],
            {"pro": 0.7, "con": 0.2, "neutral": 0.1},
        ),
        (("Very Negative", "Negative", "Positive"), [0.3, 0.3, 0.4], {"pro": 0.4, "con": 0.6}),
        (("Strongly Positive", "weakly_negative", "Positive"), [0.3, 0.3, 0.4], {"pro": 0.7, "con": 0.3}),
        (("LABEL_0", "LABEL_1"), [0.3, 0.7], {"LABEL_0": 0.3, "LABEL_1": 0.7}),
    ],
)
def test_labels_are_mapped_only_where_their_names_say_how(theirs, probabilities, expected):
    ours, matrix = map_labels(theirs)
    assert dict(zip(ours, np.array(probabilities) @ matrix, strict=True)) == pytest.approx(expected)
