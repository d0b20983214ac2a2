"""Themes that the bank lacks: many findings tell the same story about a thing that no known point is about."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from proscons.arrays import unit_rows
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.themes.batch import Batch
from proscons.themes.quotes import readable

# A subject is a word that so many reviews use, and that an analyst might put in a name.
_LEAST_REVIEWS = 4
_LEAST_NAMING_CHANCE = 0.15
# Its findings are this near their mean, so they make one point. Those about "the room" or "the app" are not.
_LEAST_COHERENCE = 0.72
# And the word alone is not this near the known point that they would otherwise count for.
_MOST_FAMILIARITY = 0.15
# A finding with the word belongs if it is this near the mean.
_LEAST_NEARNESS = 0.45
_MOST_THEMES = 30

_SHORTEST_WORD, _LONGEST_ENDING = 3, 3
_NAMING_FINDINGS, _NAME_WORDS, _NAME_CANDIDATES = 60, range(2, 6), 40
_CLAUSE = re.compile(r"[^.,;:!?()\"“”«»]+")
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


class OwnTheme(NamedTuple):
    # The subject's shortest form first.
    words: tuple[str, ...]
    name: str
    centre: Floats
    # The known point that is nearest.
    point: int

    def members(self, batch: Batch) -> tuple[Integers, Floats]:
        """The findings of the batch that belong, and how typical each is."""
        holding = batch.holding(self.words)
        nearness = batch.vectors[holding] @ self.centre
        return holding[nearness >= _LEAST_NEARNESS], nearness[nearness >= _LEAST_NEARNESS]


def own_themes(encoder: PointEncoder, batch: Batch, chances: Floats, anchors: Floats) -> list[OwnTheme]:
    """`chances` has each finding's for each known point, and `anchors` those points' unit vectors."""
    is_specific = chances.sum(axis=1) > 0.5
    is_taken = np.zeros(len(batch.texts), bool)
    subjects = _subjects(encoder, batch)
    themes: list[OwnTheme] = []
    for words, word_vector in zip(subjects, encoder.encode([words[0] for words in subjects]), strict=True):
        holding = batch.holding(words)
        mean = batch.vectors[holding].mean(axis=0)
        if np.linalg.norm(mean) < _LEAST_COHERENCE or is_specific[holding].mean() < 0.5:
            continue
        point = int(chances[holding].sum(axis=0).argmax())
        theme = OwnTheme(words, "", unit_rows(mean), point)
        members = theme.members(batch)[0]
        # One story may have two subjects, as "hinge" and "lid", and is one theme all the same.
        is_new = len(set(batch.reviews[members].tolist())) >= _LEAST_REVIEWS and is_taken[members].mean() < 0.5
        if is_new and word_vector @ anchors[point] < _MOST_FAMILIARITY:
            texts = [batch.texts[member] for member in members[:_NAMING_FINDINGS]]
            if name := _name(encoder, theme, texts):
                themes.append(theme._replace(name=name))
                is_taken[members] = True
        if len(themes) == _MOST_THEMES:
            break
    return themes


def _subjects(encoder: PointEncoder, batch: Batch) -> list[tuple[str, ...]]:
    """Each with its forms, as "hinge" and "hinges". Those that most findings might be named for come first."""
    counts = {
        word: count for word, count in batch.word_counts().items() if word.isalpha() and len(word) >= _SHORTEST_WORD
    }
    forms: dict[str, list[str]] = {}
    for word in sorted(counts, key=lambda word: (len(word), word)):
        stems = (word[:-ending] for ending in range(1, _LONGEST_ENDING + 1) if len(word) > 2 * ending + 1)
        forms.setdefault(next((stem for stem in stems if stem in forms), word), []).append(word)
    totals = {
        stem: total for stem, own in forms.items() if (total := sum(map(counts.__getitem__, own))) >= _LEAST_REVIEWS
    }
    chances = dict(zip(totals, encoder.naming_chances(list(totals)).tolist(), strict=True))
    stems = [stem for stem in totals if chances[stem] >= _LEAST_NAMING_CHANCE]
    return [tuple(forms[stem]) for stem in sorted(stems, key=lambda stem: -totals[stem] * chances[stem])]


def _name(encoder: PointEncoder, theme: OwnTheme, texts: Sequence[str]) -> str | None:
    """The phrase around the subject that best says what the findings say. None if it is a brand or a person."""
    phrases = Counter(phrase for text in texts for phrase in set(_phrases(text, theme.words)))
    if _is_proper_name(theme.words, texts) or not phrases:
        return None
    words = list({word for phrase in phrases for word in phrase})
    naming = dict(zip(words, encoder.naming_chances(words).tolist(), strict=True))

    def wording(phrase: tuple[str, ...]) -> float:
        # A name opens and closes with words that carry meaning, and is in words that others use too.
        return float(min(naming[phrase[0]], naming[phrase[-1]], _LEAST_NAMING_CHANCE) * phrases[phrase] ** 0.25)

    candidates = sorted(phrases, key=lambda phrase: (-wording(phrase), len(phrase), phrase))[:_NAME_CANDIDATES]
    nearness = encoder.encode([" ".join(phrase) for phrase in candidates]) @ theme.centre
    merits = [
        wording(phrase) * max(near, 0) ** 2 / len(phrase) ** 0.2
        for phrase, near in zip(candidates, nearness, strict=True)
    ]
    return " ".join(candidates[int(np.argmax(merits))])


def _phrases(text: str, subject: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for clause in _CLAUSE.findall(readable(text)):
        written = _WORD.findall(clause)
        words = [word.lower() for word in written]
        for size in _NAME_WORDS:
            for start in range(len(words) - size + 1):
                has_name = any(word.istitle() for word in written[max(start, 1) : start + size])
                if not has_name and any(word in subject for word in words[start : start + size]):
                    yield tuple(words[start : start + size])


def _is_proper_name(subject: Sequence[str], texts: Iterable[str]) -> bool:
    """Whether it mostly has a capital, where it does not open its finding."""
    later = [word for text in texts for word in _WORD.findall(text)[1:] if word.lower() in subject]
    return 2 * sum(word.istitle() for word in later) > len(later)
