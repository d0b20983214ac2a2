"""What the encoder of points learns from: findings with their names, and copies of them in the other languages."""

import random
from collections import Counter, defaultdict
from fnmatch import fnmatch
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from proscons.formats.corpora.points import read_glossary, source_rows
from proscons.models.points import read_bank, read_table
from proscons.text.labels import NEUTRAL
from proscons.text.sentences import split_sentences
from proscons.text.tokens import fingerprint
from proscons.training.data.noise import noisy_text, translated
from proscons.training.data.reviews import is_dev_review, unseen_reviews
from proscons.training.data.sources import Sources
from proscons.training.recipe import Recipe
from proscons.training.settings.data import DataSettings, Source

HERE = Path(__file__).parent
POINTS = HERE.parent / "points"
BANK = read_bank(HERE)
# The bank's keys for each of the labellers' names, by side. A name that fits no point is not here.
KEYS = {(row["side"], row["name"]): row["key"].split() for row in read_table(HERE / "names.tsv")}
KEYS |= {(point.side, point.names["en"]): [point.key] for point in BANK}
SCORED = DataSettings(exclude=(Source("coded/sentences/*", "points"), Source("coded/issues/*", "points")))
NOISY_SHARE = 0.3
# One coded batch in so many is kept from the encoder, so that `weighing.py` sees how it errs on new reviews.
HELD_OUT_PRODUCTS = 7
LEAST_USES = 3
# A plain name, as "poor wifi", is also put in other words. Or else a strong verdict would hide its subject.
PLAIN_VERDICTS = {"con": ("poor", "bad"), "pro": ("good", "great")}
VERDICTS = {
    "con": ("awful", "terrible", "horrible", "useless", "rubbish", "dreadful", "disappointing", "lousy", "the worst"),
    "pro": ("amazing", "excellent", "fantastic", "brilliant", "superb", "awesome", "lovely", "perfect", "the best"),
}
FRAMES = ("{verdict} {subject}.", "{verdict} {subject}!", "The {subject} is {verdict}.", "{subject} was {verdict}")


def glossary(language, source, target):
    return read_glossary(POINTS / "glossary" / f"{language}.tsv", source, target)


# For each language: the glossaries that copy its examples into another, and the share that each copies in an epoch.
TRANSLATIONS = {
    "en": [(glossary("en", 0, 1), 0.3)],
    "da": [(glossary("da", 0, 1), 0.6)],
    "sv": [(glossary("sv", 0, 1), 0.3)],
    "no": [({}, 1.0), (glossary("da", 1, 0), 0.2), (glossary("sv", 1, 0), 0.3)],
}


class Example(NamedTuple):
    language: str
    text: str
    side: str
    # Empty for a general verdict.
    names: tuple[str, ...]
    # That of its product, if it was coded with one.
    codebook: str = ""


def example(language, text, side, names, codebook=""):
    specific = tuple(name for name in names if KEYS.get((side, name)) != ["general"])
    return Example(language, text, side, specific, codebook)


def review_examples(review):
    language = "no" if review.source.startswith("written") else review.source[:2]
    pieces = [piece for piece in review.pieces if piece.side != NEUTRAL]
    examples = [
        example(language, review.text[each.start : each.end], each.side, each.names, review.codebook) for each in pieces
    ]
    # The sentiment model misses some cuts, so two points may also arrive as one finding.
    starts = {start for start, _ in split_sentences(review.text)}
    for first, second in pairwise(review.pieces):
        if second.start not in starts and first.side == second.side != NEUTRAL:
            text = review.text[first.start : second.end]
            examples.append(example(language, text, first.side, (*first.names, *second.names), review.codebook))
    return examples


def reworded_names(named):
    draw = random.Random(0)
    for side, name in named:
        first, _, subject = name.partition(" ")
        for frame in draw.sample(FRAMES, 2) if first in PLAIN_VERDICTS[side] and subject else ():
            yield Example("en", frame.format(verdict=draw.choice(VERDICTS[side]), subject=subject), side, (name,))


def read_examples(data, without):
    """The training examples, the dev examples, and each held-out product's reviews.

    `without` holds patterns for the sources to leave out.
    """
    sources = Sources(data, Recipe(data=SCORED))
    train, dev, products = [], [], defaultdict(list)
    for path in (POINTS / "*.labels.xz", POINTS / "written/*.txt", POINTS / "en-written/*.txt"):
        for review in unseen_reviews(sources, Source(str(path.resolve()), "points", without=tuple(without))):
            if review.codebook and int(review.codebook, 16) % HELD_OUT_PRODUCTS == 0:
                products[review.codebook].append(review)
            else:
                (dev if is_dev_review(review) else train).extend(review_examples(review))
    for row in source_rows(data / "coded/points.jsonl.xz"):
        is_left_out = any(fnmatch(row["source"].replace(" ", "_"), pattern) for pattern in without)
        if not is_left_out and fingerprint(row["text"]) not in sources.held_out:
            names = () if row["point"].startswith("(") else (row["point"].lower(),)
            train.append(example("en", row["text"], row["side"], names))
    # A name is an example of itself, so that a user's codebook and queries are understood too.
    named = {(each.side, name) for each in train for name in each.names}
    issues = issues_of(train)
    train += [Example("en", name, side, (name,)) for side, name in sorted(named)]
    train += [Example("en", name, side, (name,), codebook) for codebook, side, name in issues]
    train += reworded_names(sorted(named))
    points = {point.key: point for point in BANK}
    written = [
        (language, row["text"], points[row["key"]])
        for language in ("en", "no")
        for row in read_table(HERE / f"examples-{language}.tsv")
    ]
    written += [(code.replace("nb", "no"), name, point) for point in BANK for code, name in point.names.items()]
    train += [Example(language, text, point.side, (point.names["en"],)) for language, text, point in written]
    return train, dev, list(products.values())


def issues_of(examples):
    """The codebook, the side and the name of each issue that recurs in its product."""
    uses = Counter((each.codebook, each.side, name) for each in examples if each.codebook for name in each.names)
    return sorted(issue for issue, count in uses.items() if count >= LEAST_USES)


def with_copies(examples, draw: random.Random):
    """One epoch's examples: some with typos, and some once more in another language."""
    epoch = []
    for each in examples:
        epoch.append(each._replace(text=noisy_text(each.text, draw)) if draw.random() < NOISY_SHARE else each)
        for words, share in TRANSLATIONS[each.language]:
            if draw.random() < share:
                epoch.append(each._replace(text=noisy_text(translated(each.text, words, draw), draw)))
    return epoch
