"""Rows that are the same review again, as scrapers and overlapping exports give them."""

import re
from hashlib import blake2b

from proscons.formats.tables.columns import heading_key, name_key
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.reviews import Review
from proscons.formats.tables.values import has_no_value

_DATE = re.compile(r"\s*(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d\d)")
# In a column of such a name, a year or a count of seconds is enough: "May 2025", 1735689600.
_DATE_COLUMN = re.compile("date|dato|datum|time|tidspunkt|created|published")
_YEAR_OR_SECONDS = re.compile(r"\d{4}")
_AUTHOR_COLUMN = re.compile(
    "(?:review)?(?:author|reviewer|user|customer|guest|forfatter|författare|bruker|bruger|användar|kunde?|gjest|gæst)?"
    "(?:name|nickname|navn|namn|id|email)?"
)
# What sites show in place of a name, as `name_key` has it.
_NO_AUTHOR = re.compile("anonym(?:ous)?(?:user|bruker|bruger)?|(?:amazon)?customer|agoogleuser|guest|unknown|na|")


class Repeats:
    """A row repeats another if it has the same id and text, or is the same throughout and has a date or an author.

    With neither, nothing tells a copy from a second person who wrote "Great!", so both count.
    """

    def __init__(self, notes: Notes | None = None) -> None:
        self._notes = notes
        self._seen: set[bytes] = set()

    def is_repeat(self, review: Review, group: object = None) -> bool:
        """Whether the review has been shown before, in the same `group`."""
        if review.has_own_id:
            identity: object = (str(review.id).strip(), review.text)
        elif any(_tells_when_or_who(column, cell) for column, cell in review.fields.items()):
            identity = sorted((column, str(cell)) for column, cell in review.fields.items())
        else:
            return False
        digest = blake2b(ascii((group, identity)).encode(), digest_size=16).digest()
        if digest not in self._seen:
            self._seen.add(digest)
            return False
        if self._notes is not None:
            self._notes.leave_out("repeated review", f"{review.source}:{review.place}")
        return True


def _tells_when_or_who(column: str, cell: object) -> bool:
    if has_no_value(cell):
        return False
    name, start = heading_key(column), str(cell)[:30]
    is_date = _DATE.match(start) or (_DATE_COLUMN.search(name) and _YEAR_OR_SECONDS.search(start))
    is_author = name not in ("", "review") and _AUTHOR_COLUMN.fullmatch(name)
    return bool(is_date or (is_author and not _NO_AUTHOR.fullmatch(name_key(start))))
