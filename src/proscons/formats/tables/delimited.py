"""csv and tsv, whatever the separator."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from proscons.errors import InputError
from proscons.formats.streams import MAX_ROW_CHARACTERS, head
from proscons.formats.tables.columns import name_key
from proscons.formats.tables.grids import SAMPLE_ROWS, Cells, extra_header_rows, filled, find_header, named_header
from proscons.formats.tables.strays import Layout

_SEPARATORS = "\t;,|"
# In a file of one column, commas and semicolons are punctuation.
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[;,\s]*', re.IGNORECASE)
_SAMPLE_LINES = 300


def delimited_rows(lines: Iterator[str], names: Collection[str], source: str) -> Iterator[Cells]:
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
    start = find_header(rows, names) if rows else 0
    header = rows[start] if rows else []
    is_spaced = len(header) > 1 and header[1].startswith(" ")
    top = rows[: start + 1 + extra_header_rows(rows[start + 1 :])]
    width = max((at for at, heading in enumerate(header, 1) if heading.strip()), default=0)
    named = [at for at, heading in enumerate(header) if name_key(heading) in names]
    text_at = named[0] if named else min(1, width - 1)
    layout = Layout(width, text_at, [row for row in rows if row not in top], separator, is_spaced)
    previous = header
    for number, last, cells in _parse(chain(sample, lines), separator, is_spaced, source):
        if last > number and layout.joins_rows(cells):
            raise InputError(
                f"{source}:{number}: a quote here and one in line {last} join the rows between them; "
                'put quotes around both cells, and write " inside as ""'
            )
        if layout.continues_row(cells, previous) and filled(cells) and not _is_among(cells, top):
            raise InputError(
                f"{source}:{number}: the line does not fit the columns; "
                "put quotes around text that holds a line break, or remove the line"
            )
        previous = cells or previous
        is_wider = len(cells) > len(header) and filled(cells[len(header) :])
        # The wider header of a pasted export is refused by name later on.
        if is_wider and not (width > 1 and named and set(header) <= set(cells)):
            if not header or name_key(header[-1]) not in names:
                raise InputError(
                    f"{source}:{number}: {len(cells)} cells under {len(header)} headings; "
                    f"put quotes around text that holds {separator!r}"
                )
            # The text comes last and was typed without quotes.
            cells[len(header) - 1 :] = [separator.join(cells[len(header) - 1 :])]
        yield number, cells


def _is_among(cells: list[str], rows: list[list[str]]) -> bool:
    return any(name_key(cells) == name_key(row) for row in rows)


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


def _parse(lines: Iterable[str], separator: str, is_spaced: bool, source: str) -> Iterator[tuple[int, int, list[str]]]:
    """Each row's first and last line, and its cells."""
    row_lines: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            row_lines.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter=separator, strict=True, skipinitialspace=is_spaced)
    while True:
        number = reader.line_num + 1
        row_lines.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if len(row_lines) > 1 or "expected after" not in str(error):
                raise InputError(
                    f'{source}:{number}: a quote opens a cell and is not closed; close it, and write " inside as ""'
                ) from None
            # The quotes are part of the text, as in: "Waterproof" is a joke.
            line = row_lines[0].rstrip("\r\n")
            between = f'"{separator}"'
            # Some writers put quotes around every cell and double none inside.
            all_quoted = line[0] == line[-1] == '"' and between in line
            cells = line[1:-1].split(between) if all_quoted else line.split(separator)
        yield number, reader.line_num, cells
