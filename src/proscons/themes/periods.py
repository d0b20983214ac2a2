"""Dates as periods: "2025-03-31", "2025-W14", "2025-03", "2025-Q1" or "2025"."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

import numpy as np

from proscons.errors import InputError
from proscons.models.classifier import Integers

Period = Literal["day", "week", "month", "quarter", "year"]

MOST_PERIODS = 4000
_NAMES: dict[Period, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": lambda day: f"{day.isocalendar().year}-W{day.isocalendar().week:02}",
    "month": lambda day: f"{day.year}-{day.month:02}",
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}
# Months are what people report by. Shorter periods are for short spans, and longer ones for thin data.
_MOST_DAYS, _MOST_DAYS_IN_WEEKS = 14, 45
_FEW_PERIODS = 24
_LEAST_REVIEWS = 30


class Calendar(NamedTuple):
    period: Period
    # Every period from the first review's to the last one's, the empty ones too.
    names: list[str]
    # Each review's place among the names, or -1 if it has no date.
    places: Integers


def calendar_of(dates: Sequence[date | None], period: Period | None) -> Calendar | None:
    """None if no review has a date."""
    known = [day for day in dates if day is not None]
    if not known:
        return None
    first = min(known)
    span = [first + timedelta(days) for days in range((max(known) - first).days + 1)]
    period = period or _fitting_period(span, known)
    name_of = {day: _NAMES[period](day) for day in span}
    places = {name: place for place, name in enumerate(dict.fromkeys(name_of.values()))}
    if len(places) > MOST_PERIODS:
        cause = f"the dates span {len(places):,} {period}s, and the limit is {MOST_PERIODS:,}"
        raise InputError(cause, "choose a longer {period}, or fewer rows with {where}")
    return Calendar(period, list(places), np.array([places[name_of[day]] if day else -1 for day in dates], np.int64))


def _fitting_period(span: Sequence[date], known: Sequence[date]) -> Period:
    # Sites that give only the month leave every date on the first.
    has_days = any(day.day > 1 for day in known)
    if has_days and len(span) <= _MOST_DAYS_IN_WEEKS:
        return "day" if len(span) <= _MOST_DAYS else "week"
    for period in ("month", "quarter"):
        # Only periods with reviews count, so that one stray old review does not change the choice.
        count = len(set(map(_NAMES[period], set(known))))
        if count <= _FEW_PERIODS or len(known) >= _LEAST_REVIEWS * count:
            return period
    return "year"
