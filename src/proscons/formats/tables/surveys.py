"""The headers of SurveyMonkey's and Qualtrics's exports, which take two or three rows."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from proscons.formats.tables.columns import name_key

_OPEN_ANSWER, _CHOICE = "Open-Ended Response", "Response"
_IMPORT_ID = '{"ImportId":'
_TEXT_QUESTION_ID = re.compile(r'"QID\d+_TEXT"')
# Qualtrics's own columns, which have the same name in both rows.
_QUALTRICS_COLUMNS = frozenset({"startdate", "enddate", "recordeddate", "responseid", "progress"})
_ASKS_FOR_DETAILS = re.compile(
    r"\b(?:name|e-?mail|phone|address|please specify|navn|namn|e-?post|telefon|adresse?)\b", re.IGNORECASE
)
_ASKS_FOR_WORDS = re.compile(
    r"\b(?:why|comments?|feedback|tell us|explain|hvorfor|varför|kommentar\w*|fortell|fortæl|berätta)\b", re.IGNORECASE
)
# The longest step of a usual scale is "Neither agree nor disagree".
_WORDS_IN_A_CHOICE = 4

_Rows = Sequence[Sequence[Any]]


class SurveyHeader(NamedTuple):
    # How many rows it takes.
    height: int
    # For each column: its name, its second name (or ""), and whether it is answered in the respondent's own words.
    names: list[str]
    questions: list[str]
    is_open: list[bool]


def survey_header(rows: _Rows) -> SurveyHeader | None:
    """The header that the rows start with, if its marks show that it is a survey's."""
    if len(rows) < 2:
        return None
    width = max(len(rows[0]), len(rows[1]))
    first, second, third = (_texts(row, width) for row in [*rows[:3], []][:3])
    if _OPEN_ANSWER in second or (name_key(first[0]) == "respondentid" and not second[0] and _CHOICE in second):
        return _survey_monkey(first, second, rows[2:])
    if any(cell.startswith(_IMPORT_ID) for cell in third):
        return _qualtrics(first, second, third, rows[3:], height=3)
    own_columns = (
        name_key(name) for name, below in zip(first, second, strict=True) if name_key(name) == name_key(below)
    )
    if _QUALTRICS_COLUMNS.intersection(own_columns):
        # A workbook has no row of ids.
        return _qualtrics(first, second, [""] * width, rows[2:], height=2)
    return None


def _texts(row: Sequence[Any], width: int) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in row[:width]] + [""] * (width - len(row))


def _survey_monkey(first: list[str], second: list[str], answers: _Rows) -> SurveyHeader:
    """A question stands over the first of its columns, and the second row names each column."""
    header = SurveyHeader(2, [], [], [])
    question, has_choice = "", False
    for at, (heading, part) in enumerate(zip(first, second, strict=True)):
        if heading:
            question, has_choice = heading, part == _CHOICE
        label = "" if part in (_OPEN_ANSWER, _CHOICE) else part
        header.names.append(f"{question} - {label}" if label else heading)
        header.questions.append(label)
        # What follows a choice under the same question is its field for comments.
        is_marked = part == _OPEN_ANSWER or (has_choice and bool(label))
        header.is_open.append(
            _is_open(label or question, is_marked) or (bool(label) and _is_written(answers, at, label))
        )
    return header


def _qualtrics(names: list[str], questions: list[str], ids: list[str], answers: _Rows, height: int) -> SurveyHeader:
    is_open = []
    for at, (question, own_id) in enumerate(zip(questions, ids, strict=True)):
        is_marked = bool(_TEXT_QUESTION_ID.search(own_id) or (not own_id and _ASKS_FOR_WORDS.search(question)))
        may_be_text = not own_id or "_" in own_id
        is_open.append(_is_open(question, is_marked) or (may_be_text and _is_written(answers, at, question)))
    return SurveyHeader(height, names, questions, is_open)


def _is_open(question: str, is_marked: bool) -> bool:
    """A field for a name or an address takes free text too, but no opinion."""
    return is_marked and (not _ASKS_FOR_DETAILS.search(question) or bool(_ASKS_FOR_WORDS.search(question)))


def _is_written(answers: _Rows, at: int, question: str) -> bool:
    """Whether a column's answers differ from each other and run to sentences, as no list of choices does."""
    cells = [row[at].strip() for row in answers if at < len(row) and isinstance(row[at], str) and row[at].strip()]
    own = {cell for cell in cells if cell != question}
    has_sentences = any(len(cell.split()) > _WORDS_IN_A_CHOICE or cell.endswith((".", "!")) for cell in own)
    return _is_open(question, has_sentences and 2 * len(own) > len(cells))
