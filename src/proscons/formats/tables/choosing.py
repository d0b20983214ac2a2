"""Which of a table's columns make up a review. The names suggest them, and the first rows must bear them out."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from proscons.errors import InputError
from proscons.formats.tables.columns import (
    CONS,
    ID,
    PROS,
    TEXT,
    TITLE,
    Role,
    find_column,
    heading_key,
    name_key,
    quoted,
)
from proscons.formats.tables.notes import ReviewColumns
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.table import Table
from proscons.formats.tables.values import has_no_value, has_words, is_number_or_date

# In a survey these hold the reviews. Beside other prose, they may as well hold the shop's reply.
_REPLY_NAMES = ("answer", "response", "svar")
# How G2 and surveys ask for the two sides. The cons come first, as "What did you like least?" opens like a pro.
_BOX_QUESTIONS = {
    CONS: "whatdoyoudislike whatdidyoudislike whatdoyoulikeleast whatdidyoulikeleast whatdoyouliketheleast "
    "whatdidyouliketheleast whatdidntyoulike whatdontyoulike whatdidyounotlike whatdoyounotlike",
    PROS: "whatdoyoulikebest whatdidyoulikebest whatdoyoulikemost whatdidyoulikemost whatdoyoulikethemost "
    "whatdidyoulikethemost whatdoyoulikeabout whatdidyoulikeabout",
}
_YES_OR_NO = ("true", "false", "yes", "ja")
_ROWS_TO_TELL_CATEGORY = 20


def heading_names(options: ReadOptions) -> Collection[str]:
    """The names by which to recognise the header."""
    chosen = {name_key(name) for name in (*options.text_columns, options.pros_column, options.cons_column) if name}
    if options.text_columns:
        return chosen
    # The vaguest names of boxes, such as "positive", are also what a label says.
    boxes = " ".join((*PROS.tiers[:2], *CONS.tiers[:2])).split()
    return chosen | TEXT.names | set(boxes) - {"pro", "con", "love", "hate", "positivt", "negativt", "plus", "minus"}


def review_columns(table: Table, options: ReadOptions) -> ReviewColumns:
    """The columns that the user named, or else the title, the text and the boxes, as far as the table has them."""
    chosen = ReviewColumns(id=ID.find(table.columns, options.id_column, table.source))
    sides = {PROS: chosen.pros, CONS: chosen.cons}
    for role, name in ((PROS, options.pros_column), (CONS, options.cons_column)):
        if name is not None:
            sides[role].append(_named(table, name, role))
    if options.text_columns:
        columns = [_named(table, name, TEXT) for name in options.text_columns]
    else:
        columns = _usual_columns(table, chosen)
    for column in dict.fromkeys(columns):
        if column in chosen.read:
            continue
        if side := _side(table, column):
            sides[side].append(column)
        elif len(columns) > 1 and TITLE.candidates([column]):
            chosen.titles.append(column)
        else:
            chosen.texts.append(column)
    table.notes.chosen = chosen
    return chosen


def add_late_columns(chosen: ReviewColumns, table: Table, record: dict[str, Any], options: ReadOptions) -> None:
    """JSON exports leave out empty fields, so a title or a box may first appear far down."""
    late = [column for column in record if column not in table.columns]
    table.columns.extend(late)
    if options.text_columns:
        return
    row = replace(table, sample=[record])
    for column in late:
        side = _side(row, column)
        if side is PROS and options.pros_column is None and _is_text(row, column):
            chosen.pros.append(column)
        elif side is CONS and options.cons_column is None and _is_text(row, column):
            chosen.cons.append(column)
        elif TITLE.candidates([column]) and not chosen.titles and _is_title(row, column, []):
            chosen.titles.append(column)


def text_column(table: Table, options: ReadOptions) -> str:
    """The one text column, for rows that are sentences rather than reviews."""
    if len(options.text_columns) > 1:
        raise InputError(f"{table.source}: a labelled sentence has one text", "pass {text_column} once")
    if options.text_columns:
        column = _named(table, options.text_columns[0], TEXT)
    else:
        column = _usual_text(table) or TEXT.require(table.columns, None, table.source)
    table.notes.chosen = ReviewColumns(texts=[column])
    return column


def _named(table: Table, name: str, role: Role) -> str:
    return find_column(table.columns, name, table.source, role.parameter, table.notes.questions)


def _usual_columns(table: Table, named: ReviewColumns) -> list[str]:
    unnamed_sides = [role for role, columns in ((PROS, named.pros), (CONS, named.cons)) if not columns]
    boxes = [column for column in table.columns if _side(table, column) in unnamed_sides and _is_text(table, column)]
    if _is_our_output(table):
        boxes = [column for column in boxes if column not in table.columns[-2:]]
    texts = [column for column in table.notes.open_questions if _is_text(table, column)]
    if text := _usual_text(table, is_optional=bool(boxes or texts or named.read)):
        texts.insert(0, text)
    if not (texts or boxes or named.read):
        TEXT.require(table.columns, None, table.source)
    titles = [column for column in TITLE.candidates(table.columns)[:1] if _is_title(table, column, [*texts, *boxes])]
    return [*titles, *texts, *boxes]


def _is_our_output(table: Table) -> bool:
    """The pros and cons that `extract` wrote are no boxes: they repeat the text."""
    statuses = {str(row.get("status")) for row in table.sample}
    return table.columns[-3:] == ["status", "pros", "cons"] and statuses <= {"ok", "empty", "unsupported"}


def _usual_text(table: Table, is_optional: bool = False) -> str | None:
    """Short of the surest names, the cells must fit too: "review" may hold the stars, and "comments" a count."""
    cells = {name: _cells(table, name) for name in table.columns}
    prose = {name for name, own in cells.items() if 3 * sum(map(has_words, own)) > len(own)}

    def is_doubtful(name: str) -> bool:
        if name_key(name) in TEXT.tiers[0].split() or not prose - {name}:
            return False
        if name_key(name) in _REPLY_NAMES:
            return any(_is_varied(cells[other]) for other in prose - {name})
        return bool(cells[name]) and all(map(is_number_or_date, cells[name]))

    named = [name for name in table.columns if TEXT.candidates([name])]
    found = TEXT.find([name for name in named if not is_doubtful(name)], None, table.source)
    if named and not (found or is_optional):
        choices = quoted([name for name in table.columns if name in prose or name in named])
        raise InputError(f"{table.source}: {choices} could each be the text", TEXT.remedy)
    return found


def _side(table: Table, column: str) -> Role | None:
    """PROS or CONS, if the column's name or question says that it is a box."""
    for key in (heading_key(column), name_key(table.notes.questions.get(column, ""))):
        for role, openings in _BOX_QUESTIONS.items():
            if key in role.names or key.startswith(tuple(openings.split())):
                return role
    return None


def _cells(table: Table, column: str) -> list[Any]:
    return [row[column] for row in table.sample if not has_no_value(row.get(column))]


def _is_text(table: Table, column: str) -> bool:
    """Not so for a "liked" that counts votes, or that says yes or no."""
    cells = _cells(table, column)
    answers = [cell for cell in cells if isinstance(cell, str | list) and not is_number_or_date(cell)]
    kinds = {name_key(cell) for cell in answers}
    is_yes_or_no = len(kinds) <= 2 and not kinds.isdisjoint(_YES_OR_NO)
    return not cells or (bool(answers) and not is_yes_or_no and kinds != {"false"})


def _is_varied(cells: list[Any]) -> bool:
    return 2 * len(set(map(str, cells))) > len(cells)


def _is_title(table: Table, column: str, texts: list[str]) -> bool:
    """A "title" that stays the same over many different reviews is that of the book or film."""
    titles = _cells(table, column)
    if not _is_text(table, column) or any(isinstance(title, list | dict) for title in titles):
        return False
    if name_key(column) in TITLE.tiers[0].split() or len(titles) < _ROWS_TO_TELL_CATEGORY:
        return True
    is_category = 5 * len(set(titles)) <= len(titles)
    if is_category and any(_is_varied(_cells(table, text)) for text in texts):
        table.notes.leave_out("product title column", column)
        return False
    return True
