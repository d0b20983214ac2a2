"""The data that a recipe names."""

from typing import Literal

from proscons.errors import InputError
from proscons.training.settings.values import Amount, Count, Settings


class Source(Settings, frozen=True):
    """A file, or a glob of files, below the data folder. A path that starts with "./" or "../" is beside the recipe."""

    path: str
    unit: Literal["sentences", "reviews", "clauses", "opinions", "words", "vocabulary", "points"] = "sentences"
    # For a set without a dev split: a tenth of its reviews is "dev", the rest "train".
    part: Literal["all", "train", "dev"] = "all"
    column: str | None = None
    # The label of every row, for a word list.
    label: str | None = None
    # Sentences to put each word of a list into, at "{}".
    frames: tuple[str, ...] = ("{}",)
    # The labels to keep; all when empty.
    keep: tuple[str, ...] = ()
    # For "points": patterns for the sources whose reviews to leave out, and to take; all when empty.
    without: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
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


class Translation(Settings, frozen=True):
    """Word-by-word copies of some labelled reviews, in a language that has too few."""

    # A pattern for the reviews' sources, as "da/*".
    sources: str
    # A file of words with their equivalents, and the two of its columns to go from and to.
    glossary: str
    columns: tuple[int, int] = (0, 1)
    # The share of those reviews that get a copy in an epoch.
    share: Amount = 0.5


class DataSettings(Settings, frozen=True):
    train: tuple[Source, ...] = ()
    dev: tuple[Source, ...] = ()
    exclude: tuple[Source, ...] = ()
    teaching: tuple[Teaching, ...] = ()
    # Whole reviews. With these, a stack learns to divide sentences and to judge them in context.
    reviews: tuple[Source, ...] = ()
    dev_reviews: tuple[Source, ...] = ()
    translations: tuple[Translation, ...] = ()
    # Text for `proscons embed`.
    corpus: tuple[Source, ...] = ()
    # Markdown for the end of the model card.
    notes: str = ""

    def __post_init__(self) -> None:
        if any(source.unit == "clauses" for source in (*self.dev, *self.exclude)):
            raise InputError('clauses are only trained on; in dev and exclude, use unit = "reviews"')
