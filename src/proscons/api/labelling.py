"""The jobs behind `proscons label`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from proscons.api.model import LanguageChoice, check_language
from proscons.errors import InputError
from proscons.formats.tables.boxes import BoxedReview, BoxOptions, boxed_reviews, read_boxed_reviews
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import input_files
from proscons.labelling import correction
from proscons.labelling.coverage import CoverageReport, coverage, labels_by_strategy, matcher_baseline
from proscons.labelling.dictionary import read_dictionary
from proscons.labelling.matching import Labelling, all_keyphrases, labelling, match_reviews
from proscons.labelling.reviews import Keyphrase, PreparedReview, prepare
from proscons.labelling.strategies import MEANING, chosen_strategy


@dataclass(frozen=True)
class Corpus:
    reviews: list[PreparedReview]
    # From a saved dictionary. Without one, the reviews' own phrases make the global lists.
    phrases: list[Keyphrase] | None = None

    @classmethod
    def read(cls, paths: Sequence[Path], options: BoxOptions, language: str, dictionary: Path | None) -> "Corpus":
        name, sources = ", ".join(map(str, paths)), read_boxed_reviews(paths, options)
        if options.needs_text and sources and not any(source.body for source in sources):
            raise InputError(f"{name}: none of the {len(sources):,} reviews has a text beside its boxes; add the texts")
        return cls.of(name, sources, language, dictionary)

    @classmethod
    def of(cls, name: str, sources: Sequence[BoxedReview], language: str, dictionary: Path | None) -> "Corpus":
        check_language(language)
        if dictionary is None:
            if not any(box for source in sources for box in source.boxes.values()):
                raise InputError(
                    f"{name}: no pros or cons boxes in {len(sources):,} reviews",
                    "name their columns with {pros_column} and {cons_column}, or pass {phrases}",
                )
            return cls([prepare(source, language) for source in sources])
        saved = read_dictionary(dictionary)
        by_id = {str(review.id): review.keyphrases for review in saved}
        reviews = [prepare(source, language) for source in sources]
        reviews = [replace(own, keyphrases=own.keyphrases or by_id.get(str(own.id), [])) for own in reviews]
        return cls(reviews, all_keyphrases(saved))

    def label(self, match: str, scope: str) -> Labelling:
        return labelling(self.reviews, match_reviews(self.reviews, match, scope, self.phrases))

    def coverage(self, match: str) -> CoverageReport:
        labels = labels_by_strategy(self.reviews, self.phrases)
        baseline = matcher_baseline(self.reviews, self.phrases, "ordered" if match == MEANING else match)
        return CoverageReport({name: coverage(own) for name, own in labels.items()}, baseline)

    def sample(self, count: int, match: str, scope: str, seed: int) -> list[correction.Checked]:
        return correction.sample(self.reviews, count, match, scope, self.phrases, seed)


def corrected(paths: Sequence[Path], options: ReadOptions) -> tuple[Labelling, dict[str, correction.Precision]]:
    """The corrected test set, and each strategy's precision."""
    rows = [row for path, _ in input_files(paths) for row in correction.read_corrected(path, options)]
    if not rows:
        raise InputError(f"{', '.join(map(str, paths))}: no sentences", "give the sheet that {sample} wrote")
    return Labelling.of(row.sentence for row in rows), correction.precisions(rows)


def label(
    reviews: str | Path | Iterable[Mapping[str, Any] | str],
    *,
    match: str | None = None,
    scope: str | None = None,
    phrases: str | Path | None = None,
    language: LanguageChoice = "auto",
) -> Labelling:
    """Label the sentences of reviews with the keyphrases of their pros and cons boxes.

    `reviews` is a file or folder, a data frame, or rows such as {"text": ..., "pros": ..., "cons": ...}.
    `phrases` is a dictionary that `proscons label` saved. `match` is "meaning", or "ordered" if `scope` or `phrases`
    is given.
    """
    match, scope = chosen_strategy(match, scope, uses_dictionary=phrases is not None)
    dictionary = None if phrases is None else Path(phrases)
    if isinstance(reviews, str | Path):
        return Corpus.read([Path(reviews)], BoxOptions(), language, dictionary).label(match, scope)
    return Corpus.of("reviews", boxed_reviews(reviews, BoxOptions()), language, dictionary).label(match, scope)
