"""A review as the matcher sees it: sentences and keyphrases, each with its lemmas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple, get_args

from proscons.formats.corpora.conllu import ConlluWord
from proscons.formats.tables.boxes import BoxedReview, Excerpt
from proscons.text.keyphrases import PAUSE, box_lines, keyphrase_spans, tidy_keyphrase
from proscons.text.language import Language, detect_language
from proscons.text.lemmas import lemma, lemmas
from proscons.text.sentences import split_sentences

Lemmas = tuple[str, ...]

# Stands in a sentence's lemmas for a comma and its kin, so that no exact match runs across one.
_PAUSE = ","


class Keyphrase(NamedTuple):
    text: str
    side: str
    lemmas: Lemmas
    # Known only from CoNLL-U.
    pos: tuple[str, ...] = ()


class BoxLine(NamedTuple):
    """A whole sentence or list item of a box."""

    text: str
    side: str


@dataclass
class PreparedReview:
    id: Any
    sentences: list[str]
    lemmas: list[Lemmas]
    keyphrases: list[Keyphrase]
    # Without the boxes that hold a "no cons" answer: what follows one is mostly praise.
    lines: list[BoxLine]
    no_answers: int = 0


def sentence_lemmas(text: str, language: Language) -> Lemmas:
    first, *others = PAUSE.split(text)
    found = list(lemmas(first, language))
    for part in others:
        found += (_PAUSE, *lemmas(part, language))
    return tuple(found)


def text_language(text: str, stated: str | None = None) -> Language:
    """Words of other languages are mostly unknown to the bokmål dictionary, and so match as they are written."""
    known: tuple[Language, ...] = get_args(Language)
    for language in known:
        if language == stated:
            return language
    return detect_language(text) or "nb"


def prepare(source: BoxedReview, language: str = "auto") -> PreparedReview:
    passages = (*source.body, *(passage for box in source.boxes.values() for passage in box))
    stated = source.language if language == "auto" else language
    own = text_language(" ".join(passage.text[:1000] for passage in passages), stated)
    review = PreparedReview(source.id, [], [], [], [])
    for text, words in source.body:
        if words:
            review.sentences.append(text)
            review.lemmas.append(tuple(filter(None, (_word_lemma(word, own) for word in words))))
        else:
            sentences = [text[start:end] for start, end in split_sentences(text)]
            review.sentences += sentences
            review.lemmas += [sentence_lemmas(sentence, own) for sentence in sentences]
    for side, box in source.boxes.items():
        _add_box(review, box, side, own)
    return review


def _add_box(review: PreparedReview, box: Sequence[Excerpt], side: str, language: Language) -> None:
    lines = []
    no_answers = 0
    for passage in box:
        text, starts = _spelt(passage)
        spans, dropped = box_lines(text, side)
        no_answers += dropped
        lines += [BoxLine(text[start:end], side) for start, end in spans]
        for start, end in _phrase_spans(text, spans, side):
            phrase = tidy_keyphrase(text[start:end])
            inside = [word for word, at in zip(passage.words, starts, strict=True) if start <= at < end]
            words = [word for word in inside if _word_lemma(word, language) not in ("", _PAUSE)]
            found = tuple(_word_lemma(word, language) for word in words) or lemmas(phrase, language)
            if found:
                review.keyphrases.append(Keyphrase(phrase, side, found, tuple(word.pos for word in words)))
    review.no_answers += no_answers
    if not no_answers:
        review.lines += lines


def _phrase_spans(text: str, lines: Sequence[tuple[int, int]], side: str) -> Iterator[tuple[int, int]]:
    return ((start + a, start + b) for start, end in lines for a, b in keyphrase_spans(text[start:end], side))


def _spelt(passage: Excerpt) -> tuple[str, list[int]]:
    """The passage's text, and where each of its CoNLL-U words starts in it."""
    if not passage.words:
        return passage.text, []
    pieces = [word.form + " " * word.space_after for word in passage.words]
    return "".join(pieces), [0, *accumulate(map(len, pieces))][:-1]


def _word_lemma(word: ConlluWord, language: Language) -> str:
    """Empty for punctuation, but for a pause."""
    # A word inside a contraction may have no letters of its own.
    form = word.form or word.lemma
    if not any(map(str.isalnum, form)):
        return _PAUSE if PAUSE.fullmatch(form) else ""
    return lemma(form.lower(), language) if word.lemma == "_" else word.lemma.lower()
