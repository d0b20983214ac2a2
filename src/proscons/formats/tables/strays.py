"""Telling when stray quotes have joined the rows of a csv file, or a stray line break has split one.

Either leaves valid csv, so the evidence is whether the cells resemble others in their columns.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf

_WORD_WITH_DIGIT = re.compile(r"\b[^\W\d]*+\d\w*")
_LINE_END = re.compile(r"[\r\n]+")
_SHAPE_CHARACTERS = 80
_NAME_WORDS = 3
_MANY_LINES = 10


def _shape(cell: str) -> str:
    """What ids, dates or ratings have in common: "0-0-0" for "2025-05-17", and "0" for "B07X"."""
    return _WORD_WITH_DIGIT.sub("0", cell[:_SHAPE_CHARACTERS].strip().casefold())


class Layout:
    """What the rows under a header look like, going by the first ones."""

    def __init__(
        self, width: int, text_at: int, rows: Sequence[Sequence[str]], separator: str, is_spaced: bool
    ) -> None:
        self._width, self._text_at, self._is_tabbed = width, text_at, separator == "\t"
        # In prose, a space follows a comma or semicolon. One decimal comma is enough to look like two columns.
        self._is_tight = not (is_spaced or self._is_tabbed)
        decimal = r"(?!(?<=\d,)\d)" * (width == 2)
        self._separator = re.compile(re.escape(separator) + f"(?! ){decimal}" * self._is_tight)
        rows = [row for row in rows if not self._starts_with_prose(row)]
        widest = min(width, max(map(len, rows), default=0))
        full = [row for row in rows if len(row) >= widest]
        self._shapes = [{_shape(row[at]) for row in full if at < widest} - {""} for at in range(width)]
        self._takes_words = [not shapes or any(map(_has_letter, shapes)) for shapes in self._shapes]
        self._most_words = [_most_words(shapes) for shapes in self._shapes]
        self._is_numbered = text_at > 0 and {"0" in shape for shape in self._shapes[0]} == {True}

    def joins_rows(self, cells: Sequence[str]) -> bool:
        """Whether most line breaks in a cell lie between the last cells of one row and the first of another."""
        for at, cell in enumerate(cells[: self._width]):
            if self._separator.search(cell) is None:
                continue
            breaks = list(pairwise(map(self._separator.split, _LINE_END.split(cell))))
            # Prose seldom holds a tab, or a separator on each of many lines.
            is_lax = self._is_tabbed or len(breaks) > _MANY_LINES
            if 2 * sum(self._ends_row(at, before, after, is_lax) for before, after in breaks) > len(breaks):
                return True
        return False

    def _ends_row(self, at: int, before: list[str], after: list[str], is_lax: bool) -> bool:
        """If `is_lax`, any words will do for a column of words, though not after a list's bullet."""
        following = self._width - 1 - at
        if len(before) <= following or len(after) <= at or not (before[0].strip() and after[at].strip()):
            return False
        swallowed = [*enumerate(after[:at]), *enumerate(before[len(before) - following :], at + 1)]
        # The "2,000,000" in a sentence has a number where the stars would be, but a sentence for an id.
        if any(len(cell.split()) > self._most_words[column] + 1 for column, cell in swallowed):
            return False
        is_lax = is_lax and _has_letter(before[0])
        return any(
            _shape(cell) in self._shapes[column] or (is_lax and _has_letter(cell) and self._takes_words[column])
            for column, cell in swallowed
        )

    def continues_row(self, cells: Sequence[str], previous: Sequence[str]) -> bool:
        """Whether the cells are the rest of the previous row. A row may also just leave out its last, empty cells."""
        missing, is_prose = self._width - len(cells), self._starts_with_prose(cells)
        if not cells or (missing <= 0 and not is_prose):
            return False
        in_place = self._matches(cells, 0)
        if self._is_numbered and _is_words(cells[0]) and (is_prose or not in_place):
            return True
        if (is_prose or len(cells) == 1) and len(cells) <= self._text_at and not in_place:
            return True
        return missing > 0 and len(previous) <= missing + 1 < self._width and self._matches(cells, missing) > in_place

    def _starts_with_prose(self, cells: Sequence[str]) -> bool:
        return self._is_tight and len(cells) > 1 and cells[1].startswith(" ")

    def _matches(self, cells: Sequence[str], first_column: int) -> int:
        return sum(_shape(cell) in shapes for cell, shapes in zip(cells, self._shapes[first_column:], strict=False))


def _most_words(shapes: set[str]) -> float:
    """A column of phrases may hold any number."""
    most = max((len(shape.split()) for shape in shapes), default=inf)
    return most if most <= _NAME_WORDS else inf


def _is_words(cell: str) -> bool:
    """Unlike "N/A", or a random id that happens to have no digit."""
    return "0" not in _shape(cell) and (" " in cell.strip() or cell[1:].islower())


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))
