"""Rows that are the same review again, as scrapers and overlapping exports give them."""

import re
from hashlib import blake2b

from proscons.formats.tables.columns import name_key
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.reviews import Review
from proscons.formats.tables.values import has_no_value

_DATE = re.compile(r"\s*(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d\d)")
# Parts of the names of columns that tell when a review was written, or by whom.
_WHEN_OR_WHO = re.compile(
    "date|dato|datum|time|tidspunkt|created|published|author|reviewer|user|forfatter|författare|bruker|bruger|användar"
    "|^(?:guest|customer|kunde|kund)?(?:name|navn|namn)$|^(?:customer|guest|kunde|kund|gjest|email)$"
)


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
    return not has_no_value(cell) and bool(_WHEN_OR_WHO.search(name_key(column)) or _DATE.match(str(cell)[:20]))
