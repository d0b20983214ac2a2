"""The data that a recipe names, with dev and test sentences kept out of everything that is trained on."""

import random
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from proscons.errors import InputError
from proscons.formats.corpora.labelled import Example, read_examples, read_opinions
from proscons.formats.corpora.points import read_pointed, review_key
from proscons.formats.corpora.wordlists import read_words
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.text.labels import MIXED
from proscons.text.sentences import split_sentences
from proscons.text.tokens import ChunkTokens, fingerprint
from proscons.training.data.clauses import contrasts
from proscons.training.recipe import Recipe
from proscons.training.settings.data import Source

_DEV_SHARE = 10


def is_dev(example: Example) -> bool:
    """A fixed tenth of any data, by review where there is one."""
    return zlib.crc32(example.group.encode()) % _DEV_SHARE == 0


@dataclass(frozen=True)
class Sources:
    folder: Path
    recipe: Recipe
    # Several teachers may share one pool, which takes half a minute to read.
    _read_for_training: dict[Source, list[Example]] = field(default_factory=dict, init=False, repr=False)

    def dev(self, source: Source) -> list[Example]:
        return _sample([example for example in self._read(source) if example.label != MIXED], source)

    def train(self, source: Source) -> list[Example]:
        if source not in self._read_for_training:
            examples = self._clauses(source) if source.unit == "clauses" else self._read(source)
            examples = (example for example in examples if example.label != MIXED)
            unseen = [example for example in examples if fingerprint(example.text) not in self.held_out]
            self._read_for_training[source] = _sample(unseen, source)
        return self._read_for_training[source]

    def _clauses(self, source: Source) -> Iterator[Example]:
        """Only of the sentences that are not held out."""
        sentences = [example.text for example in self.train(replace(source, unit="reviews", limit=None))]
        for index, clauses in contrasts(sentences).items():
            yield from (Example(sentences[index][start:end], source.label or "", None, {}) for start, end in clauses)

    @cached_property
    def held_out(self) -> set[str]:
        sources = (*self.recipe.data.dev, *self.recipe.data.exclude)
        return {fingerprint(example.text) for source in sources for example in self._read(source)}

    def _read(self, source: Source) -> Iterator[Example]:
        for example in _examples(self.paths(source), source, self.folder):
            if source.part != "all" and is_dev(example) != (source.part == "dev"):
                continue
            if not source.keep or example.label in source.keep:
                yield example

    def paths(self, source: Source) -> list[Path]:
        pattern = self.folder / source.path
        paths = sorted(pattern.parent.glob(pattern.name))
        if not paths:
            raise InputError(f"recipe {self.recipe.name}: no file {pattern}; pass the folder that holds the data")
        return paths


def _examples(paths: list[Path], source: Source, folder: Path) -> Iterable[Example]:
    options = ReadOptions(text_column=source.column)
    match source.unit:
        case "sentences":
            return read_examples(paths, options)
        case "words":
            framed = (frame.replace("{}", w) for path in paths for w in read_words(path) for frame in source.frames)
            return (Example(text, source.label or "", None, {}) for text in framed)
        case "opinions":
            return (example for path in paths for example in _opinion_phrases(path))
        case "reviews" | "clauses":
            label = source.label or ""
            return (
                Example(t[a:b], label, None, {}) for t in review_texts(paths, options) for a, b in split_sentences(t)
            )
        case "points":
            reviews = (review for path in paths for review in read_pointed(path, folder))
            return (Example(r.text[p.start : p.end], p.side, review_key(r.text), {}) for r in reviews for p in r.pieces)
        case "vocabulary":
            cut = ChunkTokens()
            counts = Counter(word for text in review_texts(paths, options) for word in cut.tokenize(text))
            return (Example(word, "", None, {}) for word, _ in counts.most_common(source.limit))


def review_texts(paths: list[Path], options: ReadOptions) -> Iterator[str]:
    for review in read_reviews(paths, options):
        # The body, or the one box that the recipe names, without the headings that joining adds.
        body = review.fields.get(review.body_column or review.pieces[0].column) if review.pieces else review.text
        if isinstance(body, str):
            yield body


def _opinion_phrases(path: Path) -> Iterator[Example]:
    """Each polar expression with its target, unless an opposite expression lies in between."""
    for sentence, opinions in read_opinions(path):
        for opinion in opinions:
            target = opinion.target or (opinion.start, opinion.end)
            start, end = min(opinion.start, target[0]), max(opinion.end, target[1])
            if any(other.label != opinion.label and other.start < end and start < other.end for other in opinions):
                start, end = opinion.start, opinion.end
            yield Example(sentence.text[start:end], opinion.label, sentence.review, {})


def _sample(examples: list[Example], source: Source) -> list[Example]:
    if source.limit is None or len(examples) <= source.limit:
        return examples
    return random.Random(0).sample(examples, source.limit)
