"""A part that breaks is a problem of its own: "mic stopped working" calls for another remedy than "strap broke"."""

from typing import NamedTuple

import numpy as np

from proscons.arrays import unit_rows
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.text.labels import PRO
from proscons.themes.anchors import Anchors
from proscons.themes.batch import Batch
from proscons.themes.own_words import subjects
from proscons.themes.phrases import NAMING_FINDINGS, best_phrase, is_proper_name

# The bank's topic for the ways in which things give out.
_BREAKING = "durability"
_LEAST_CHANCE = 0.35
_LEAST_REVIEWS, _LEAST_SHARE = 5, 0.03
# People say "love this headset" of the product, but seldom give so general a verdict on a part.
_MOST_GENERAL = 0.12
_SYNONYM = 0.85


class BrokenPart(NamedTuple):
    # The part's commonest word first.
    words: tuple[str, ...]
    # The columns of the points that say that something broke, and the likeliest of them.
    breaking: Integers
    point: int = 0
    name: str | None = None

    def members(self, batch: Batch, chances: Floats) -> tuple[Integers, Floats]:
        holding = batch.holding(self.words)
        broke = chances[np.ix_(holding, self.breaking)].sum(axis=1)
        return holding[broke >= _LEAST_CHANCE], broke[broke >= _LEAST_CHANCE]


def broken_parts(
    encoder: PointEncoder, cons: Batch, pros: Batch | None, chances: Floats, rows: Integers
) -> list[BrokenPart]:
    """`chances` has each con's for some of the encoder's points, and `rows` says which."""
    breaking = np.flatnonzero([encoder.points[row].topics["en"] == _BREAKING for row in rows])
    least = max(_LEAST_REVIEWS, _LEAST_SHARE * len(np.unique(cons.reviews)))
    if (chances[:, breaking].sum(axis=1) >= _LEAST_CHANCE).sum() < least:
        return []
    is_taken, parts = np.zeros(len(cons.texts), bool), []
    for words in _with_synonyms(encoder, subjects(encoder, cons, least / 4)):
        part = BrokenPart(words, breaking)
        members = part.members(cons, chances)[0]
        if len(np.unique(cons.reviews[members])) < least or is_taken[members].mean() > 0.5:
            continue
        texts = [cons.texts[member] for member in members[:NAMING_FINDINGS]]
        if _general_share(encoder, words, cons, pros, chances) > _MOST_GENERAL or is_proper_name(encoder, words, texts):
            continue
        is_taken[members] = True
        point = breaking[chances[np.ix_(members, breaking)].sum(axis=0).argmax()]
        name = best_phrase(encoder, words, texts, unit_rows(cons.vectors[members].mean(axis=0)))
        parts.append(part._replace(point=int(point), name=name))
    return parts


def _with_synonyms(encoder: PointEncoder, forms: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Each subject that the encoder knows, joined to the commonest one that means the same."""
    forms = [own for own in forms if encoder.roles_of(own[0])]
    vectors = encoder.encode([own[0] for own in forms])
    joined: dict[int, tuple[str, ...]] = {}
    for own, is_same in zip(forms, vectors @ vectors.T >= _SYNONYM, strict=True):
        first = int(is_same.argmax())
        joined[first] = joined.get(first, ()) + own
    return list(joined.values())


def _general_share(
    encoder: PointEncoder, words: tuple[str, ...], cons: Batch, pros: Batch | None, chances: Floats
) -> float:
    """How much of what is said with these words, on both sides, is a general verdict."""
    specific = chances[cons.holding(words)].sum(axis=1)
    if pros is not None:
        praise = Anchors.of(encoder, encoder.rows_of(PRO)).chances(pros.vectors[pros.holding(words)])
        specific = np.append(specific, praise.sum(axis=1))
    return float(1 - specific.mean())
