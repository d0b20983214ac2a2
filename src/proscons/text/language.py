"""The one language detector. Common words settle most texts; their spelling decides the rest."""

import math
import re
from collections.abc import Mapping, Sequence

from proscons.text import spelling
from proscons.text.languages import LANGUAGES, Language, in_any_language, language_data
from proscons.text.tokens import whole_words

__all__ = ["Language", "detect_language", "lower_words", "supported"]

_OWN_TELLING = {language: frozenset(language_data(language).telling_words.split()) for language in LANGUAGES}
_TELLING = in_any_language(lambda language: language.telling_words)
# Each language's column in the spelling model's chances. Bokmål and nynorsk share one.
_COLUMNS = {language: spelling.LANGUAGES.index(language_data(language).spelling) for language in LANGUAGES}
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


def supported(texts: Sequence[str], word_ranks: Mapping[str, int]) -> list[bool]:
    """False only for a text that is clearly in none of our languages. `word_ranks` is a model's vocabulary."""
    verdicts = [_verdict_or_words(text, word_ranks) for text in texts]
    # The spelling model is many times faster on all the doubtful texts at once.
    if doubtful := {at: words for at, words in enumerate(verdicts) if isinstance(words, list)}:
        chances = spelling.language_chances(list(doubtful.values()))[:, sorted(set(_COLUMNS.values()))]
        for at, chance in zip(doubtful, chances.sum(axis=1).tolist(), strict=True):
            verdicts[at] = chance >= _LEAST_CHANCE
    return list(map(bool, verdicts))


def _verdict_or_words(text: str, word_ranks: Mapping[str, int]) -> bool | list[str]:
    """Whether the text is supported, or its words if only their spelling can tell."""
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
    return words if len(words) >= 3 else True


def detect_language(text: str) -> Language | None:
    """The text's language: bokmål where it is in doubt, and None if it is clearly none of ours."""
    if not supported([text], {})[0]:
        return None
    words = lower_words(text)
    counts = {language: sum(word in telling for word in words) for language, telling in _OWN_TELLING.items()}
    odds = {language: _TELLING_WEIGHT * count for language, count in counts.items()}
    odds["nb"] += _NORWEGIAN_LEAD
    odds["nn"] += _NORWEGIAN_LEAD
    *_, second, most = sorted(counts.values())
    if words and most - second < _CLEAR_LEAD:
        chances = spelling.language_chances([words])[0].tolist()
        for language in LANGUAGES:
            odds[language] += math.log(chances[_COLUMNS[language]] + math.ulp(0))
    return max(odds, key=odds.__getitem__)
