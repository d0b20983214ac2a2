"""Conditions on rows, such as "rating<=2", "date>=2025-03" or "product=Oven"."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from proscons.errors import InputError
from proscons.formats.tables.categories import cell_spelling
from proscons.formats.tables.dates import DateOrder, read_dates
from proscons.formats.tables.ratings import read_ratings

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "~": operator.contains,
}
_CONDITION = re.compile(rf"\s*(.+?)\s*({'|'.join(_COMPARISONS)})\s*(.*?)\s*", re.DOTALL)
_MONTH = re.compile(r"\d{4}-\d\d")
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class Condition:
    column: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        parts = _CONDITION.fullmatch(text)
        if parts is None or parts[3].startswith(tuple("<>")):
            signs = " ".join(sign for sign in _COMPARISONS if sign != "==")
            raise InputError(
                f'"{text}" is no condition', f'give {{where}} a column, one of {signs} and a value, as "rating<=2"'
            )
        return cls(parts[1].strip("\"'"), parts[2], parts[3].strip("\"'"))

    def holds(self, cells: Sequence[object], is_date: bool, order: DateOrder | None) -> list[bool]:
        """Dates and numbers are compared as such, and text in any letter case. A blank cell is only unequal."""
        wanted, values = self._comparable(cells, is_date, order)
        compare = _COMPARISONS[self.sign]
        return [self.sign == "!=" if value is None else compare(value, wanted) for value in values]

    def _comparable(self, cells: Sequence[object], is_date: bool, order: DateOrder | None) -> tuple[Any, Sequence[Any]]:
        spellings = [cell_spelling(cell) for cell in cells]
        if self.sign != "~" and self.value:
            number = _number(self.value)
            if number is not None and not is_date:
                ratings = read_ratings(spellings)
                numbers = [
                    rating if (own := _number(text)) is None else own
                    for text, rating in zip(spellings, ratings, strict=True)
                ]
                return number, numbers
            if day := self._day(is_date, order):
                days = read_dates(cells, self.column, order)
                # A month or a year stands for all its days, so only that much of each date is compared.
                if any(days) or is_date:
                    return day, [each and each.isoformat()[: len(day)] for each in days]
            if is_date or self.sign[0] in "<>":
                cause = (
                    f'"{self.value}" is no {"date" if is_date else "number or date"} to compare "{self.column}" with'
                )
                raise InputError(cause, "write it in {where} as 2, 2025-03 or 2025-03-31")
        return cell_spelling(self.value).casefold(), [text.casefold() for text in spellings]

    def _day(self, is_date: bool, order: DateOrder | None) -> str | None:
        if _MONTH.fullmatch(self.value) or (is_date and _YEAR.fullmatch(self.value)):
            return self.value
        day: date | None = read_dates([self.value], self.value, order)[0]
        return day.isoformat() if day else None


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", ".")) if text[-1:].isdigit() else None
    except ValueError:
        return None
