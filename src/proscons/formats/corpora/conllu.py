"""CoNLL-U, as NoReC and the UD treebanks are distributed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from proscons.errors import InputError


class ConlluWord(NamedTuple):
    form: str
    lemma: str
    pos: str
    space_after: bool


@dataclass
class ConlluSentence:
    line: int
    comments: dict[str, str] = field(default_factory=dict)
    words: list[ConlluWord] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.comments.get("text") or "".join(word.form + " " * word.space_after for word in self.words).strip()


def conllu_sentences(lines: Iterable[str], source: str) -> Iterator[ConlluSentence]:
    sentence = ConlluSentence(1)
    # The written tokens that stand for several words, by the number of their last word.
    ranges: dict[str, tuple[int, ConlluWord]] = {}
    for number, raw in enumerate(chain(lines, [""]), 1):
        line = raw.strip()
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            sentence.comments[key.strip()] = value.strip()
        elif line:
            cells = line.split("\t")
            if len(cells) != 10:
                raise InputError(f"{source}:{number}: {len(cells)} fields; CoNLL-U has 10, with tabs between them")
            word = ConlluWord(cells[1], cells[2], cells[3], "SpaceAfter=No" not in cells[9])
            _, dash, last = cells[0].partition("-")
            if dash:
                ranges[last] = len(sentence.words), word
            elif cells[0].isdigit():  # An empty node, such as "1.1", is not in the text.
                sentence.words.append(word)
                if cells[0] in ranges:
                    first, token = ranges[cells[0]]
                    sentence.words[first:] = _as_written(sentence.words[first:], token)
        elif sentence.words:
            yield sentence
            sentence, ranges = ConlluSentence(number + 1), {}
        elif sentence.comments.get("text"):
            raise InputError(f"{source}:{sentence.line}: a sentence without words; check that the file is whole")


def _as_written(words: list[ConlluWord], token: ConlluWord) -> list[ConlluWord]:
    """The words of one token, such as "do" and "n't", with forms and spaces that add up to it."""
    forms = [word.form for word in words]
    if "".join(forms) != token.form:
        # As "zum" for "zu" and "dem".
        forms = [token.form] + [""] * (len(words) - 1)
    joined = [word._replace(form=form, space_after=False) for word, form in zip(words, forms, strict=True)]
    return [*joined[:-1], joined[-1]._replace(space_after=token.space_after)]


def conllu_documents(lines: Iterable[str], source: str) -> Iterator[list[ConlluSentence]]:
    """The sentences from one `# newdoc` to the next. A file without any is one document."""
    document: list[ConlluSentence] = []
    for sentence in conllu_sentences(lines, source):
        if document and ("newdoc" in sentence.comments or "newdoc id" in sentence.comments):
            yield document
            document = []
        document.append(sentence)
    if document:
        yield document
