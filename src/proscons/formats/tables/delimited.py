"""csv and tsv, whatever the separator."""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterator
from itertools import chain, islice

from proscons.errors import InputError
from proscons.formats.streams import MAX_ROW_CHARACTERS, head
from proscons.formats.tables.columns import name_key
from proscons.formats.tables.grids import Cells, is_footer
from proscons.formats.tables.headers import SAMPLE_ROWS, find_header, named_header
from proscons.formats.tables.notes import FileNotes
from proscons.formats.tables.values import filled

_SEPARATORS = "\t;,|"
# In a file of one column, commas and semicolons are punctuation.
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[;,\s]*', re.IGNORECASE)
_SAMPLE_LINES = 300


def delimited_rows(lines: Iterator[str], names: Collection[str], file: FileNotes) -> Iterator[Cells]:
    """The cells of each row, with its line number. `names` are headings to recognise the header by."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    sample = head(lines, _SAMPLE_LINES)
    if sample and (hint := _EXCEL_HINT.fullmatch(sample[0])):
        separator = hint[1]
        # Pasted exports each bring their own.
        lines = ("\n" if line == hint[0] else line for line in chain(sample, lines))
        sample = head(lines, _SAMPLE_LINES)
    else:
        separator = _choose_separator(sample, names)
    rows = _sample_rows(sample, separator)
    header = rows[find_header(rows, names)] if rows else []
    is_spaced = len(header) > 1 and header[1].startswith(" ")
    text_places = [at for at, heading in enumerate(header) if name_key(heading) in names]
    for number, cells in _parse(chain(sample, lines), separator, is_spaced, file):
        is_wider = len(cells) > len(header) and filled(cells[len(header) :])
        # The wider header of a pasted export is refused by name later on.
        is_other_header = is_wider and len(header) > 1 and text_places and set(header) <= set(cells)
        if is_wider and not is_other_header and not is_footer(cells, text_places):
            if text_places != [len(header) - 1]:
                raise InputError(
                    f"{file.source}:{number}: {len(cells)} cells under {len(header)} headings",
                    f"put quotes around text that holds {separator!r}",
                )
            # The text comes last and was typed without quotes.
            cells[len(header) - 1 :] = [separator.join(cells[len(header) - 1 :])]
        yield number, cells


def _sample_rows(lines: list[str], separator: str) -> list[list[str]]:
    return list(islice(filter(filled, csv.reader(lines, delimiter=separator)), SAMPLE_ROWS))


def _choose_separator(lines: list[str], names: Collection[str]) -> str:
    """The separator under which there is a header, and most rows are as wide as it."""

    def fit(separator: str) -> tuple[bool, float, int]:
        rows = _sample_rows(lines, separator)
        if not rows:
            return False, 0.0, 0
        table = rows[find_header(rows, names) :]
        width = len(table[0])
        even = Counter(map(len, table))[width] / len(table)
        return named_header(rows, names, 2) is not None, even if width > 1 else 0.0, width

    best = max(_SEPARATORS, key=fit)
    named, even, _ = fit(best)
    if named:
        return best
    one_named_column = named_header(_sample_rows(lines, _NO_SEPARATOR), names, 1) is not None
    is_punctuation = sum(line.count(f"{best} ") for line in lines) * 2 > sum(line.count(best) for line in lines)
    return _NO_SEPARATOR if even < 0.5 or (one_named_column and is_punctuation) else best


class _Lines:
    """Lines for the csv reader. Those that it took for a row are remembered, and can be given back."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._given_back: deque[str] = deque()
        self.of_row: list[str] = []

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        self.of_row.append(self._given_back.popleft() if self._given_back else next(self._lines))
        return self.of_row[-1]

    def keep_only_first(self) -> None:
        self._given_back.extendleft(reversed(self.of_row[1:]))
        del self.of_row[1:]


def _parse(
    all_lines: Iterator[str], separator: str, is_spaced: bool, file: FileNotes
) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line, and its cells. Valid csv is read as written."""
    lines = _Lines(all_lines)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=is_spaced)
    number = 1
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            is_closed = len(lines.of_row) == 1 and "expected after" in str(error)
            # Between tabs and in a lone column, text needs no quotes, and many writers add none.
            if not is_closed and separator not in ("\t", _NO_SEPARATOR):
                cause = f"{file.source}:{number}: a quote opens a cell and is not closed"
                raise InputError(cause, 'close it, and write " inside as ""') from None
            lines.keep_only_first()
            cells = _split_plainly(lines.of_row[0].rstrip("\r\n"), separator)
        if (
            len(lines.of_row) > 1
            and len(cells) > 1
            and all(line.count(separator) == len(cells) - 1 for line in lines.of_row)
        ):
            # Two stray quotes may have joined rows. That is valid csv too, so only the user can tell.
            file.remark("found lines that look like rows in", "quoted cell", number)
        yield number, cells
        number += len(lines.of_row)
        lines.of_row.clear()


def _split_plainly(line: str, separator: str) -> list[str]:
    """For a line whose quotes are part of the text, as in: "Waterproof" is a joke."""
    between = f'"{separator}"'
    # Some writers put quotes around every cell and double none inside.
    all_quoted = line[0] == line[-1] == '"' and between in line
    return line[1:-1].split(between) if all_quoted else line.split(separator)
