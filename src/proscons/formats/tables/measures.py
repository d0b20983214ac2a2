"""The rating and the date of each review, gathered as the rows go by and read once all have been seen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Generic, TypeVar

from proscons.errors import Advice, InputError, parameter
from proscons.formats.tables.columns import DATE, RATING, Role, quoted
from proscons.formats.tables.dates import DateOrder, OrderSigns, WrittenDate, settled, written_date
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.ratings import Rating, on_one_scale, written_rating
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import Review
from proscons.formats.tables.values import has_no_value

_Value = TypeVar("_Value")
# JSON exports leave out empty fields, so a column is missing only if so many rows lack it.
_ROWS_TO_FIND_COLUMN = 2000


@dataclass
class _FileColumn(Generic[_Value]):
    """One file's part of a measure."""

    source: str
    name: str | None = None
    headings: dict[str, None] = field(default_factory=dict)
    values: list[_Value | None] = field(default_factory=list)
    # The cells that hold something else, and the first of them with its place.
    unread: int = 0
    first_unread: tuple[str, int] = ("", 0)


class _Measure(Generic[_Value]):
    """Trouble with a column that the user `named` is an error. With one that was merely found, it is a note.

    An empty name says that no column is to be used.
    """

    def __init__(self, role: Role, named: str | None, read: Callable[[object], _Value | None], notes: Notes) -> None:
        self._role, self._named, self._read, self._notes = role, named, read, notes
        self.files: list[_FileColumn[_Value]] = []

    def add(self, review: Review) -> None:
        if not self.files or self.files[-1].source != review.source:
            self.files.append(_FileColumn(review.source))
        file = self.files[-1]
        if file.name is None and self._named != "":
            self._look_for_column(file, review)
        cell = None if file.name is None else review.fields.get(file.name)
        value = None if cell is None else self._read(cell)
        file.values.append(value)
        if value is None and cell is not None and not has_no_value(str(cell)):
            file.first_unread = file.first_unread if file.unread else (str(cell), review.place)
            file.unread += 1

    def _look_for_column(self, file: _FileColumn[_Value], review: Review) -> None:
        is_overdue = self._named is not None and len(file.values) >= _ROWS_TO_FIND_COLUMN
        if review.fields.keys() - file.headings.keys() <= {review.body_column} and not is_overdue:
            return
        file.headings |= dict.fromkeys(column for column in review.fields if column != review.body_column)
        try:
            file.name = self._role.find(list(file.headings), self._named, file.source)
        except InputError:
            if is_overdue:
                raise

    def is_usable(self, file: _FileColumn[_Value]) -> bool:
        """Whether the file has the column, and most of what it holds could be read."""
        if self._named == "":
            return False
        try:
            file.name = file.name or self._role.find(list(file.headings), self._named, file.source)
            read = len(file.values) - file.values.count(None)
            if file.unread > read:
                cell, place = file.first_unread
                cause = f'{file.source}:{place}: "{file.name}" holds {quoted([cell])}, which is no {self._role.noun}'
                raise InputError(cause, f"pass {parameter(self._role.parameter)} with a column of {self._role.noun}s")
        except InputError as error:
            self.give_up(error)
            return False
        return read > 0

    def give_up(self, error: InputError) -> None:
        if self._named is not None:
            raise error from None
        self._notes.advice.append(Advice(f"the {self._role.noun}s are not used: {error.cause}", error.remedy))

    def note_use(self, file: _FileColumn[_Value]) -> None:
        self._notes.use(self._role.noun, file.name or "")
        if file.unread:
            place = f"{file.source}:{file.first_unread[1]}"
            self._notes.remark("could not read", self._role.noun, place, file.unread)


class RatingsAndDates:
    def __init__(self, options: ReadOptions, notes: Notes) -> None:
        self._ratings = _Measure(RATING, options.rating_column, written_rating, notes)
        self._dates: _Measure[WrittenDate] = _Measure(DATE, options.date_column, written_date, notes)
        self._order, self._notes = options.date_order, notes

    def add(self, review: Review) -> None:
        self._ratings.add(review)
        self._dates.add(review)

    def ratings(self) -> list[float | None]:
        """One for each review, or an empty list if none has any."""
        ratings: list[Rating | None] = []
        for file in self._ratings.files:
            if is_usable := self._ratings.is_usable(file):
                self._ratings.note_use(file)
            ratings += file.values if is_usable else [None] * len(file.values)
        return on_one_scale(ratings) if any(ratings) else []

    def dates(self) -> list[date | None]:
        """One for each review, or an empty list if none has any."""
        dates: list[date | None] = []
        for file, signs in zip(self._dates.files, self._order_signs(), strict=True):
            order = self._date_order(file, signs)
            dates += [order and settled(written, order) for written in file.values]
        return dates if any(dates) else []

    def _order_signs(self) -> Iterator[OrderSigns]:
        """Those of each file. One that shows no order takes that of the others, if they agree."""
        of_all_rows = {file.source: file.date_signs for file in self._notes.files}
        signs = [replace(of_all_rows.get(file.source, OrderSigns())) for file in self._dates.files]
        for file, own in zip(self._dates.files, signs, strict=True):
            for written in dict.fromkeys(file.values):
                own.see(written)
        shown = [own for own in signs if own.is_settled]
        is_agreed = len({(bool(own.day_first), bool(own.month_first)) for own in shown}) == 1
        return (shown[0] if is_agreed and own.unclear and not own.is_settled else own for own in signs)

    def _date_order(self, file: _FileColumn[WrittenDate], signs: OrderSigns) -> DateOrder | None:
        """None if the file's dates cannot be used."""
        if not self._dates.is_usable(file):
            return None
        try:
            order = self._order or signs.order(file.name or "")
            if against := signs.month_first if order == "day" else signs.day_first:
                raise InputError(f'"{file.name}" has {against}, where the {order} is not first', "check {date_order}")
        except InputError as error:
            if self._order:
                raise error.at(file.source) from None
            self._dates.give_up(error.at(file.source))
            return None
        self._dates.note_use(file)
        return order
