"""Plain text that holds several reviews, as people paste it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Literal

from proscons.formats.tables.columns import TEXT, name_key
from proscons.formats.tables.values import is_number_or_date

# What stands between two reviews: a line break, a blank line, or a line of dashes.
Gap = Literal["line", "blank", "dashes"]
# Or else the text is one review, a table with headings, or cells from a spreadsheet with none.
Layout = Literal[Gap, "whole", "table", "cells"]
TABLES = ("table", "cells")

_DASHES = re.compile(r"\s*[-–—]{3,}\s*")
# How a spreadsheet copies a cell that has a line break.
_QUOTED_CELL = re.compile(r'^"(?:[^"\n]|"")*\n(?:[^"]|"")*"\r?$', re.MULTILINE)
_MOST_WORDS_IN_HEADING = 3
_SAMPLED_CHARACTERS = 100_000


def parted(lines: Iterable[str], gap: Gap) -> Iterator[tuple[int, str]]:
    """Each review, with the number of its first line."""
    if gap == "line":
        yield from ((number, line.rstrip("\r\n")) for number, line in enumerate(lines, 1) if line.strip())
        return

    def is_gap(numbered: tuple[int, str]) -> bool:
        return bool(_DASHES.fullmatch(numbered[1])) if gap == "dashes" else not numbered[1].strip()

    for is_between, own in groupby(enumerate(lines, 1), is_gap):
        numbers, parts = zip(*own, strict=True)
        if not is_between and (text := "".join(parts).strip()):
            yield numbers[0], text


def likely_layout(lines: Sequence[str]) -> Layout:
    """By a text's first lines. It is a guess, to be shown to the user."""
    filled = [line for line in lines if line.strip()]
    has_tabs = 2 * sum("\t" in line.strip() for line in filled) > len(filled)
    if filled and name_key(filled[0]) in TEXT.names:
        return "table"
    if has_tabs:
        first_row = next(line for line in filled if "\t" in line.strip())
        return "table" if all(map(_may_be_heading, first_row.split("\t"))) else "cells"
    if _QUOTED_CELL.search("".join(lines)):
        return "cells"
    if any(map(_DASHES.fullmatch, filled)):
        return "dashes"
    # A stray blank line in a list makes few blocks of many lines each.
    blocks = sum(1 for _ in parted(lines, "blank"))
    return "blank" if blocks > 1 and 2 * blocks >= len(filled) else "line"


def _may_be_heading(cell: str) -> bool:
    cell = cell.strip()
    is_short = len(cell.split()) <= _MOST_WORDS_IN_HEADING and not cell.endswith((".", "!"))
    return cell.endswith("?") or (is_short and not (cell and is_number_or_date(cell)))


def headings_for(lines: Sequence[str]) -> str:
    """A line of headings for cells that have none. The column with most words is taken for the text."""
    # The csv module refuses a very long cell.
    rows = csv.reader(io.StringIO("".join(lines)[:_SAMPLED_CHARACTERS], newline=""), delimiter="\t")
    sizes = [len(" ".join(column).split()) for column in zip_longest(*rows, fillvalue="")]
    longest = max(range(len(sizes)), key=sizes.__getitem__, default=0)
    return "\t".join("text" if at == longest else f"column {at + 1}" for at in range(len(sizes))) + "\n"
