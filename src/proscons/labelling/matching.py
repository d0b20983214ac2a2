"""Labelling sentences with a review's own keyphrases, or with everyone's (Alvarez 2019, §3.2.5)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from proscons.errors import InputError
from proscons.labelling.index import NO_MATCH, PhraseIndex
from proscons.labelling.match import Match
from proscons.labelling.reviews import Keyphrase, Lemmas, PreparedReview
from proscons.labelling.strategies import MEANING, SCOPES, STRATEGIES, Strategy
from proscons.text.labels import CON, MIXED, PRO

# Longer ones are prose, which matches nothing whole and anything in part; and their pairs of words grow as a square.
LONGEST_GLOBAL_PHRASE = 100


@dataclass(slots=True)
class LabelledSentence:
    review_id: Any
    text: str
    label: str
    # None for a neutral sentence.
    keyphrase: str | None


@dataclass(frozen=True)
class Labelling:
    sentences: list[LabelledSentence]
    # The matched sentences that have both sides. Their label is "mixed", and their keyphrase is all that matched.
    dropped: list[LabelledSentence]

    @classmethod
    def of(cls, sentences: Iterable[LabelledSentence]) -> "Labelling":
        result = cls([], [])
        for sentence in sentences:
            (result.dropped if sentence.label == MIXED else result.sentences).append(sentence)
        return result


def _longest_first(phrases: Iterable[Keyphrase], side: str) -> list[Keyphrase]:
    distinct: dict[Lemmas, Keyphrase] = {}
    for phrase in phrases:
        if phrase.side == side:
            distinct.setdefault(phrase.lemmas, phrase)
    return sorted(distinct.values(), key=lambda phrase: -len(phrase.lemmas))


def global_phrases(phrases: Iterable[Keyphrase]) -> dict[str, list[Keyphrase]]:
    """Each side's list. One word alone ("Design", "Big") means nothing outside its own review."""
    kept = [phrase for phrase in phrases if " " in phrase.text and 1 < len(phrase.lemmas) <= LONGEST_GLOBAL_PHRASE]
    return {side: _longest_first(kept, side) for side in (PRO, CON)}


class GlobalMatcher:
    def __init__(self, phrases: Iterable[Keyphrase], strategy: Strategy) -> None:
        self._sides = [
            (own, PhraseIndex([phrase.lemmas for phrase in own], strategy)) for own in global_phrases(phrases).values()
        ]

    def __call__(self, sentences: Sequence[Lemmas]) -> list[Match]:
        (pros, pro_index), (cons, con_index) = self._sides

        # Most sentences share their match with others.
        @cache
        def match(pro: int, con: int) -> Match:
            return Match(None if pro == NO_MATCH else pros[pro], None if con == NO_MATCH else cons[con])

        first_pros, first_cons = pro_index.first_matches(sentences), con_index.first_matches(sentences)
        return list(map(match, first_pros.tolist(), first_cons.tolist()))


def local_matches(review: PreparedReview, strategy: Strategy) -> list[Match]:
    pros, cons = [
        [(phrase, set(phrase.lemmas)) for phrase in _longest_first(review.keyphrases, side)] for side in (PRO, CON)
    ]

    def first(phrases: list[tuple[Keyphrase, set[str]]], sentence: Lemmas) -> Keyphrase | None:
        words = set(sentence)
        for phrase, bag in phrases:
            is_held = len(bag & words) >= strategy.needed(len(bag))
            if is_held and (strategy.arranged is None or strategy.arranged(phrase.lemmas, sentence)):
                return phrase
        return None

    return [Match(first(pros, sentence), first(cons, sentence)) for sentence in review.lemmas]


def match_reviews(
    reviews: Sequence[PreparedReview],
    match: str = "ordered",
    scope: str = "global",
    phrases: Iterable[Keyphrase] | None = None,
) -> list[list[Match]]:
    """A match for each sentence of each review. The global lists come from `phrases`, or else from these reviews."""
    for name, value, choices in (("match", match, (*STRATEGIES, MEANING)), ("scope", scope, SCOPES)):
        if value not in choices:
            raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    if match == MEANING:
        if scope != "local":
            raise InputError("meaning matches a review with its own boxes only", "leave out {scope}")
        # The other strategies need no model.
        from proscons.labelling.meaning import meaning_matches
        from proscons.models.loading import bundled_reader

        return meaning_matches(reviews, bundled_reader())
    if scope == "local":
        return [local_matches(review, STRATEGIES[match]) for review in reviews]
    matcher = GlobalMatcher(all_keyphrases(reviews) if phrases is None else phrases, STRATEGIES[match])
    matches = iter(matcher([sentence for review in reviews for sentence in review.lemmas]))
    return [list(islice(matches, len(review.lemmas))) for review in reviews]


def all_keyphrases(reviews: Iterable[PreparedReview]) -> list[Keyphrase]:
    return [phrase for review in reviews for phrase in review.keyphrases]


def labelling(reviews: Sequence[PreparedReview], matches: Sequence[Sequence[Match]]) -> Labelling:
    return Labelling.of(
        LabelledSentence(review.id, text, match.label, match.keyphrase)
        for review, own in zip(reviews, matches, strict=True)
        for text, match in zip(review.sentences, own, strict=True)
    )
