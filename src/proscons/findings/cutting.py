"""A review as sentences, with its author's own marks: under "Cons:", "the price" is a con."""

from proscons.text.boxes import Section, marked_sections
from proscons.text.labels import NEUTRAL
from proscons.text.no_answers import is_no_answer
from proscons.text.sentences import Span, split_sentences

# The odds that a mark gives its label. They leave room for a sentence that plainly says the opposite.
MARK_ODDS = 50.0


def cut_review(text: str) -> tuple[list[Span], dict[int, str]]:
    """The sentences, and by their numbers the labels that some have from their place alone."""
    sections = marked_sections(text)
    return _marked_sentences(text, sections) if sections else (split_sentences(text), {})


def _marked_sentences(text: str, sections: list[Section]) -> tuple[list[Span], dict[int, str]]:
    """The sentences are cut at the sections' edges too."""
    spans: list[Span] = []
    marks: dict[int, str] = {}

    def add(start: int, end: int) -> range:
        first = len(spans)
        spans.extend((start + a, start + b) for a, b in split_sentences(text[start:end]))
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
