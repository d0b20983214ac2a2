"""The data that a recipe names."""

from typing import Literal

from proscons.errors import InputError
from proscons.training.settings.values import Amount, Count, Settings


class Source(Settings, frozen=True):
    """A file, or a glob of files, below the data folder. A path that starts with "./" or "../" is beside the recipe."""

    path: str
    unit: Literal["sentences", "reviews", "clauses", "opinions", "words", "vocabulary"] = "sentences"
    # For a set without a dev split: a tenth of its reviews is "dev", the rest "train".
    part: Literal["all", "train", "dev"] = "all"
    column: str | None = None
    # The label of every row, for a word list.
    label: str | None = None
    # Sentences to put each word of a list into, at "{}".
    frames: tuple[str, ...] = ("{}",)
    # The labels to keep; all when empty.
    keep: tuple[str, ...] = ()
    limit: Count | None = None
    weight: Amount = 1.0
    terms: str = ""


class Teaching(Settings, frozen=True):
    """Unlabelled sentences that a teacher labels for the student."""

    teacher: str
    cache: str
    pool: tuple[Source, ...]
    count: Count
    # A model whose doubts choose the sentences. Without one they are drawn at random.
    guide: str | None = None
    weight: Amount = 1.0


class DataSettings(Settings, frozen=True):
    train: tuple[Source, ...] = ()
    dev: tuple[Source, ...] = ()
    exclude: tuple[Source, ...] = ()
    teaching: tuple[Teaching, ...] = ()
    # Text for `proscons embed`.
    corpus: tuple[Source, ...] = ()
    # Markdown for the end of the model card.
    notes: str = ""

    def __post_init__(self) -> None:
        if any(source.unit == "clauses" for source in (*self.dev, *self.exclude)):
            raise InputError('clauses are only trained on; in dev and exclude, use unit = "reviews"')
