"""The one language detector. Common words settle most texts; their spelling decides the rest."""

import re
from collections.abc import Mapping
from typing import Literal

from proscons.text.abbreviations import word_set
from proscons.text.spelling import language_chances

Language = Literal["nb", "nn", "en"]

# Common words that are not also common in Swedish, German, Dutch, Finnish or the Romance languages.
_ENGLISH = word_set("""
    the and this that with it it's i'm my you they very not but have had are were would great good love works from
    when what just really your don't doesn't can't will been there only well too much best nice than because
""")
_NYNORSK = word_set("ikkje eg ein eit frå mykje noko nokon dei berre kva vart vere vore kjem gjer betre dårleg veldig")
_BOKMAL = word_set("ikke jeg fra mye noe noen bare hva ble være vært kommer gjør bedre dårlig veldig")
_NORWEGIAN = (_NYNORSK | _BOKMAL | word_set("og å etter også meg seg godt litt fornøyd rask opp hadde fikk")) - {
    "kommer"
}
_TELLING = _ENGLISH | _NORWEGIAN
# The words of a text are far from independent, so the spelling model's chances run to extremes.
_LEAST_CHANCE = 1e-5
_ENGLISH_ODDS = 10

_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
_NOT_LATIN = re.compile(r"[^\x00-\u024f\u1e00-\u1eff]")
_SAMPLE = 1000
_GLANCE = 160
_COMMON_RANK = 30_000


def lower_words(text: str) -> list[str]:
    return _WORD.findall(text[:_SAMPLE].lower().replace("’", "'"))


def is_supported(text: str, word_ranks: Mapping[str, int]) -> bool:
    """False only if the text is clearly neither Norwegian nor English. `word_ranks` is a model's vocabulary."""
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
    return chances["en"] + chances["no"] >= _LEAST_CHANCE


def detect_language(text: str) -> Language | None:
    """The text's language: bokmål where Norwegian is in doubt, and None if it is clearly another."""
    if not is_supported(text, {}):
        return None
    words = lower_words(text)
    english, norwegian = (sum(word in telling for word in words) for telling in (_ENGLISH, _NORWEGIAN))
    if english == norwegian and words:
        chances = language_chances(words)
        english += chances["en"] > _ENGLISH_ODDS * chances["no"]
    if english > norwegian:
        return "en"
    return "nn" if sum(word in _NYNORSK for word in words) > sum(word in _BOKMAL for word in words) else "nb"
