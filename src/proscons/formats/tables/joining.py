"""A row's title, body and boxes as one text, with a record of which cell each stretch came from."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from proscons.errors import InputError
from proscons.formats.tables.notes import ReviewColumns
from proscons.formats.tables.values import has_no_value, is_blank
from proscons.text.sentences import split_sentences
from proscons.text.tokens import whole_words

MAX_BOX_CHARACTERS = 100_000

_WRITTEN_LIST = re.compile(r"""\[\s*(?:["'].*["']\s*)?\]""", re.DOTALL)
# A shorter box, such as "the price", may occur in the body by chance.
_WORDS_TO_BE_A_COPY = 5


class CellSpan(NamedTuple):
    """The joined text from `start` to `end` is the cell of `column` from `offset` on."""

    column: str
    start: int
    end: int
    offset: int


class _Text:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.pieces: list[CellSpan] = []
        self._length = 0

    def write(self, text: str) -> None:
        self.parts.append(text)
        self._length += len(text)

    def open_paragraph(self) -> None:
        self.write("\n\n" if self.parts else "")

    def copy(self, column: str, text: str, offset: int = 0) -> None:
        self.pieces.append(CellSpan(column, self._length, self._length + len(text), offset))
        self.write(text)


def join_cells(record: Mapping[str, Any], columns: ReviewColumns, place: str) -> tuple[str, list[CellSpan]]:
    """The title and each text as a paragraph, and then the boxes as lists under "Pros:" and "Cons:".

    Each sentence of a box gets its own bullet, since an author's mark covers only the sentence that opens an item.
    """
    texts = {column: _prose(record.get(column)) for column in columns.texts}
    titles = {column: _prose(record.get(column)) for column in columns.titles}
    body = "\n".join(texts.values())
    own_titles = {column: title for column, title in titles.items() if not _opens(title, body)}
    joined = _Text()
    for column, text in (own_titles | texts).items():
        if text:
            joined.open_paragraph()
            joined.copy(column, text)
    for heading, boxes in (("Pros:", columns.pros), ("Cons:", columns.cons)):
        sentences = [
            (column, item[start:end], offset + start)
            for column in boxes
            for offset, item in _placed_items(record.get(column), f'{place}: "{column}"')
            if len(item.split()) < _WORDS_TO_BE_A_COPY or item.strip() not in body
            for start, end in split_sentences(item)
        ]
        if sentences:
            joined.open_paragraph()
            joined.write(heading)
        for column, sentence, offset in sentences:
            joined.write("\n• ")
            joined.copy(column, sentence, offset)
    return "".join(joined.parts), joined.pieces


def _prose(cell: object) -> str:
    # NaN is unequal to itself.
    return "" if has_no_value(cell) or cell != cell else str(cell)


def _opens(title: str, body: str) -> bool:
    """Whether the title only repeats the start of the body, as Trustpilot's does when the author gave none."""
    words = whole_words(title.casefold()) or [title.strip()]
    opening = body[: 2 * len(title) + 20]
    first_words = (whole_words(opening.casefold()) or [opening.strip()])[: len(words)]
    if title.rstrip().endswith(("…", "...")):
        # The cut may fall inside a word.
        return " ".join(first_words).startswith(" ".join(words))
    return first_words == words


def box_items(cell: Any, place: str) -> list[str]:
    """The strings in a box, which holds one or a list."""
    if len(str(cell)) > MAX_BOX_CHARACTERS:
        raise InputError(f"{place} is longer than {MAX_BOX_CHARACTERS:,} characters", "check that it is a box")
    if isinstance(cell, str) and _WRITTEN_LIST.fullmatch(cell.strip()):
        # A list, as a data frame writes it to csv.
        with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
            cell = ast.literal_eval(cell.strip())
    items = cell if isinstance(cell, list | tuple) else [cell]
    if any(isinstance(item, dict | list) for item in items):
        raise InputError(f"{place} holds an object or nested lists", "make it a string or a list of strings")
    return [str(item) for item in items if not is_blank(item)]


def _placed_items(cell: Any, place: str) -> Iterator[tuple[int, str]]:
    """Each item with its offset in the cell. A true list counts as its items, each on a line."""
    items = box_items(cell, place) if _prose(cell) else []
    whole = cell if isinstance(cell, str) else "\n".join(items)
    if not all(item in whole for item in items):
        items = [whole]  # A written list with escapes in it.
    done = 0
    for item in items:
        offset = max(whole.find(item, done), 0)
        done = offset + len(item)
        yield offset, item
