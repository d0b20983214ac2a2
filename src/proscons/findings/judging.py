"""A batch of reviews to its verdicts, in three steps: cut into sentences, predict, and label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import starmap
from typing import NamedTuple

import numpy as np

from proscons.findings.cutting import MARK_ODDS, cut_review, judged_text
from proscons.findings.results import Status
from proscons.models.classifier import Classifier, sign_columns
from proscons.models.loading import bundled_reader
from proscons.models.reader import Pieces, Reader
from proscons.text.characters import any_of
from proscons.text.labels import MIXED, NEUTRAL
from proscons.text.language import supported
from proscons.text.languages import joiners
from proscons.text.sentences import Span

# A piece reads better without the word that joined it to the last, and without the comma before the next.
_JOINER = re.compile(rf"[\s,;:–—-]*+(?:(?:{any_of(joiners())}|&)[\s,]++(?=\w))?", re.IGNORECASE)
_PAUSE = " \t\r\n\xa0,;:-–—(/"


class Clause(NamedTuple):
    """A piece of a divided sentence. Its offsets count from the sentence's start."""

    label: str
    start: int
    end: int
    score: float


class Verdicts(NamedTuple):
    """A batch's results without its text, in plain values that are quick to send and to store."""

    # For each review.
    statuses: list[Status]
    spans: list[list[Span]]
    # For each sentence of the reviews that are "ok". One that is not divided has no clauses.
    labels: list[str]
    scores: list[float]
    clauses: list[list[Clause] | None]


@dataclass
class _Cut:
    statuses: list[Status] = field(default_factory=list)
    spans: list[list[Span]] = field(default_factory=list)
    # These are of the reviews that are "ok".
    sentences: list[str] = field(default_factory=list)
    review_sizes: list[int] = field(default_factory=list)
    marks: dict[int, str] = field(default_factory=dict)


def judge(classifier: Classifier, texts: Sequence[str], check_language: bool) -> Verdicts:
    cut = _cut(texts, check_language)
    if not cut.sentences:
        return Verdicts(cut.statuses, cut.spans, [], [], [])
    pieces = read_pieces(classifier, cut.sentences, cut.review_sizes)
    return Verdicts(cut.statuses, cut.spans, *label_sentences(classifier, cut.sentences, pieces, cut.marks))


def _cut(texts: Sequence[str], check_language: bool) -> _Cut:
    cut = _Cut()
    reviews = [(text, *cut_review(text)) for text in texts]
    readable = [True] * len(texts)
    if check_language:
        readable = supported(list(starmap(judged_text, reviews)), bundled_reader().alone.words.known_words)
    for (text, spans, marks), is_readable in zip(reviews, readable, strict=True):
        cut.spans.append(spans)
        if not spans:
            cut.statuses.append("empty")
        elif not is_readable:
            cut.statuses.append("unsupported")
        else:
            cut.statuses.append("ok")
            first = len(cut.sentences)
            cut.sentences += [text[start:end] for start, end in spans]
            for number, label in marks.items():
                cut.marks[first + number] = label
                if label == NEUTRAL:
                    # An owner's reply must not colour the sentences beside it.
                    cut.sentences[first + number] = ""
            cut.review_sizes.append(len(spans))
    return cut


def read_pieces(classifier: Classifier, sentences: Sequence[str], review_sizes: Sequence[int]) -> Pieces:
    """A model that only knows sentences is given the pieces that the bundled one finds, each alone."""
    if isinstance(classifier, Reader):
        return classifier.read(sentences, review_sizes)
    pieces = bundled_reader().read(sentences, review_sizes)
    texts = [sentences[number] for number in pieces.sentences.tolist()]
    for at, start, end in divided_spans(pieces, sentences):
        texts[at] = texts[at][start:end]
    return pieces._replace(probabilities=np.array(classifier.predict_proba(texts), np.float32))


def divided_spans(pieces: Pieces, sentences: Sequence[str]) -> list[tuple[int, int, int]]:
    """The number, start and end of each piece that is not a whole sentence."""
    next_starts = np.append(pieces.starts[1:], 0)
    chosen = np.flatnonzero((pieces.starts > 0) | (next_starts > 0))
    spans = []
    for at, owner, start, end in np.stack([np.arange(len(next_starts)), *pieces[:2], next_starts], 1)[chosen].tolist():
        sentence = sentences[owner]
        if start and (joiner := _JOINER.match(sentence, start, end or len(sentence))):
            start = joiner.end()
        spans.append((at, start, start + len(sentence[start:end].rstrip(_PAUSE)) if end else len(sentence)))
    return spans


def label_sentences(
    classifier: Classifier, sentences: Sequence[str], pieces: Pieces, marks: dict[int, str]
) -> tuple[list[str], list[float], list[list[Clause] | None]]:
    """A sentence has the side of its pieces. With both it is mixed, as surely as its surest of each are right."""
    names = np.array([*classifier.labels, MIXED], object)
    probabilities = with_marks(pieces, classifier.labels, marks)
    best = probabilities.argmax(axis=1)
    sureness = probabilities.max(axis=1).round(4)
    firsts = np.flatnonzero(np.diff(pieces.sentences, prepend=-1))
    pro_column, con_column = sign_columns(classifier)
    pro, con = (np.maximum.reduceat(sureness * (best == column), firsts) for column in (pro_column, con_column))
    cases = [(pro > 0) & (con > 0), pro > 0, con > 0]
    labels = names[np.select(cases, [len(names) - 1, pro_column, con_column], best[firsts])].tolist()
    scores = np.select(cases, [(pro * con).round(4), pro, con], np.minimum.reduceat(sureness, firsts)).tolist()

    clauses: list[list[Clause] | None] = [None] * len(sentences)
    owners, piece_labels, piece_scores = pieces.sentences.tolist(), names[best].tolist(), sureness.tolist()
    for at, start, end in divided_spans(pieces, sentences):
        own = clauses[owners[at]] = clauses[owners[at]] or []
        if start < end:
            own.append(Clause(piece_labels[at], start, end, piece_scores[at]))
    for number, label in marks.items():
        if label == NEUTRAL:
            labels[number], scores[number], clauses[number] = NEUTRAL, 1.0, None
    return labels, scores, clauses


def with_marks(pieces: Pieces, labels: tuple[str, ...], marks: dict[int, str]) -> np.ndarray:
    probabilities = pieces.probabilities.astype(np.float64)
    for side in set(marks.values()) - {NEUTRAL}:
        marked = np.isin(pieces.sentences, [number for number, label in marks.items() if label == side])
        probabilities[marked, labels.index(side)] *= MARK_ODDS
        probabilities[marked] /= probabilities[marked].sum(axis=1, keepdims=True)
    return probabilities
