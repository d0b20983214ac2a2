"""What the page sends: one line of JSON with the user's choices, and then the files' bytes, one after another.

A multipart form would do the same, but its parser keeps large files on disk.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from proscons.errors import InputError, ProsconsError
from proscons.formats.streams import head, read_lines
from proscons.formats.tables.codebook import Code, codes_from_rows, is_codebook, read_codebook
from proscons.formats.tables.dates import DateOrder
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.pasted import TABLES, Layout, headings_for, likely_layout
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import input_format
from proscons.formats.tables.uploads import uploaded_file
from proscons.reports.words import PageLanguage

_MOST_FILES = 500
_LINES_TO_TELL_LAYOUT = 200
_LARGEST_CODEBOOK = 2_000_000


class _File(msgspec.Struct):
    name: str
    size: int


class Choices(msgspec.Struct, forbid_unknown_fields=True):
    """None leaves a choice to the program. An empty name says that there is no such column."""

    files: list[_File]
    sheet: str | None = None
    layout: Layout | None = None
    text_column: str | None = None
    by: str | None = None
    rating_column: str | None = None
    date_column: str | None = None
    date_order: DateOrder | None = None
    report_language: PageLanguage | None = None
    # The rows of a codebook, with the corrections made in the page. They take the place of a codebook among the files.
    corrections: list[dict[str, Any]] = []
    wanted: Literal["data", "html", "xlsx", "csv", "codebook"] = "data"


@dataclass(frozen=True)
class Order:
    choices: Choices
    reviews: list[Path]
    # By their places among the files.
    codebooks: dict[int, Path]
    # That of the plain text files, if there are any.
    layout: Layout | None

    def reading(self, notes: Notes) -> ReadOptions:
        choices, layout = self.choices, self.layout
        is_only_prose = layout not in TABLES and all(map(_is_text, self.reviews))
        return ReadOptions(
            choices.text_column or None,
            lines=layout != "whole",
            gap="blank" if layout == "blank" else "dashes" if layout == "dashes" else "line",
            format="txt" if is_only_prose else None,
            sheet=choices.sheet or None,
            rating_column=choices.rating_column,
            date_column=choices.date_column,
            date_order=choices.date_order,
            notes=notes,
        )

    def codes(self) -> list[Code]:
        if self.choices.corrections:
            return codes_from_rows(self.choices.corrections)
        return read_codebook(self.codebooks[max(self.codebooks)]) if self.codebooks else []


def read_order(body: bytes) -> Order:
    start = body.find(b"\n") + 1
    try:
        choices = msgspec.json.decode(body[:start], type=Choices)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError(f"the page's request cannot be read ({error})", "load the page again") from None
    if len(choices.files) > _MOST_FILES:
        raise InputError(f"there are {len(choices.files):,} files, and the limit is {_MOST_FILES}", "join some")
    reviews, codebooks = [], {}
    for place, file in enumerate(choices.files):
        content = body[start : start + file.size]
        start += file.size
        path = uploaded_file(file.name, content)
        if file.size <= _LARGEST_CODEBOOK and path.suffix.lower() in (".csv", ".xlsx") and is_codebook(path):
            codebooks[place] = path
        else:
            reviews.append(path)
    first_text = next(filter(_is_text, reviews), None)
    layout = None if first_text is None else choices.layout or _layout_of(first_text)
    paths = [_laid_out(path, layout) for path in reviews]
    return Order(choices, paths, codebooks, layout)


def _is_text(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def _lines(path: Path) -> Iterator[str]:
    return read_lines(path, None, lambda _: None)


def _layout_of(path: Path) -> Layout:
    if input_format(path, ReadOptions()) != "txt":
        return "table"
    return likely_layout(head(_lines(path), _LINES_TO_TELL_LAYOUT))


def _laid_out(path: Path, layout: Layout | None) -> Path:
    """The readers know a .txt for a table only by usual headings, so any other table becomes a .tsv."""
    if not _is_text(path) or layout not in TABLES or input_format(path, ReadOptions()) != "txt":
        return path
    lines = list(_lines(path))
    headings = headings_for(lines[:_LINES_TO_TELL_LAYOUT]) if layout == "cells" else ""
    return uploaded_file(f"{path.stem}.tsv", "".join([headings, *lines]).encode(errors="replace"))


def message(problem: ProsconsError) -> dict[str, Any]:
    """An error or a piece of advice. The page has its own words for a remedy that names a parameter."""
    parameters = problem.parameters
    return {"cause": problem.cause, "remedy": "" if parameters else problem.remedy, "parameters": parameters}
