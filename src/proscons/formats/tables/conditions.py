"""Conditions on rows, such as "rating<=2", "date>=2025-03" or "product=Oven"."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from proscons.errors import InputError
from proscons.formats.tables.categories import cell_spelling
from proscons.formats.tables.dates import DateOrder, Numerals, OrderSigns, settled, written_date
from proscons.formats.tables.ratings import written_rating

Kind = Literal["text", "number", "rating", "date"]

# The longer signs come first, so that "<=" is not taken for "<".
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
_SIGN = re.compile("|".join(_COMPARISONS))
_ISO_MONTH_OR_DAY = re.compile(r"\d{4}-(?:0[1-9]|1[0-2])(?:-\d\d)?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_QUOTES = "\"'"


@dataclass(frozen=True)
class Condition:
    """As the user wrote it."""

    column: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        sign = _SIGN.search(text)
        column, value = (text[: sign.start()].strip(), text[sign.end() :].strip()) if sign else ("", "")
        if not (sign and column) or _SIGN.match(value):
            remedy = 'give {where} a column, one of = != < <= > >= ~ and a value, as in "rating<=2"'
            raise InputError(f'"{text}" is no condition', remedy)
        return cls(column.strip(_QUOTES), sign[0], value.strip(_QUOTES))

    def kind(self, role: Kind | None) -> Kind:
        """What the cells are compared as. `role` is "rating" or "date" for those two columns."""
        is_ordering = self.sign[0] in "<>"
        if self.sign == "~" or not (self.value or is_ordering):
            return "text"
        if role is not None:
            return role
        if _ISO_MONTH_OR_DAY.fullmatch(self.value):
            return "date"
        if is_ordering:
            return "date" if _number(self.value) is None else "number"
        # The versions 1.1 and 1.10 differ, but 5 is also "5.0".
        return "number" if self.value.isdecimal() else "text"


class CellTest:
    """A condition, ready for the cells of one column."""

    def __init__(self, condition: Condition, column: str, role: Kind | None, order: DateOrder | None) -> None:
        self.column, self.kind = column, condition.kind(role)
        self.signs = OrderSigns()
        self._sign, self._order = condition.sign, order
        self._wanted: Any = self._period(condition.value) if self.kind == "date" else self._value(condition.value)
        if self._wanted is None:
            cause = f'"{condition.value}" is no {role or "number or date"} to compare "{column}" with'
            raise InputError(cause, "write it in {where} as 2, 2025-03 or 2025-03-31")

    def is_in_numerals(self, cell: object) -> bool:
        """Whether the cell is a date that needs its column to show the order of day and month. This notes its sign."""
        if self.kind != "date" or self._order:
            return False
        self.signs.see(written := written_date(cell))
        return isinstance(written, Numerals)

    def holds(self, cell: object) -> bool | None:
        """None for a cell that cannot be compared, such as a blank among dates. Such a cell is only unequal."""
        value = self._value(cell)
        if value is None:
            return True if self._sign == "!=" else None
        if self.kind == "date":
            # A month or a year stands for all its days, so only that much of the date is compared.
            value = value[: len(self._wanted)]
        return _COMPARISONS[self._sign](value, self._wanted)

    @property
    def is_settled(self) -> bool:
        return self.kind != "date" or bool(self._order) or self.signs.is_settled

    def _value(self, cell: object) -> Any:
        if self.kind == "date":
            day = settled(written_date(cell), self._order or self.signs.order(self.column))
            return day and day.isoformat()
        if self.kind == "rating":
            rating = written_rating(cell)
            return rating and rating.value
        text = cell_spelling(cell)
        return _number(text) if self.kind == "number" else text.casefold()

    def _period(self, value: str) -> str | None:
        """The start that the ISO dates of a year, a month or a day share."""
        if _YEAR.fullmatch(value):
            return value
        signs = OrderSigns()
        signs.see(written := written_date(value))
        day = settled(written, self._order or signs.order(f"{self.column}{self._sign}{value}"))
        if day is None:
            return None
        # "2025-03" and "March 2025" name no day.
        is_month = len(re.findall(r"\d+", value)) == (2 if _ISO_MONTH_OR_DAY.match(value) else 1)
        return day.isoformat()[: len("2025-03")] if is_month and not value.isdecimal() else day.isoformat()


def _number(text: str) -> Decimal | None:
    """Exact, since an id of twenty digits is a number too."""
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
