"""Ratings, as sites and people write them: 4, "4,5", "4.0 out of 5 stars", "★★★★☆" or "FOUR"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

_NUMBER = r"\d{1,3}(?:[.,]\d+)?"
_OUT_OF = "/|out of|of|av|ud af|af|utav"
# A few words may stand around the number, as in "Rated 4 out of 5" or "5 - Very good". A second number is the scale.
# After a slash stands no rating, but a scale or the end of a spreadsheet's "#DIV/0!".
_RATING = re.compile(rf"[^\d/−-]{{0,20}}({_NUMBER})(?:[^\d/]{{0,12}}?(?:{_OUT_OF})\s*({_NUMBER}))?\D{{0,30}}")
_WITH_EXPONENT = re.compile(r"\d(?:\.\d+)?e[-+]?\d\d?")
_STARS = re.compile(r"([★⭐*]*)(½?)☆*")
# As Google's business profiles export them.
_WORDS = {"one": 1.0, "two": 2.0, "three": 3.0, "four": 4.0, "five": 5.0}
_HIGHEST = 100
_LONGEST = 100


class Rating(NamedTuple):
    value: float
    # The top of its scale, if the cell names that.
    scale: float | None = None


def written_rating(cell: object) -> Rating | None:
    """None for a cell that is no rating."""
    text = str(cell)
    return _rating(text) if len(text) <= _LONGEST else None


def on_one_scale(ratings: Sequence[Rating | None]) -> list[float | None]:
    """Where the ratings name different scales, all are put on the commonest."""
    counts = Counter(rating for rating in ratings if rating is not None)
    scales: Counter[float] = Counter()
    for rating, count in counts.items():
        if rating.scale:
            scales[rating.scale] += count
    commonest = max(scales, key=scales.__getitem__, default=1.0)
    values = {rating: rating.value * (commonest / (rating.scale or commonest)) for rating in counts}
    return [None if rating is None else values[rating] for rating in ratings]


@lru_cache(4096)
def _rating(text: str) -> Rating | None:
    # The variation selector only asks for an emoji's colours.
    text = text.replace("\ufe0f", "").strip().lower()
    if text and (stars := _STARS.fullmatch(text.replace(" ", ""))):
        return Rating(len(stars[1]) + len(stars[2]) / 2)
    text = unicodedata.normalize("NFKC", text)
    if (word := re.split(r"[\s_]", text)[0]) in _WORDS:
        return Rating(_WORDS[word])
    if _WITH_EXPONENT.fullmatch(text):
        text = f"{float(text):f}"
    if numbers := _RATING.fullmatch(text):
        value = float(numbers[1].replace(",", "."))
        scale = float(numbers[2].replace(",", ".")) if numbers[2] else None
        return Rating(value, scale) if value <= (scale or _HIGHEST) else None
    return None
