"""From rows of cells to records. Only what is positively recognised is left out: titles, headers and footers."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from proscons.errors import InputError
from proscons.formats.streams import head
from proscons.formats.tables.columns import name_key
from proscons.formats.tables.headers import SAMPLE_ROWS, find_header
from proscons.formats.tables.notes import FileNotes
from proscons.formats.tables.surveys import survey_header
from proscons.formats.tables.values import has_words, is_blank, is_number_or_date

# A row's place in its file, and what it holds.
Cells = tuple[int, Sequence[Any]]
Record = tuple[int, dict[str, Any]]

_TOTAL = re.compile(
    r"(?:grand |sub)?(?:totalt?|sum|summa|i alt)(?: rows| reviews)?:?(?: \d+(?: rows| reviews)?)?", re.IGNORECASE
)
_AVERAGE = re.compile(r"(?:average|mean|gjennomsnitt|snitt|gennemsnit|genomsnitt|medel):?", re.IGNORECASE)
_EXPORTED = re.compile(
    r"(?:(?:report |rapport )?(?:exported|generated|eksportert|generert|eksporteret|genereret|exporterad|genererad)"
    r"(?: (?:by|from|av|af|fra|från)(?: \S+){1,3}?)?(?: (?:on|at|den))?:?)"
    # A date, in figures or with its month by name.
    r"(?: (?:\w+ )?\d[\d ./:,TZ+-]*(?:\w+ \d{4}[\d :,]*)?(?:[AP]M|UTC|GMT|CES?T)?)?",
    re.IGNORECASE,
)
_LONGEST_FOOTER = 80


def grid_records(rows: Iterable[Cells], names: Collection[str], file: FileNotes) -> Iterator[Record]:
    """Each row below the header, by column name. The header itself comes first, at place 0."""
    rows = (row for row in rows if not all(map(is_blank, row[1])))
    sample = head(rows, SAMPLE_ROWS)
    if not sample:
        return
    start = find_header([cells for _, cells in sample], names)
    survey = survey_header([cells for _, cells in sample[start:]])
    headings = survey.names if survey else sample[start][1]
    columns: list[str] = []
    for heading in headings:
        _add_column(columns, heading)
    unnamed = {column for column, heading in zip(columns, headings, strict=True) if is_blank(heading)}
    if survey:
        file.questions = {column: own for column, own in zip(columns, survey.questions, strict=True) if own}
        file.open_questions = [column for column, is_open in zip(columns, survey.is_open, strict=True) if is_open]
    yield 0, dict.fromkeys(column for column in columns if column not in unnamed)

    for place, _ in sample[:start]:
        file.leave_out("title row", place)
    body = start + (survey.height if survey else 1)
    others = _OtherRows([cells for _, cells in sample[:body]], sample[start][1], names, file)
    for place, cells in chain(sample[body:], rows):
        if others.leaves_out(place, cells):
            continue
        while len(columns) < len(cells):
            unnamed.add(_add_column(columns, None))
        record = dict(zip(columns, chain(cells, [""] * (len(columns) - len(cells))), strict=True))
        for column in unnamed:
            if is_blank(record[column]):
                del record[column]
        yield place, record


class _OtherRows:
    """Tells the rows below the header that are no reviews."""

    def __init__(
        self, top: list[Sequence[Any]], header: Sequence[Any], names: Collection[str], file: FileNotes
    ) -> None:
        self._names, self._file = names, file
        # Exports that are pasted together each bring the rows at the top: titles and headers.
        self._top = [_filled_keys(cells) for cells in top]
        self._top_words = {cell for cells in top for cell in cells if not is_blank(cell)}
        self._headings = set(map(name_key, header)) - {""}
        self._text_places = {at for at, heading in enumerate(header) if name_key(heading) in names}
        self._width = max(_filled_keys(header), default=0) + 1

    def leaves_out(self, place: int, cells: Sequence[Any]) -> bool:
        if self._is_header(place, cells):
            self._file.leave_out("repeated header", place)
            return True
        if is_footer(cells, self._text_places):
            self._file.leave_out("footer", place)
            return True
        if len(cells) < self._width:
            self._check_short_row(place, cells)
        return False

    def _is_header(self, place: int, cells: Sequence[Any]) -> bool:
        # This rules out nearly every row, and quickly.
        if self._top_words.isdisjoint(cells):
            return False
        keys = _filled_keys(cells)
        if keys in self._top:
            return True
        shared = self._headings.intersection(keys.values())
        if len(shared) > max(1, min(len(keys), len(self._headings)) / 2) and not shared.isdisjoint(self._names):
            cause = f"{self._file.source}:{place}: a new header with other columns"
            raise InputError(cause, "save each table in its own file")
        return False

    def _check_short_row(self, place: int, cells: Sequence[Any]) -> None:
        """A row may leave out its last, empty cells. But words that end before the text column would go unread."""
        if len(cells) <= min(self._text_places, default=0) and (
            (len(cells) == 1 and has_words(cells[0])) or cells[-1].startswith(" ")
        ):
            raise InputError(
                f"{self._file.source}:{place}: the line does not fit the columns",
                "put quotes around text that holds a line break, or remove the line",
            )
        self._file.remark("read", "incomplete row", place)


def is_footer(cells: Sequence[Any], text_places: Collection[int]) -> bool:
    """Whether the row is a word such as "Total" or "Exported", with nothing but numbers and dates."""
    at = next((at for at, cell in enumerate(cells) if not is_blank(cell)), None)
    if at is None or not isinstance(cells[at], str) or len(label := cells[at].strip()) > _LONGEST_FOOTER:
        return False
    # "Average" is also a review.
    is_label = (
        _TOTAL.fullmatch(label) or _EXPORTED.fullmatch(label) or (_AVERAGE.fullmatch(label) and at not in text_places)
    )
    return bool(is_label) and all(is_blank(cell) or is_number_or_date(cell) for cell in cells[at + 1 :])


def _filled_keys(cells: Sequence[Any]) -> dict[int, str]:
    return {at: name_key(cell) for at, cell in enumerate(cells) if not is_blank(cell)}


def _add_column(columns: list[str], heading: object) -> str:
    name = f"column {len(columns) + 1}" if is_blank(heading) else str(heading).strip()
    columns.append(f"{name} ({len(columns) + 1})" if name in columns else name)
    return columns[-1]
