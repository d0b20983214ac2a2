"""How a network is trained, whatever its encoder."""

from typing import Annotated, Literal

from msgspec import Meta

from proscons.training.settings.values import Amount, Count, Positive, Settings, Share, Size


class RunSettings(Settings, frozen=True):
    optimizer: Literal["adam", "adadelta", "sgd"] = "adam"
    learning_rate: Positive = 0.002
    vector_learning_rate: Amount | None = None
    # Or, with `start`, that rate as a share of the spread of the model's vectors, which differs from model to model.
    relative_vector_rate: Amount | None = None
    weight_decay: Amount = 0.0
    # AdaDelta's decay.
    rho: Annotated[float, Meta(gt=0, lt=1, description="a number between 0 and 1")] = 0.95
    max_gradient_norm: Positive | None = 1.0
    schedule: Literal["constant", "linear", "plateau"] = "linear"
    # "plateau" multiplies the rate by this factor after so many epochs without a new lowest dev loss.
    plateau_factor: Share = 0.1
    plateau_patience: Size = 1
    batch_size: Size = 64
    epochs: Size = 10
    patience: Count | None = None
    # "f1" leaves neutral out of the mean.
    metric: Literal["macro_f1", "accuracy", "f1"] = "macro_f1"
    keep_epoch: Literal["best", "last"] = "best"
    # Otherwise a model keeps the temperature of the one that it started from.
    calibrate: bool = True


class AdaptingSettings(Settings, frozen=True):
    """How the user's data becomes examples for training on from a model."""

    # Against forgetting: so many general sentences, labelled by the `start` model, for each of the user's.
    rehearsal: Amount = 0.0
    # And so many blends of those with the reviews' sentences, or else with each other.
    blend_rehearsal: Amount = 0.0
    # Reviews with boxes give the thesis's ordered global "matches", or their box "lines" as examples.
    boxes: Literal["matches", "lines"] = "matches"
    # With "lines": how much a confirmed match counts, and the model-labelled body sentences for each example.
    match_weight: Amount = 0.0
    body_rehearsal: Amount = 0.0
    # A box line keeps over half of the probability that the model gave to neutral, up to this.
    kept_share: Annotated[float, Meta(ge=0, lt=0.5, description="a number from 0 to below 0.5")] = 0.0
