"""The one language detector. Common words settle most texts; their spelling decides the rest."""

import math
import re
from collections.abc import Mapping

from proscons.text.languages import LANGUAGES, Language, in_any_language, language_data
from proscons.text.spelling import language_chances
from proscons.text.tokens import whole_words

__all__ = ["Language", "detect_language", "is_supported", "lower_words"]

_OWN_TELLING = {language: frozenset(language_data(language).telling_words.split()) for language in LANGUAGES}
_TELLING = in_any_language(lambda language: language.telling_words)
_SPELLINGS = {language_data(language).spelling for language in LANGUAGES}
# The words of a text are far from independent, so the spelling model's chances run to extremes.
_LEAST_CHANCE = 1e-5
# What a telling word adds to its language's log odds, and what Norwegian starts with.
_TELLING_WEIGHT = 2.0
_NORWEGIAN_LEAD = 2.3
# With so many more telling words than any other language, a text's spelling is not looked at.
_CLEAR_LEAD = 3

_NOT_LATIN = re.compile(r"[^\x00-\u024f\u1e00-\u1eff]")
_SAMPLE = 1000
_GLANCE = 160
_COMMON_RANK = 30_000


def lower_words(text: str) -> list[str]:
    """The first words, less those with digits. Styled letters, such as the bold ones of social media, become plain."""
    words = whole_words(text[:_SAMPLE])
    return [word.lower() for word in words if word.replace("'", "").isalpha()]


def is_supported(text: str, word_ranks: Mapping[str, int]) -> bool:
    """False only if the text is clearly in none of our languages. `word_ranks` is a model's vocabulary."""
    glance = text[:_GLANCE].lower().split()
    if len(_TELLING.intersection(glance)) >= (1 if len(glance) < 10 else 2):
        return True
    words = lower_words(text)
    known = sum(word in _TELLING or word_ranks.get(word, _COMMON_RANK) < _COMMON_RANK for word in words)
    if known >= 0.8 * len(words) or 10 * sum(word in _TELLING for word in words) >= len(words):
        return True
    letters = "".join(words)
    if 2 * len(_NOT_LATIN.findall(letters)) > len(letters) > 1:
        return False
    if len(words) < 3:
        return True
    chances = language_chances(words)
    return sum(chances[spelling] for spelling in _SPELLINGS) >= _LEAST_CHANCE


def detect_language(text: str) -> Language | None:
    """The text's language: bokmål where it is in doubt, and None if it is clearly none of ours."""
    if not is_supported(text, {}):
        return None
    words = lower_words(text)
    counts = {language: sum(word in telling for word in words) for language, telling in _OWN_TELLING.items()}
    odds = {language: _TELLING_WEIGHT * count for language, count in counts.items()}
    odds["nb"] += _NORWEGIAN_LEAD
    odds["nn"] += _NORWEGIAN_LEAD
    *_, second, most = sorted(counts.values())
    if words and most - second < _CLEAR_LEAD:
        chances = language_chances(words)
        for language in LANGUAGES:
            odds[language] += math.log(chances[language_data(language).spelling] + math.ulp(0))
    return max(odds, key=odds.__getitem__)
