"""Summaries and analyses of what a program holds: lists, columns and data frames."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from proscons.api.extracting import analyse_reviews
from proscons.api.results import Analysis, Summary
from proscons.api.summarizing import SummaryRequest, summarize_reviews
from proscons.errors import InputError, parameter
from proscons.findings.cells import in_cells
from proscons.findings.extraction import Extractor, review_text
from proscons.formats.frames import Frame, as_frame, plain_cell
from proscons.formats.tables.codebook import Code, codes_from_rows, read_codebook
from proscons.formats.tables.dates import DateOrder
from proscons.formats.tables.held import HeldTable
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.records import ReadOptions
from proscons.reports.frames import analysis_columns
from proscons.reports.words import PageLanguage
from proscons.text.languages import LanguageChoice
from proscons.themes.periods import Period
from proscons.themes.summaries import Order

if TYPE_CHECKING:
    from proscons.api.model import Model

logger = logging.getLogger(__name__)


class Columns(TypedDict, total=False):
    """A frame's columns, where they do not have usual names."""

    text_column: str | Sequence[str]
    pros_column: str
    cons_column: str
    id_column: str


class Summarizing(Columns, total=False):
    """As the command's options of the same names."""

    # With a list of texts, these have one value for each.
    ids: Iterable[object] | None
    ratings: Iterable[object] | None
    dates: Iterable[object] | None
    groups: Iterable[object] | None
    rating_column: str | None
    date_column: str | None
    date_order: DateOrder | None
    where: str | Sequence[str]
    period: Period | None
    order: Order
    top: int
    min_score: float
    language: LanguageChoice
    report_language: PageLanguage | None
    # A file, or its rows as a list or a frame.
    codebook: Any


def summarize_held(model: "Model", data: object, by: str | Sequence[str] | None, asked: Summarizing) -> list[Summary]:
    options = _known(asked, Summarizing)
    lists: dict[str, list[Any]] = {
        name: _listed(options.pop(name), name) for name in ("ids", "ratings", "dates", "groups") if name in options
    }
    named = {name: options.pop(name) for name in Columns.__optional_keys__ if name in options}
    options |= {"by": _names(by), "where": _names(options.get("where")), "codebook": codes_in(options.get("codebook"))}
    frame = as_frame(data)
    if frame is not None and not frame.is_series:
        for name in lists:
            column = "by" if name == "groups" else f"{name[:-1]}_column"
            raise InputError(f"a frame holds its own {name}", f"name their column with {parameter(column)}")
        table = HeldTable("frame", frame.index_columns | frame.columns, frame.index)
    else:
        if options["by"]:
            raise InputError("only a frame has columns", "give {groups} a value for each text, in place of {by}")
        table = _table_of_lists(data, frame, lists)
        options |= {f"{name}_column": name for name in ("rating", "date") if name in table.columns}
        options["by"] = ["group"] if "groups" in lists else []
    if frame and frame.index and "ids" not in lists and len(set(frame.index)) < len(frame.index):
        logger.warning("the index has a value twice, so it cannot tell the reviews apart; call reset_index first")
    notes = Notes()
    try:
        summaries = summarize_reviews(table, model, SummaryRequest(**options), ReadOptions(**named, notes=notes))
    except InputError as error:
        raise error if frame and not frame.is_series else _in_terms_of_lists(error) from None
    remarks = [str(note) for note in (*notes.remarks, *notes.advice)]
    for remark in remarks:
        logger.warning("%s", remark)
    for summary in summaries:
        summary.notes = remarks
        summary.frame_kind = frame.kind if frame else "pandas"
    return summaries


def extract_held(data: object, extractor: Extractor[Analysis], named: Columns) -> Any:
    frame = as_frame(data)
    if frame is None:
        raise InputError(f"expected a pandas, polars or Arrow table, not a {type(data).__name__}; use extract_many")
    options = _known(named, Columns)
    if frame.is_series:
        options["text_column"] = list(frame.columns)
    reviews = HeldTable("frame", frame.columns).reviews(ReadOptions(**options))
    analyses = (in_cells(found, review) for review, found in analyse_reviews(reviews, extractor))
    return frame.with_columns(analysis_columns(analyses, frame.columns))


def texts_in(values: Any) -> Iterator[str]:
    # Each of the first can be iterated over, but gives letters or column names.
    if (
        isinstance(values, str | bytes | Mapping)
        or hasattr(type(values), "columns")
        or not isinstance(values, Iterable)
    ):
        raise InputError(
            f"expected a list or column of texts, not a {type(values).__name__}; for one text, pass [text]"
        )
    return map(review_text, values)


def codes_in(codebook: Any) -> list[Code]:
    if codebook is None:
        return []
    if isinstance(codebook, str | os.PathLike):
        return read_codebook(Path(codebook).expanduser())
    if isinstance(codebook, Mapping):
        raise InputError("a codebook is a file or a list of rows, not one mapping")
    if frame := as_frame(codebook):
        return codes_from_rows(HeldTable("codebook", frame.columns).rows())
    return codes_from_rows(_listed(codebook, "codebook"))


def _table_of_lists(data: object, series: Frame | None, lists: dict[str, list[Any]]) -> HeldTable:
    texts = list(texts_in(data if series is None else next(iter(series.columns.values()))))
    others = {name[:-1]: own for name, own in lists.items() if name != "ids"}
    return HeldTable.of_lists(texts, lists.get("ids"), series.index if series else None, **others)


def _in_terms_of_lists(error: InputError) -> InputError:
    for noun in ("rating", "date"):
        if f"{noun}_column" in error.parameters:
            return InputError(error.cause, f"give {parameter(f'{noun}s')} a {noun} for each text")
    return error


def _known(given: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    """The keyword arguments that were given a value."""
    for name in given.keys() - kind.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    # pandas lets a number name a column.
    return {
        name: str(value) if name.endswith("_column") and isinstance(value, int) else value
        for name, value in given.items()
        if value is not None
    }


def _listed(values: Any, name: str) -> list[Any]:
    if (frame := as_frame(values)) and frame.is_series:
        return next(iter(frame.columns.values()))
    if frame or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list, not a {type(values).__name__}")
    return list(map(plain_cell, values))


def _names(given: str | Sequence[str] | None) -> list[str]:
    names = [given] if isinstance(given, str) else list(given) if isinstance(given, Iterable) else []
    if given is not None and not (isinstance(given, Iterable) and all(isinstance(name, str) for name in names)):
        raise InputError("columns and conditions are given as text", "give {by} and {where} a string or a list of them")
    return names
