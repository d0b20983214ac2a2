"""Dates, as people and programs save them. Each keeps the day that is written, whatever its time zone."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from proscons.errors import InputError
from proscons.text.languages import LANGUAGES, language_data

if TYPE_CHECKING:
    from dateutil.parser import parser

DateOrder = Literal["day", "month"]

# Programs write a missing date as 1900 or 1970.
_YEARS = range(1980, 2100)
_EXCEL_EPOCH = date(1899, 12, 30)
_LONGEST = 100
_REMEMBERED = 20_000
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE]\+?\d{1,2})?")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[./-](\d{1,2})[./-](\d{1,2})(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d./:-])(\d{1,2}) ?([./-]) ?(\d{1,2})(?: ?[./-] ?|,? (?=\d{4}))(\d{4}|\d{2})(?![\d:])")
_YEAR_AND_MONTH = re.compile(r"(?P<year>\d{4})[/-](?P<month>\d{1,2})")
_TIME = re.compile(r"(?:kl\.? ?\d{1,2}(?:[.:]\d\d)*|\d{1,2}(?::\d\d)+(?:\.\d+)?)(?: ?[ap]\.?m\b\.?)?", re.IGNORECASE)
_ZONE = re.compile(r"(?:GMT|UTC| )[-+]\d\d:?\d\d\b|\(.*\)")


class Numerals(NamedTuple):
    """A date such as 03/05/2025. Only its column can tell whether the day or the month comes first."""

    first: int
    second: int
    year: int
    written: str

    def read(self, order: DateOrder) -> date | None:
        day, month = (self.first, self.second) if order == "day" else (self.second, self.first)
        return _day(self.year, month, day)


WrittenDate = date | Numerals | None


@dataclass
class OrderSigns:
    """What a column's dates have shown of their order, with the first example of each kind."""

    day_first: str | None = None
    month_first: str | None = None
    unclear: str | None = None

    def see(self, written: WrittenDate) -> None:
        if not isinstance(written, Numerals):
            return
        if written.first > 12 >= written.second:
            self.day_first = self.day_first or written.written
        elif written.second > 12 >= written.first:
            self.month_first = self.month_first or written.written
        # Those who put the month first do not write dates with full stops.
        elif written.first != written.second and "." not in written.written:
            self.unclear = self.unclear or written.written

    @property
    def is_settled(self) -> bool:
        return bool(self.day_first or self.month_first)

    def order(self, column: str) -> DateOrder:
        if self.day_first and self.month_first:
            cause = f'"{column}" has the day first in {self.day_first}, and the month first in {self.month_first}'
            raise InputError(cause, "write all its dates one way")
        if self.unclear and not self.is_settled:
            cause = f'"{column}" does not show whether {self.unclear} has the day or the month first'
            raise InputError(cause, "pass {date_order} with day or month")
        return "month" if self.month_first else "day"


def settled(written: WrittenDate, order: DateOrder) -> date | None:
    return written.read(order) if isinstance(written, Numerals) else written


def written_date(cell: object) -> WrittenDate:
    """None for a cell that is no date."""
    if isinstance(cell, date):
        # pandas' missing time is a date too, but is unequal to itself.
        return _day(cell.year, cell.month, cell.day) if cell == cell else None
    text = " ".join(str(cell).split())
    if cell is None or not 0 < len(text) <= _LONGEST:
        return None
    if found := _YEAR_FIRST.search(text):
        return _day(int(found[1]), int(found[2]), int(found[3]))
    if found := _YEAR_AND_MONTH.fullmatch(text):
        return _day(int(found["year"]), int(found["month"]), 1)
    if _NUMBER.fullmatch(text):
        return _numbered_date(float(text.replace(",", ".")))
    if found := _YEAR_LAST.search(text):
        return _numerals(found[0], int(found[1]), int(found[3]), int(found[4]))
    return _worded_date(_TIME.sub("", _ZONE.sub("", text)))


# The caches let a million rows share a few thousand values.
@lru_cache(_REMEMBERED)
def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None


@lru_cache(_REMEMBERED)
def _numerals(written: str, first: int, second: int, year: int) -> Numerals | None:
    if year < 100:
        year += 1900 if year >= _YEARS.start % 100 else 2000
    numerals = Numerals(first, second, year, written)
    return numerals if numerals.read("day") or numerals.read("month") else None


def _numbered_date(number: float) -> date | None:
    """Excel's count of days, 20250503, or Unix time in seconds or their thousandths, millionths or billionths."""
    if number < 1e5:
        day = _EXCEL_EPOCH + timedelta(int(number))
    elif number < 1e8:
        return _day(int(number) // 10_000, int(number) // 100 % 100, int(number) % 100)
    elif number < 1e19:
        while number > 1e10:
            number /= 1000
        day = datetime.fromtimestamp(number, UTC).date()
    else:
        return None
    return _day(day.year, day.month, day.day)


@lru_cache(_REMEMBERED)
def _worded_date(text: str) -> date | None:
    """As "3. mai 2025" or "Reviewed on May 3, 2025". A bare month is its first day, but "3 weeks ago" is no date."""
    if not any(map(str.isdigit, text)):
        return None
    try:
        # What the text lacks comes from the default, so two different ones show whether it has a year and a month.
        first, second = (
            _parser().parse(text, datetime(year, month, 1), ignoretz=True, fuzzy=True).date()
            for year, month in ((2000, 1), (2004, 3))
        )
    except (ValueError, ArithmeticError):
        return None
    return _day(first.year, first.month, first.day) if first == second else None


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    languages = map(language_data, LANGUAGES)
    years = [names.replace(".", "").split() for own in languages for names in (own.month_names, own.short_month_names)]

    class Months(parserinfo):
        MONTHS = [(*english, *others) for english, *others in zip(parserinfo.MONTHS, *years, strict=True)]  # noqa: RUF012

    return parser(Months())
