"""The whole reviews that a recipe names, from which a network learns to divide sentences and read them in context."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from itertools import islice
from pathlib import Path

from proscons.formats.corpora.points import PointedReview, read_glossary, read_pointed, review_key
from proscons.formats.tables.records import ReadOptions
from proscons.text.sentences import split_sentences
from proscons.text.tokens import ChunkTokens, fingerprint
from proscons.training.data.dataset import Dataset
from proscons.training.data.noise import Glossary, noisy, reworded, translated
from proscons.training.data.passages import Passage, passage_of, target_of, whole_sentences
from proscons.training.data.sources import Sources, review_texts
from proscons.training.settings.data import Source, Translation

_DEV_SHARE = 20
_NOISY_SHARE = 0.4
_MOST_SENTENCES = 60
# "Great!" is in every set. Only a sentence of so many letters shows that it was copied from a held-out review.
_TELLING_LETTERS = 20


@dataclass(frozen=True)
class ReviewData:
    # One list, and one weight, for each of the recipe's sources.
    train: list[list[Passage]]
    weights: list[float]
    dev: dict[str, list[Passage]]
    translations: list[tuple[Translation, Glossary]]

    def epoch(self, draw: random.Random) -> Iterator[Passage]:
        """Each review as often as its weight says, some with noise, and the translations."""
        for passages, weight in zip(self.train, self.weights, strict=True):
            for passage in passages:
                for _ in range(int(weight + draw.random())):
                    yield noisy(passage, draw) if draw.random() < _NOISY_SHARE else passage
                for translation, glossary in self.translations:
                    if fnmatch(passage.source, translation.sources) and draw.random() < translation.share:
                        yield noisy(reworded(passage, partial(translated, glossary=glossary, draw=draw)), draw)

    def new_words(self) -> dict[str, str | None]:
        """The words that deserve a vector of their own, each with the word to start from if a glossary has one."""
        cut = ChunkTokens()
        parts = (part for passages in self.train for each in passages for parts in each.sentences for part in parts)
        counts = Counter(word for part in parts for word in cut.tokenize(part.text))
        words: dict[str, str | None] = {word: None for word, count in counts.most_common() if count > 2}
        for translation, glossary in self.translations:
            if translation.columns[0] == 0:
                words |= {word: equivalents[0] for word, equivalents in glossary.items()}
        return words


def review_data(sources: Sources, sentences: Dataset) -> ReviewData:
    data = sources.recipe.data
    train = [_passages(sources, source, sentences) for source in data.reviews]
    dev = {
        f"{Path(source.path).name} {' '.join(source.only)}".strip(): list(map(passage_of, _reviews(sources, source)))
        for source in data.dev_reviews
    }
    translations: list[tuple[Translation, Glossary]] = [
        (each, read_glossary(Path(each.glossary), *each.columns)) for each in data.translations
    ]
    return ReviewData(train, [source.weight for source in data.reviews], dev, translations)


def _passages(sources: Sources, source: Source, sentences: Dataset) -> list[Passage]:
    if source.unit == "points":
        return [passage_of(review) for review in unseen_reviews(sources, source)]
    if source.unit == "reviews":
        # They have no labels of their own, and take those that their sentences have alone.
        return _labelled_by(sentences, sources, source)
    return [whole_sentences([example.text], [target_of(example.label)]) for example in sources.train(source)]


def is_dev_review(review: PointedReview) -> bool:
    return int(review_key(review.text), 16) % _DEV_SHARE == 0


def unseen_reviews(sources: Sources, source: Source) -> Iterator[PointedReview]:
    """Those that are not in the dev and excluded data, and share no telling sentence with it."""
    for review in _reviews(sources, source):
        prints = (fingerprint(review.text[start:end]) for start, end in split_sentences(review.text))
        telling = [fingerprint(review.text), *(each for each in prints if len(each) >= _TELLING_LETTERS)]
        if sources.held_out.isdisjoint(telling):
            yield review


def _reviews(sources: Sources, source: Source) -> Iterator[PointedReview]:
    for path in sources.paths(source):
        for review in read_pointed(path, sources.folder):
            is_wanted = any(fnmatch(review.source, pattern) for pattern in source.only or ["*"])
            is_left_out = any(fnmatch(review.source, pattern) for pattern in source.without)
            is_in_part = source.part == "all" or is_dev_review(review) == (source.part == "dev")
            if review.pieces and is_wanted and is_in_part and not is_left_out:
                yield review


def _labelled_by(sentences: Dataset, sources: Sources, source: Source) -> list[Passage]:
    rows = dict(zip(sentences.texts, range(len(sentences.texts)), strict=True))
    texts = list(review_texts(sources.paths(source), ReadOptions(text_column=source.column)))
    passages = []
    for text in islice(random.Random(0).sample(texts, len(texts)), source.limit):
        # A held-out sentence is not among the labelled ones, and so drops out here too.
        own = [sentence for start, end in split_sentences(text) if (sentence := text[start:end]) in rows]
        if own := own[:_MOST_SENTENCES]:
            passages.append(whole_sentences(own, [tuple(sentences.targets[rows[each]].tolist()) for each in own]))
    return passages
