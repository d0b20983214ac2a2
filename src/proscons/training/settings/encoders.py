"""What each encoder can be set to. A new encoder is a class here, and an entry in `ENCODERS`."""

from typing import ClassVar, Literal

from proscons.errors import InputError
from proscons.text.languages import LanguageChoice
from proscons.training.settings.values import Amount, Count, Layer, LayerOrZero, Positive, Settings, Share, Size

_MOST_FILTER_WEIGHTS = 100_000_000


class EncoderSettings(Settings, frozen=True):
    # What a recipe's `encoder` key calls it.
    name: ClassVar[str]
    # The keys that may change when training goes on from a model. The others are its shape, which the model decides.
    free_keys: ClassVar[tuple[str, ...]] = ()


class WordSettings(EncoderSettings, frozen=True):
    """What all word networks share: the table of vectors below the encoder, and the head above it."""

    free_keys = (
        *("vectors", "frozen_vectors", "vector_range", "min_count"),
        *("dropout", "word_dropout", "head_l2", "convolution_l2", "max_norm"),
    )

    # A file of word vectors. "" means that the user must name one.
    vectors: str | None = None
    frozen_vectors: bool = False
    # A vector that is not pretrained starts within this distance of 0, in each dimension.
    vector_range: Amount = 0.25
    vector_size: Layer = 64
    vocabulary_size: Size = 50_000
    min_count: Count = 1
    subword_buckets: Count = 0
    max_length: Size = 128
    lemmas: bool = False
    language: LanguageChoice = "auto"
    dropout: Share = 0.1
    word_dropout: Share = 0.0
    # Times the sum of the head's squared weights, added to the loss.
    head_l2: Amount = 0.0
    # The longest that a label's weights in the head may get.
    max_norm: Positive | None = None


class DilatedSettings(WordSettings, frozen=True):
    """The project's own encoders. The others follow the papers."""

    # Wider vectors are projected to this size.
    width: Layer = 64
    dilations: tuple[Size, ...] = (1, 2)
    scope_size: LayerOrZero = 0


class ContextSettings(DilatedSettings, frozen=True):
    name = "context"

    recurrent_size: LayerOrZero = 0


class StackSettings(DilatedSettings, frozen=True):
    name = "stack"

    # The size of each convolution's output. Multiples of 16 are the quickest.
    channels: tuple[Layer, ...] = ()

    def __post_init__(self) -> None:
        if len(self.channels) != len(self.dilations) or min(self.channels, default=0) < 2:
            raise InputError("a stack takes a size of 2 or more in channels for each dilation")


class BagSettings(WordSettings, frozen=True):
    # The feed-forward layers.
    hidden: tuple[Layer, ...] = ()


class BowSettings(BagSettings, frozen=True):
    name = "bow"


class CbowSettings(BagSettings, frozen=True):
    name = "cbow"


class CnnSettings(WordSettings, frozen=True):
    name = "cnn"

    # The filters' widths in words, and how many there are of each.
    widths: tuple[Size, ...] = (3, 4, 5)
    maps: Layer = 100
    pooling: Literal["max", "average"] = "max"
    convolution_l2: Amount = 0.0

    def __post_init__(self) -> None:
        if not self.widths:
            raise InputError("widths takes at least one size")
        if sum(self.widths) * self.maps * self.vector_size > _MOST_FILTER_WEIGHTS:
            raise InputError(f"the network is too large; the limit is {_MOST_FILTER_WEIGHTS:,} weights in the filters")


class LstmSettings(WordSettings, frozen=True):
    name = "lstm"

    # The size of the state; 0 means `vector_size`.
    recurrent_size: LayerOrZero = 0
    peepholes: bool = False


class TransformerSettings(EncoderSettings, frozen=True):
    name = "transformer"
    free_keys = ("pretrained", "frozen_layers")

    # A Hugging Face encoder's name or folder.
    pretrained: str | None = None
    frozen_layers: Count = 0
    max_length: Size = 128


class BaselineSettings(EncoderSettings, frozen=True):
    """These learn no weights."""


class MajoritySettings(BaselineSettings, frozen=True):
    name = "majority"


class StratifiedSettings(BaselineSettings, frozen=True):
    name = "stratified"


class LexiconSettings(BaselineSettings, frozen=True):
    name = "lexicon"

    # The folder with the word lists.
    lexicon: str | None = None


class TrainedSettings(BaselineSettings, frozen=True):
    """The model folder that `start` names, as it is."""

    name = "trained"


ENCODERS: dict[str, type[EncoderSettings]] = {
    settings.name: settings
    for settings in (
        ContextSettings,
        StackSettings,
        TransformerSettings,
        BowSettings,
        CbowSettings,
        CnnSettings,
        LstmSettings,
        MajoritySettings,
        StratifiedSettings,
        LexiconSettings,
        TrainedSettings,
    )
}
# Every key that some encoder takes, with its default.
ENCODER_DEFAULTS = {key: value for settings in ENCODERS.values() for key, value in settings.defaults().items()}
