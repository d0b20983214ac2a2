"""The values of a column that rows are grouped by. People type one product as "Ovn", "ovn" and "Ovn "."""

import unicodedata
from collections import Counter, defaultdict

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


def cell_spelling(cell: object) -> str:
    """The cell as text, without differences that a reader cannot see."""
    # NaN is unequal to itself.
    if cell is None or cell != cell:
        return ""
    # One file's 5 is another's "5" or 5.0.
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


class Categories:
    """Letter case and spacing make no new category."""

    def __init__(self) -> None:
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._numbers: dict[str, object] = {}

    def add(self, cell: object) -> str:
        """The key of the cell's category; empty for a blank."""
        spelling = cell_spelling(cell)
        key = spelling.casefold()
        self._spellings[key][spelling] += 1
        if isinstance(cell, int | float):
            self._numbers.setdefault(key, cell)
        return key

    def name(self, key: str) -> object:
        """The commonest spelling, and of equals one in mixed case. A number stays a number, and a blank is None."""
        if not key:
            return None
        counts = self._spellings[key]
        commonest = max(counts, key=lambda text: (counts[text], not (text.islower() or text.isupper()), text))
        return self._numbers.get(key, commonest)
