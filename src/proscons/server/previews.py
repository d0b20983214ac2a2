"""What the page shows before a run: what the files hold, and which columns will be used."""

from itertools import islice
from typing import Any

from proscons.errors import InputError
from proscons.formats.tables.categories import cell_spelling
from proscons.formats.tables.columns import PRODUCT
from proscons.formats.tables.groups import with_groups
from proscons.formats.tables.measures import RatingsAndDates
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.pasted import TABLES
from proscons.formats.tables.repeats import Repeats
from proscons.formats.tables.reviews import Review, read_reviews
from proscons.server.limits import Limits
from proscons.server.orders import Order, message

_ROWS = 5
# So few reviews of plain text are all shown, whole, for the user to join any that were parted wrongly.
_FEW_TEXTS = 50
_LONGEST_SHOWN = 400


def preview_of(order: Order, limits: Limits) -> dict[str, Any]:
    """Where a sheet or a column has to be chosen, the answer has the `error`, and the lists to choose from."""
    notes = Notes()
    found: dict[str, Any] = {"count": 0, "rows": [], "by": "", "error": None}
    try:
        found["codes"] = len(order.codes())
        reviews = list(islice(read_reviews(order.reviews, order.reading(notes)), limits.file_reviews + 1))
        limits.check_reviews(len(reviews))
        found["by"] = _product_column(reviews, notes) if order.choices.by is None else order.choices.by
        found |= _rows(reviews, found["by"], order, notes)
    except InputError as error:
        found["error"] = message(error)
    tables = [file for file in notes.files if file.format != "txt"]
    remarks = [*(remark for file in notes.files for remark in file.remarks), *notes.remarks]
    return found | {
        "codebooks": list(order.codebooks),
        "layout": order.layout,
        "sheets": list(dict.fromkeys(sheet for file in tables for sheet in file.sheets)),
        "sheet": next((file.sheet for file in tables if file.sheet), None),
        "columns": list(dict.fromkeys(column for file in tables for column in file.columns)),
        "text_column": " + ".join(dict.fromkeys(column for file in tables for column in file.chosen.read)),
        "rating_column": " + ".join(notes.used.get("rating", ())),
        "date_column": " + ".join(notes.used.get("date", ())),
        "remarks": list(map(str, remarks)),
        "advice": list(map(message, notes.advice)),
    }


def _product_column(reviews: list[Review], notes: Notes) -> str:
    """One with a usual name that every file has, and that puts the reviews in groups."""
    shared = [column for file in notes.files[:1] for column in file.columns]
    shared = [column for column in shared if all(column in file.columns for file in notes.files)]
    for column in PRODUCT.candidates(shared):
        if len({cell_spelling(review.fields.get(column)) for review in reviews}) > 1:
            return column
    return ""


def _rows(reviews: list[Review], by: str, order: Order, notes: Notes) -> dict[str, Any]:
    """The number of reviews, and the first of them as the run will understand them."""
    repeats, measures = Repeats(notes), RatingsAndDates(order.reading(notes), notes)
    grouped = with_groups(((review, None) for review in reviews), [by] if by else [])
    kept = [(group, review) for group, review, _ in grouped if not repeats.is_repeat(review, group)]
    for _, review in kept:
        measures.add(review)
    ratings, dates = measures.ratings(), measures.dates()
    is_whole = order.layout not in (None, *TABLES) and len(kept) <= _FEW_TEXTS
    rows = [
        {
            "text": str(review.text or "")[: None if is_whole else _LONGEST_SHOWN],
            "group": cell_spelling(group),
            "rating": ratings[at] if ratings else None,
            "date": dates[at] if dates else None,
        }
        for at, (group, review) in enumerate(kept if is_whole else kept[:_ROWS])
    ]
    return {"count": len(kept), "rows": rows, "isWhole": is_whole}
