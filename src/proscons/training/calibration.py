"""Making a network's probabilities mean what they say."""

from collections.abc import Sequence

import numpy as np

from proscons.models.classifier import Floats


def best_temperature(sets: Sequence[tuple[Floats, Floats]]) -> float:
    """The divisor of the logits with the least log loss (Guo et al. 2017). The sets count alike."""
    # These take half a second to import, and training on from a model needs neither.
    from scipy.optimize import minimize_scalar
    from scipy.special import log_softmax

    def loss(temperature: float) -> float:
        return -float(
            np.mean([(log_softmax(logits / temperature, axis=1) * gold).sum(1).mean() for logits, gold in sets])
        )

    # The bounds keep a tiny dev set from making the model sure, or unsure, of everything.
    return round(float(minimize_scalar(loss, bounds=(0.5, 4.0), method="bounded").x), 3)
