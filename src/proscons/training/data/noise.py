"""Copies of labelled text as it might have arrived: mistyped, unpunctuated, or in a neighbouring language."""

import random
import re
from collections.abc import Callable, Mapping, Sequence

from proscons.training.data.passages import Part, Passage

# A word's equivalents in one other language.
Glossary = Mapping[str, Sequence[str]]

_WORD = re.compile(r"[^\W\d_]+")
_PUNCTUATION = re.compile(r"[.,;:!?]+(?!\d)")
_WITHOUT_NORDIC_KEYS = [
    str.maketrans({"å": "aa", "ø": "oe", "æ": "ae", "ä": "ae", "ö": "oe"}),
    str.maketrans({"å": "a", "ø": "o", "æ": "ae", "ä": "a", "ö": "o"}),
]
_MISTYPED_WORDS = 0.2
_SHORTEST_MISTYPED = 5
_LONGEST_RUN_ON = 400
# How many of the copies get each kind of noise.
_TYPOS, _FOREIGN_KEYBOARD, _NO_PUNCTUATION, _LOST_BREAKS = 0.5, 0.3, 0.25, 0.1


def translated(text: str, glossary: Glossary, draw: random.Random) -> str:
    """Word by word, which between these languages keeps most of the sense."""
    return _WORD.sub(lambda word: draw.choice(glossary.get(word[0].lower()) or [word[0]]), text)


def mistyped(text: str, draw: random.Random) -> str:
    def slip(match: re.Match[str]) -> str:
        word = match[0]
        if len(word) < _SHORTEST_MISTYPED or draw.random() > _MISTYPED_WORDS:
            return word
        at = draw.randrange(1, len(word) - 1)
        dropped, doubled, swapped = word[at + 1], word[at] * 2 + word[at + 1], word[at + 1] + word[at]
        return word[:at] + draw.choice([dropped, doubled, swapped, word[at : at + 2] + word[at + 1]]) + word[at + 2 :]

    return _WORD.sub(slip, text)


def noisy_text(text: str, draw: random.Random) -> str:
    if draw.random() < _TYPOS:
        text = mistyped(text, draw)
    if draw.random() < _FOREIGN_KEYBOARD:
        text = text.lower().translate(draw.choice(_WITHOUT_NORDIC_KEYS))
    return text


def noisy(passage: Passage, draw: random.Random) -> Passage:
    passage = reworded(passage, lambda text: noisy_text(text, draw))
    chance = draw.random()
    if chance < _NO_PUNCTUATION:
        passage = reworded(passage, lambda text: _PUNCTUATION.sub(" ", text).strip() or text)
    return _run_on(passage) if chance < _NO_PUNCTUATION + _LOST_BREAKS and passage.is_divided else passage


def reworded(passage: Passage, change: Callable[[str], str]) -> Passage:
    sentences = [[Part(change(part.text), part.target) for part in sentence] for sentence in passage.sentences]
    return passage._replace(sentences=sentences)


def _run_on(passage: Passage) -> Passage:
    """As a splitter would pass it on that saw no end to the sentences."""
    joined: list[list[Part]] = []
    for sentence in passage.sentences:
        if joined and sum(len(part.text) for part in (*joined[-1], *sentence)) < _LONGEST_RUN_ON:
            joined[-1] += sentence
        else:
            joined.append(list(sentence))
    return passage._replace(sentences=joined)
