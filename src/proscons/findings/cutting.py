"""A review as sentences, with its author's own marks: under "Cons:", "the price" is a con."""

import re
from collections.abc import Iterator

from proscons.text.boxes import Section, marked_sections
from proscons.text.labels import CON, NEUTRAL, PRO
from proscons.text.markers import own_words
from proscons.text.no_answers import is_no_answer
from proscons.text.sentences import Span, split_sentences

# The odds that a mark gives its label. They leave room for a sentence that plainly says the opposite.
MARK_ODDS = 50.0

_LONGEST_SENTENCE, _SHORT_ANSWER = 1000, 16
_GAP = re.compile(r"(?<=\S)\s+")


def cut_review(text: str) -> tuple[list[Span], dict[int, str]]:
    """The sentences, and by their numbers the labels that some have from their place alone."""
    start, end = own_words(text)
    if end - start < len(text):
        return _with_surroundings(text, start, end)
    if sections := marked_sections(text):
        return _marked_sentences(text, sections)
    spans = _sentences(text)
    return spans, {0: NEUTRAL} if len(spans) == 1 and len(text) <= _SHORT_ANSWER and _says_nothing(text) else {}


def _says_nothing(answer: str) -> bool:
    """Whether it would be no answer whichever side was asked for, as "Nothing". Scores and emoji do say something."""
    return any(map(str.isalpha, answer)) and is_no_answer(answer, CON) and is_no_answer(answer, PRO)


def _sentences(text: str) -> list[Span]:
    spans = split_sentences(text)
    if len(text) <= _LONGEST_SENTENCE:
        return spans
    return [window for start, end in spans for window in _windows(text, start, end)]


def _windows(text: str, start: int, end: int) -> Iterator[Span]:
    """A run-on sentence is cut at spaces, so that the models read all of it."""
    while end - start > _LONGEST_SENTENCE:
        # Not at the very end, which would leave a few words with nothing to be judged by.
        gap = _GAP.search(text, start + min(_LONGEST_SENTENCE, (end - start) // 2), end)
        if gap is None:
            break
        yield start, gap.start()
        start = gap.end()
    yield start, end


def _marked_sentences(text: str, sections: list[Section]) -> tuple[list[Span], dict[int, str]]:
    """The sentences are cut at the sections' edges too."""
    spans: list[Span] = []
    marks: dict[int, str] = {}

    def add(start: int, end: int) -> range:
        first = len(spans)
        spans.extend((start + a, start + b) for a, b in _sentences(text[start:end]))
        return range(first, len(spans))

    done = 0
    for section in sections:
        add(done, section.heading)
        marks |= dict.fromkeys(add(section.heading, section.start), NEUTRAL)
        items = add(section.start, section.end)
        for index in items:
            start, end = spans[index]
            # Prose may run on after an item, so a mark covers only the sentence that opens a line or follows a bullet.
            if index == items.start or text[spans[index - 1][1] : start].strip(" "):
                marks[index] = NEUTRAL if is_no_answer(text[start:end], section.label) else section.label
        done = section.end
    add(done, len(text))
    return spans, marks


def _with_surroundings(text: str, start: int, end: int) -> tuple[list[Span], dict[int, str]]:
    """What stands before and after the reviewer's own words is neutral."""
    before = split_sentences(text[:start])
    own, own_marks = cut_review(text[start:end])
    spans = before + [(start + a, start + b) for a, b in own]
    first_after = len(spans)
    spans += [(end + a, end + b) for a, b in split_sentences(text[end:])]
    marks = dict.fromkeys([*range(len(before)), *range(first_after, len(spans))], NEUTRAL)
    return spans, marks | {len(before) + number: label for number, label in own_marks.items()}


def judged_text(text: str, spans: list[Span], marks: dict[int, str]) -> str:
    """What the language check reads: not a reply, a heading or a translation's original."""
    if not marks:
        return text
    return " ".join(text[start:end] for number, (start, end) in enumerate(spans) if marks.get(number) != NEUTRAL)
