"""The rows of a table that meet the user's conditions."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from proscons.formats.tables.columns import DATE, RATING, Role, find_column, name_key
from proscons.formats.tables.conditions import CellTest, Condition, Kind
from proscons.formats.tables.dates import written_date
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.table import Table

if TYPE_CHECKING:
    from proscons.formats.tables.reviews import Review


def matching(reviews: Iterable["Review"], table: Table, options: ReadOptions) -> Iterator["Review"]:
    reviews = iter(reviews)
    # Reading the first row settles which columns hold the text.
    reviews = chain(list(islice(reviews, 1)), reviews)
    tests = [_test(Condition.parse(text), table, options) for text in options.where]
    date_column = _column_of(DATE, table, options.date_column)
    for review in _once_readable(reviews, tests):
        if date_column is not None:
            # The rows that are left out may be the only ones to show the order of day and month.
            table.notes.date_signs.see(written_date(review.fields.get(date_column)))
        verdicts = [test.holds(review.fields.get(test.column)) for test in tests]
        if all(verdicts):
            yield review
        else:
            table.notes.leave_out("unmatched row" if False in verdicts else "incomparable row", review.place)


def _once_readable(reviews: Iterable["Review"], tests: list[CellTest]) -> Iterator["Review"]:
    """The same rows. From one with a date such as 03/05/2025 they wait, until another shows how to read it."""
    waiting: deque[Review] = deque()
    unsettled: set[CellTest] = set()
    for review in reviews:
        waiting.append(review)
        unsettled.update([test for test in tests if test.is_in_numerals(review.fields.get(test.column))])
        unsettled = {test for test in unsettled if not test.is_settled}
        while waiting and not unsettled:
            yield waiting.popleft()
    yield from waiting


def _test(condition: Condition, table: Table, options: ReadOptions) -> CellTest:
    """The names "rating" and "date" stand for those columns, whatever the file calls them."""
    roles: dict[Kind, tuple[Role, str | None]] = {
        "rating": (RATING, _column_of(RATING, table, options.rating_column)),
        "date": (DATE, _column_of(DATE, table, options.date_column)),
    }
    name = condition.column
    if name_key(name) not in map(name_key, table.columns):
        name = next((own for role, own in roles.values() if own and name_key(name) in role.names), name)
    column = find_column(table.columns, name, table.source, "where", table.notes.questions)
    kind = next((kind for kind, (_, own) in roles.items() if own == column), None)
    return CellTest(condition, column, kind, options.date_order)


def _column_of(role: Role, table: Table, named: str | None) -> str | None:
    if named is not None:
        return role.find(table.columns, named, table.source)
    found = role.candidates([column for column in table.columns if column not in table.notes.chosen.read])
    return found[0] if len(found) == 1 else None
