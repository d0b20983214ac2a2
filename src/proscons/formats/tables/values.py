"""What kind of value a cell holds."""

import re
from collections.abc import Sequence
from typing import Any

_NUMBER_OR_DATE = re.compile(r"\s*[-+]?\d[\d\s.,:/+TZ-]*(?:[ap]m\b.*)?", re.IGNORECASE)
# What pandas and spreadsheets write to csv where they have no value.
_NO_VALUE = re.compile(r"nan|NaN|#(?:N/A|I/T|(?:NAME|NAVN)\?|(?:DIV/0|VALUE|VERDI|REF|NUM|NULL|ERROR)!)")


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def has_no_value(cell: object) -> bool:
    return is_blank(cell) or (isinstance(cell, str) and _NO_VALUE.fullmatch(cell.strip()) is not None)


def filled(cells: Sequence[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def is_number_or_date(cell: object) -> bool:
    return _NUMBER_OR_DATE.fullmatch(str(cell)) is not None


def has_words(cell: object) -> bool:
    return isinstance(cell, str) and " " in cell.strip() and not is_number_or_date(cell)
