"""What a document says about a query: the passage that names it, and that passage's verdict."""

import re
from collections.abc import Callable, Iterator, Sequence
from string import punctuation
from typing import NamedTuple

import numpy as np

from proscons.findings.cutting import MARK_ODDS, cut_review
from proscons.models.classifier import Classifier, sign_columns
from proscons.ranking.terms import plain_words
from proscons.text.abbreviations import word_set
from proscons.text.clauses import contrasts, listed_clauses
from proscons.text.labels import CON, NEUTRAL, PRO
from proscons.text.sentences import Span

# The share of the query that a text holds, from 0 to 1.
Coverage = Callable[[str], float]

# These ask for opinions, and do not say what about: "what do people dislike about the battery?"
_QUESTION_WORDS = word_set("""
    people customers users buyers reviewers guests anyone think thinks say says said saying feel like liked likes
    dislike disliked dislikes love loved hate hated complain complained complaining complaint complaints praise praised
    opinion opinions pros cons good bad best worst wrong problem problems issue issues positive negative happy unhappy
    not
    folk kundene kunder kundane brukerne brukere brukarane gjestene gjester synes syns synest mener meiner sier seier
    liker likar likte misliker mislikar elsker elskar hater hatar klager klagar klage skryter fordeler ulemper fordelar
    bra dårlig dårleg best beste verst verste galt problemer problemene positivt negativt fornøyd fornøyde misfornøyd
    misfornøyde ikke ikkje
""")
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
        undecided, parts, chances = 1.0, [], []
        for _, verdict in zip(mention.widening, verdicts, strict=False):
            if mention.mark is not None:
                verdict[columns[mention.mark]] *= MARK_ODDS
                verdict /= verdict.sum()
            chances.append(float(verdict[columns[sign]]))
            parts.append(undecided * chances[-1])
            undecided *= _WIDER * (1 - verdict[columns[PRO]] - verdict[columns[CON]])
        score = ((1 - _CONTEXT) * float(sum(parts)) + _CONTEXT * chances[:2][-1]) * mention.coverage**2
        earlier = best.get(mention.document)
        if sum(parts) >= LEAST_PROBABILITY and (earlier is None or score > earlier.score):
            shown = 1 if mention.is_fragment and chances[1] > 0.5 else int(np.argmax(parts))
            best[mention.document] = Opinion(*mention.widening[shown], score)
    return best
