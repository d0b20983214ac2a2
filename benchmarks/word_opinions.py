"""A baseline for `search --polarity`, the method of release 0.2.0: it judges clauses with the query's words."""

import re

import numpy as np

from proscons.findings.cutting import MARK_ODDS, cut_review
from proscons.ranking.opinions import subject_of
from proscons.ranking.search import query_coverage
from proscons.text.labels import CON, NEUTRAL, PRO
from proscons.training.data.clauses import contrasts

REFERS_BACK = re.compile(r"(?:(?:but|and|men|og) )?(?:it|its|they|this|den|det|de|dei|denne)\b", re.IGNORECASE)
PAUSE = re.compile(r"[,;] | [-–—] |\.\.\.+ ?")
MOST_CLAUSES = 6
LEAST_PROBABILITY = 0.1
# How much a wider passage counts where the narrower one gives no verdict, and how much the next one counts in any case.
WIDER, CONTEXT = 0.7, 0.3


def listed_clauses(sentence):
    clauses = list(filter(None, (clause.strip(" \t\r\n,;:-–—") for clause in PAUSE.split(sentence))))
    return clauses if 1 < len(clauses) <= MOST_CLAUSES else []


def mentions(text, coverage):
    """Each has its share of the query, its author's mark, and ever wider passages: clause, sentence, two sentences."""
    spans, marks = cut_review(text)
    sentences = [text[start:end] for start, end in spans]
    turning = contrasts(sentences)
    for at, sentence in enumerate(sentences):
        if marks.get(at) == NEUTRAL or not (share := coverage(sentence)):
            continue
        wider = [sentence]
        if at + 1 < len(spans) and REFERS_BACK.match(sentences[at + 1]):
            wider.append(text[spans[at][0] : spans[at + 1][1]])
        clauses = [sentence[start:end] for start, end in turning.get(at, ())] or listed_clauses(sentence)
        for passages in [[clause, *wider] for clause in clauses if coverage(clause) >= share] or [wider]:
            yield share, marks.get(at), passages


def sureness(verdicts, mark, labels, side):
    """From the probabilities of a mention's passages. A wider one decides what the narrower left open."""
    if mark is not None:
        verdicts[:, labels.index(mark)] *= MARK_ODDS
        verdicts /= verdicts.sum(axis=1, keepdims=True)
    chances = verdicts[:, labels.index(side)]
    undecided = WIDER * (1 - verdicts[:, labels.index(PRO)] - verdicts[:, labels.index(CON)])
    probability = chances @ np.append(1, undecided[:-1]).cumprod()
    in_context = chances[:2][-1]
    return (1 - CONTEXT) * probability + CONTEXT * in_context if probability >= LEAST_PROBABILITY else 0


def word_opinions(index, query, classifier, side, depth):
    """The score of each document that has an opinion."""
    terms = index.analyser.terms(subject_of(query)) or index.analyser.terms(query)
    matches = index.retrieve(terms, depth, compounds=index.language != "en")
    coverage = query_coverage(index, matches)
    found = [(at, *each) for at, own in enumerate(matches.addresses) for each in mentions(index.text(own), coverage)]
    texts = [passage for *_, passages in found for passage in passages]
    verdicts = iter(classifier.predict_proba(texts).astype(float) if texts else ())
    scores = {}
    for at, share, mark, passages in found:
        own = np.array([next(verdicts) for _ in passages])
        score = sureness(own, mark, classifier.labels, side) * share**2 * np.sqrt(matches.bm25[at] / matches.bm25[0])
        if score > scores.get(matches.ids[at], 0):
            scores[matches.ids[at]] = score
    return scores
