"""The tables that web shops export under the name .xls: HTML, or the XML of Excel 2003."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from proscons.formats.tables.grids import Cells

_ROW_TAGS, _CELL_TAGS = ("tr", "row"), ("td", "th", "cell")
_LINE_TAGS = ("br", "p", "div", "li")
_MOST_COLUMNS = 16_384
_SPACE = re.compile(r"[ \t\r\n]+")


class _RowParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        # Each row's line and, for each of its cells, the pieces of text.
        self.rows: list[tuple[int, list[list[str]]]] = []
        self._cell: list[str] | None = None
        self._keeps_space = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _ROW_TAGS:
            self.rows.append((self.getpos()[0], []))
            self._cell = None
        elif tag in _CELL_TAGS and self.rows:
            numbers = {name: min(int(value[:9]), _MOST_COLUMNS) for name, value in attrs if value and value.isdecimal()}
            cells = self.rows[-1][1]
            self._cell, self._keeps_space = [], tag == "cell"
            # Excel's XML leaves out empty cells, and numbers the next one.
            skipped = numbers.get("ss:index", 0) - 1 - len(cells)
            covered = min(numbers.get("colspan", 1), _MOST_COLUMNS - len(cells)) - 1
            cells += [*([] for _ in range(skipped)), self._cell, *([] for _ in range(covered))]
        elif tag in _LINE_TAGS and self._cell is not None:
            self._cell.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in (*_CELL_TAGS, *_ROW_TAGS, "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self._cell.append(data if self._keeps_space else _SPACE.sub(" ", data))

    def take_rows(self, count: int) -> list[Cells]:
        taken, self.rows = self.rows[:count], self.rows[count:]
        return [(line, ["".join(pieces).strip() for pieces in cells]) for line, cells in taken]


def markup_rows(lines: Iterable[str]) -> Iterator[Cells]:
    parser = _RowParser()
    for line in lines:
        parser.feed(line)
        # The last row may go on in the next line.
        yield from parser.take_rows(len(parser.rows) - 1)
    parser.close()
    yield from parser.take_rows(len(parser.rows))
