"""A column of dates, as people and programs save them. Each keeps the day that is written, whatever its time zone."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Literal

from proscons.errors import InputError

if TYPE_CHECKING:
    from dateutil.parser import parser

DateOrder = Literal["day", "month"]

_YEARS = range(1980, 2100)
_EXCEL_EPOCH = datetime(1899, 12, 30)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE]\+?\d{1,2})?")
_DAY_AND_MONTH = re.compile(r"(?<![\d./-])(\d{1,2}) ?([./-]) ?(\d{1,2}) ?[./-] ?(\d{4}|\d{2})(?!\d)")
_TIME = re.compile(r"(?:kl\.? ?|at |T)?\d{1,2}:\d\d.*|kl\.? ?\d.*")
_LONGEST = 100


def read_dates(cells: Sequence[object], column: str, order: DateOrder | None = None) -> list[date | None]:
    """None for a cell that is no date. The whole column settles whether 03/05/2025 has the day or the month first."""
    plain = [cell if isinstance(cell, date) else str(cell).strip() for cell in cells]
    found: dict[object, date | None] = {}
    doubtful: dict[str, re.Match[str]] = {}
    for cell in set(plain):
        if isinstance(cell, date):
            found[cell] = _in_range(date(cell.year, cell.month, cell.day)) if cell == cell else None
        elif (iso := _iso_date(cell)) is None and (numbers := _DAY_AND_MONTH.search(cell[:_LONGEST])):
            doubtful[cell] = numbers
        else:
            found[cell] = _in_range(iso or (_numbered_date(cell) if _NUMBER.fullmatch(cell) else _worded_date(cell)))
    if doubtful:
        is_day_first = (order or _order(list(doubtful.values()), column)) == "day"
        found |= {cell: _in_range(_ordered_date(numbers, is_day_first)) for cell, numbers in doubtful.items()}
    return [found[cell] for cell in plain]


def _in_range(day: date | None) -> date | None:
    """Programs write a missing date as 1900 or 1970."""
    return day if day is not None and day.year in _YEARS else None


def _iso_date(text: str) -> date | None:
    try:
        return date.fromisoformat(text[:10]) if text[4:5] == "-" else None
    except ValueError:
        return None


def _numbered_date(text: str) -> date | None:
    """Excel's count of days, 20250503, or Unix time in seconds or their thousandths, millionths or billionths."""
    number = float(text.replace(",", "."))
    try:
        if number < 1e5:
            return (_EXCEL_EPOCH + timedelta(number)).date()
        if number < 1e8:
            return date.fromisoformat(str(int(number)))
        while number > 1e10:
            number /= 1000
        return datetime.fromtimestamp(number, UTC).date()
    except (ValueError, OverflowError):
        return None


def _order(numbers: Sequence[re.Match[str]], column: str) -> DateOrder:
    day_first = sorted(found[0] for found in numbers if int(found[1]) > 12 >= int(found[3]))
    month_first = sorted(found[0] for found in numbers if int(found[3]) > 12 >= int(found[1]))
    if day_first and month_first:
        cause = f'"{column}" has the day first in {day_first[0]}, and the month first in {month_first[0]}'
        raise InputError(cause, "write all its dates one way")
    if day_first or month_first:
        return "day" if day_first else "month"
    # Those who put the month first do not write dates with full stops.
    if unclear := sorted(found[0] for found in numbers if found[2] != "." and int(found[1]) != int(found[3])):
        cause = f'"{column}" does not show whether {unclear[0]} has the day or the month first'
        raise InputError(cause, "pass {date_order} with day or month")
    return "day"


def _ordered_date(numbers: re.Match[str], is_day_first: bool) -> date | None:
    first, second, year = (int(numbers[group]) for group in (1, 3, 4))
    year += 0 if year > 99 else 1900 if year >= _YEARS.start % 100 else 2000
    try:
        return date(year, second, first) if is_day_first else date(year, first, second)
    except ValueError:
        return None


def _worded_date(text: str) -> date | None:
    """As "3. mai 2025" or "Reviewed on May 3, 2025". A bare month is its first day, but "3 weeks ago" is no date."""
    if not 0 < len(text) <= _LONGEST:
        return None
    # A time after the date says nothing of the day, but one before the year must stay, as in "Sat May 3 10:00 2025".
    text = _TIME.sub(lambda time: time[0] if re.search(r" \d{4}$", time[0]) else "", text)
    try:
        # What the text lacks comes from the default, so two different ones show whether it has a year and a month.
        first, second = (
            _parser().parse(text, datetime(year, month, 1), ignoretz=True, fuzzy=True).date()
            for year, month in ((2000, 1), (2004, 3))
        )
    except (ValueError, OverflowError):
        return None
    return first if first == second else None


@cache
def _parser() -> "parser":
    from babel.dates import get_month_names
    from dateutil.parser import parser, parserinfo

    widths: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
    names = [get_month_names(width, locale=code) for code in ("en", "nb", "da", "sv") for width in widths]

    class Months(parserinfo):
        MONTHS = [  # noqa: RUF012
            (*english, *(each[number].rstrip(".") for each in names))
            for number, english in enumerate(parserinfo.MONTHS, 1)
        ]

    return parser(Months())
