"""Problems that the bank lacks: many complaints tell one story about a thing that no known point is about."""

from typing import NamedTuple

import numpy as np

from proscons.arrays import unit_rows
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.themes.batch import Batch
from proscons.themes.phrases import NAMING_FINDINGS, best_phrase, is_proper_name

# A subject is a thing that so many reviews name, and such a share of them.
_LEAST_REVIEWS, _LEAST_SHARE = 5, 0.003
# It is so many times as common in complaints as in praise. The product itself, and "the room", are common in both.
_LEAST_ONE_SIDEDNESS = 5
# Its findings are this near their mean, so they tell one story.
_LEAST_COHERENCE = 0.6
# Unless they are nearer still, a phrase must say what is wrong, and they must make up this share of the known points
# that they would count for. A small part of a known point is only an instance of it.
_PLAIN_COHERENCE, _LEAST_DOMINANCE, _LARGE_SHARE = 0.88, 0.4, 0.1
# And no more than this share of them would count for points whose examples often name it.
_MOST_FAMILIAR = 0.3
# Nor is the encoder this sure of one known point: a filthy carpet is poor cleanliness.
_MOST_CERTAIN = 0.6
# A finding with the word belongs if it is this near the mean.
_LEAST_NEARNESS = 0.35
_MOST_THEMES = 30
_SHORTEST_WORD, _LONGEST_ENDING = 3, 3
_SAME_WORD = 0.55
# A word that more points than this are known by, as "they", is no subject.
_MOST_POINTS = 60


class OwnTheme(NamedTuple):
    # The subject's shortest form first.
    words: tuple[str, ...]
    centre: Floats
    # The known point that most of its findings would count for.
    point: int
    # In the reviewers' words, if they have any that read as a name.
    name: str | None = None

    def members(self, batch: Batch, chances: Floats) -> tuple[Integers, Floats]:
        """The findings of the batch that belong, and how typical each is."""
        holding = batch.holding(self.words)
        nearness = batch.vectors[holding] @ self.centre
        return holding[nearness >= _LEAST_NEARNESS], nearness[nearness >= _LEAST_NEARNESS]


def own_themes(
    encoder: PointEncoder, cons: Batch, pros: Batch | None, chances: Floats, rows: Integers
) -> list[OwnTheme]:
    """`chances` has each con's for some of the encoder's points, and `rows` says which."""
    reviews = len(np.unique(cons.reviews))
    least = max(_LEAST_REVIEWS, _LEAST_SHARE * reviews)
    is_explained = np.zeros(len(cons.texts), bool)
    totals = chances.sum(axis=0) + 1
    themes: list[OwnTheme] = []
    for words in subjects(encoder, cons, least):
        holding = cons.holding(words)
        mean, masses = cons.vectors[holding].mean(axis=0), chances[holding].sum(axis=0)
        is_general = 2 * masses.sum() < len(holding)
        # A thing that people suddenly complain of is one story, however they word it.
        is_new = cons.is_burst(holding)
        is_story = is_new or (
            np.linalg.norm(mean) >= _LEAST_COHERENCE and _is_one_sided(words, len(holding), cons, pros)
        )
        if is_general or not is_story:
            continue
        theme = OwnTheme(words, unit_rows(mean), int(masses.argmax()))
        members = theme.members(cons, chances)[0]
        # One story may have two subjects, as "hinge" and "lid", and is one theme all the same.
        if len(np.unique(cons.reviews[members])) < least or is_explained[members].mean() > 0.5:
            continue
        texts = [cons.texts[member] for member in members[:NAMING_FINDINGS]]
        if is_proper_name(encoder, words, texts):
            continue
        is_explained[members] = True
        is_familiar = masses[np.isin(rows, encoder.points_known_by(words))].sum() > _MOST_FAMILIAR * masses.sum()
        if is_familiar or masses.max() > _MOST_CERTAIN * len(holding):
            continue
        is_plain = is_new or np.linalg.norm(mean) >= _PLAIN_COHERENCE
        if (
            is_plain
            or len(members) >= _LARGE_SHARE * reviews
            or masses @ (masses / totals) >= _LEAST_DOMINANCE * masses.sum()
        ):
            name = best_phrase(encoder, words, texts, theme.centre)
            themes += [theme._replace(name=name)] if name or is_plain else []
        if len(themes) == _MOST_THEMES:
            break
    return themes


def _is_one_sided(words: tuple[str, ...], count: int, cons: Batch, pros: Batch | None) -> bool:
    if pros is None:
        return True
    return count / len(cons.texts) >= _LEAST_ONE_SIDEDNESS * len(pros.holding(words)) / len(pros.texts)


def subjects(encoder: PointEncoder, batch: Batch, least: float) -> list[tuple[str, ...]]:
    """Each with its forms, as "hinge" and "hinges". The commonest come first, and an unknown word may be one."""
    counts = batch.word_counts()
    words = sorted((word for word in counts if _may_be_subject(encoder, word)), key=lambda word: (len(word), word))
    forms: dict[str, list[str]] = {}
    vectors = dict(zip(words, encoder.encode(words), strict=True))
    for word in words:
        stems = [word[:-ending] for ending in range(1, _LONGEST_ENDING + 1) if word[:-ending] in forms]
        # "Handle" is no form of "hand".
        stem = next((stem for stem in stems if vectors[stem] @ vectors[word] >= _SAME_WORD), word)
        forms.setdefault(stem, []).append(word)
    totals = {stem: sum(map(counts.__getitem__, own)) for stem, own in forms.items()}
    common = sorted((stem for stem in totals if totals[stem] >= least), key=lambda stem: -totals[stem])
    return [tuple(forms[stem]) for stem in common if len(encoder.points_known_by([stem])) <= _MOST_POINTS]


def _may_be_subject(encoder: PointEncoder, word: str) -> bool:
    if len(word) < _SHORTEST_WORD or not word.isalpha():
        return False
    roles = encoder.roles_of(word)
    return roles is None or roles.is_thing
