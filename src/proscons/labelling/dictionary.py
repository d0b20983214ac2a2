"""The keyphrase dictionary on disk, with the attributes of Alvarez 2019, table 3.2."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from proscons.errors import InputError
from proscons.formats.streams import read_text
from proscons.labelling.reviews import Keyphrase, PreparedReview
from proscons.stored import parse_stored
from proscons.text.labels import CON, PRO

FORMAT = 1

_NAMES = {PRO: "pros", CON: "cons"}


def dictionary(reviews: Iterable[PreparedReview]) -> dict[str, Any]:
    """As plain values. A phrase's POS tags are null unless it came from CoNLL-U."""
    return {"format": FORMAT, "reviews": [_entry(review) for review in reviews if review.keyphrases]}


def _entry(review: PreparedReview) -> dict[str, Any]:
    entry = {"id": review.id}
    for side, name in _NAMES.items():
        phrases = [phrase for phrase in review.keyphrases if phrase.side == side]
        entry[name] = [phrase.text for phrase in phrases]
        entry[f"{name}_lemma"] = [phrase.lemmas for phrase in phrases]
        entry[f"{name}_pos"] = [phrase.pos or None for phrase in phrases]
    return entry


def read_dictionary(path: Path) -> list[PreparedReview]:
    """Reviews that have keyphrases and nothing else."""
    damaged = InputError(f"{path}: not a keyphrase dictionary", "write one with `proscons label` and {save_phrases}")
    return parse_stored(read_text(path), _reviews, place=path, noun="dictionary", newest=FORMAT, damaged=damaged)


def _reviews(content: dict[str, Any]) -> list[PreparedReview]:
    return [PreparedReview(entry["id"], [], [], _keyphrases(entry), []) for entry in content["reviews"]]


def _keyphrases(entry: dict[str, Any]) -> list[Keyphrase]:
    phrases = []
    for side, name in _NAMES.items():
        for text, lemmas, pos in zip(entry[name], entry[f"{name}_lemma"], entry[f"{name}_pos"], strict=True):
            if not (isinstance(lemmas, list) and lemmas and all(isinstance(word, str) for word in (text, *lemmas))):
                raise TypeError
            phrases.append(Keyphrase(text, side, tuple(lemmas), tuple(pos or ())))
    return phrases
