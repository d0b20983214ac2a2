"""A column of ratings, as sites and people write them: 4, "4,5", "4.0 out of 5 stars", "★★★★☆" or "FOUR"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_NUMBER = r"\d{1,3}(?:[.,]\d+)?"
# A few words may stand around the number, as in "Rated 4 out of 5" or "5 - Very good". A second number is the scale.
_RATING = re.compile(rf"[^\d-]{{0,20}}({_NUMBER})(?:\s*(?:/|out of|of|av|ud af|af|utav)\s*({_NUMBER}))?\D{{0,30}}")
_STARS = re.compile(r"([★⭐*]*)☆*")
# As Google's business profiles export them.
_WORDS = {"one": 1.0, "two": 2.0, "three": 3.0, "four": 4.0, "five": 5.0}


def read_ratings(cells: Sequence[object]) -> list[float | None]:
    """None for a cell that is no rating. Where cells name different scales, all are put on the commonest."""
    texts = list(map(str, cells))
    counts = Counter(texts)
    found = {text: _rating(text) for text in counts}
    scales: Counter[float] = Counter()
    for text, (_, scale) in found.items():
        if scale:
            scales[scale] += counts[text]
    commonest = max(scales, key=scales.__getitem__, default=1.0)
    ratings = {text: rating and rating * commonest / (scale or commonest) for text, (rating, scale) in found.items()}
    return [ratings[text] for text in texts]


def _rating(text: str) -> tuple[float | None, float | None]:
    """The rating, and the top of its scale if the text names that."""
    text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").strip().lower()
    if (word := re.split(r"[\s_]", text)[0]) in _WORDS:
        return _WORDS[word], None
    if text and (stars := _STARS.fullmatch(text.replace(" ", ""))):
        return float(len(stars[1])), None
    if numbers := _RATING.fullmatch(text):
        rating, scale = (float(number.replace(",", ".")) if number else None for number in numbers.groups())
        return (rating, scale) if rating is not None and rating <= (scale or 100) else (None, None)
    return None, None
