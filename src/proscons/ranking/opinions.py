"""What a document says about a query: the passage that names it, and that passage's verdict."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from string import punctuation
from typing import NamedTuple

import numpy as np

from proscons.findings.cutting import MARK_ODDS, cut_review
from proscons.models.classifier import Classifier, sign_columns
from proscons.ranking.index import Doubles
from proscons.ranking.terms import plain_words
from proscons.text.clauses import contrasts, listed_clauses
from proscons.text.labels import CON, NEUTRAL, PRO
from proscons.text.languages import in_any_language
from proscons.text.sentences import Span

# The share of the query that a text holds, from 0 to 1.
Coverage = Callable[[str], float]

# These ask for opinions, and do not say what about: "what do people dislike about the battery?"
_QUESTION_WORDS = in_any_language(lambda language: language.question_words)
_MARKS = punctuation + "«»“”‘…"
# A passage is an opinion of the wanted sign only from this probability on.
LEAST_PROBABILITY = 0.1

_REFERS_BACK = re.compile(r"(?:(?:but|and|men|og) )?(?:it|its|they|this|den|det|de|dei|denne)\b", re.IGNORECASE)
# How much a wider passage counts where the narrower one gives no verdict.
_WIDER = 0.7
# How much the next wider passage counts in any case. A clause cut from its sentence is easier to misread.
_CONTEXT = 0.3


class Opinion(NamedTuple):
    start: int
    end: int
    score: float


class _Mention(NamedTuple):
    document: int
    coverage: float
    # The clause that names the query, its sentence, and that with the next one if it goes on with "it".
    widening: list[Span]
    mark: str | None
    # Whether the clause was cut at mere commas, and so may be no sentence by itself.
    is_fragment: bool


def subject_of(query: str) -> str:
    """The query without the words that only ask for opinions."""
    words = plain_words(query).split()
    return " ".join(word for word in words if word.strip(_MARKS) not in _QUESTION_WORDS)


def _mentions(document: int, text: str, coverage: Coverage) -> Iterator[_Mention]:
    spans, marks = cut_review(text)
    turning = contrasts([text[start:end] for start, end in spans])
    for at, (start, end) in enumerate(spans):
        sentence = text[start:end]
        if marks.get(at) == NEUTRAL or not (share := coverage(sentence)):
            continue
        wider = [(start, end)]
        if at + 1 < len(spans) and _REFERS_BACK.match(text, spans[at + 1][0]):
            wider.append((start, spans[at + 1][1]))
        contrasted = turning.get(at)
        clauses = [(start + a, start + b) for a, b in contrasted or listed_clauses(sentence)]
        naming = [(a, b) for a, b in clauses if coverage(text[a:b]) >= share]
        for widening in [[clause, *wider] for clause in naming] or [wider]:
            yield _Mention(document, share, widening, marks.get(at), bool(naming) and not contrasted)


def strongest_opinions(
    classifier: Classifier, texts: Sequence[str], coverage: Coverage, sign: str
) -> dict[int, Opinion]:
    """For each text that has one, by its place: the passage most surely of that sign about the query."""
    columns = dict(zip((PRO, CON), sign_columns(classifier), strict=True))
    mentions = [mention for place, text in enumerate(texts) for mention in _mentions(place, text, coverage)]
    passages = [texts[mention.document][start:end] for mention in mentions for start, end in mention.widening]
    verdicts = iter(classifier.predict_proba(passages).astype(np.float64) if passages else np.zeros((0, 0)))
    best: dict[int, Opinion] = {}
    for mention in mentions:
        own = list(islice(verdicts, len(mention.widening)))
        opinion = _opinion(mention, own, columns, sign)
        earlier = best.get(mention.document)
        if opinion is not None and (earlier is None or opinion.score > earlier.score):
            best[mention.document] = opinion
    return best


def _opinion(mention: _Mention, verdicts: Sequence[Doubles], columns: dict[str, int], sign: str) -> Opinion | None:
    """From the probabilities of each of the mention's passages. A wider one decides what the narrower left open."""
    # For each passage: its probability of the sign, and what that adds to the mention's.
    chances, contributions = [], []
    undecided = 1.0
    for verdict in verdicts:
        if mention.mark is not None:
            verdict[columns[mention.mark]] *= MARK_ODDS
            verdict /= verdict.sum()
        chances.append(float(verdict[columns[sign]]))
        contributions.append(undecided * chances[-1])
        undecided *= _WIDER * (1 - verdict[columns[PRO]] - verdict[columns[CON]])
    probability = float(sum(contributions))
    if probability < LEAST_PROBABILITY:
        return None
    in_context = chances[1] if len(chances) > 1 else chances[0]
    score = ((1 - _CONTEXT) * probability + _CONTEXT * in_context) * mention.coverage**2
    shows_sentence = mention.is_fragment and in_context > 0.5
    start, end = mention.widening[1 if shows_sentence else int(np.argmax(contributions))]
    return Opinion(start, end, score)
