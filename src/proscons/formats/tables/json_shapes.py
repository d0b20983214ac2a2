"""The rows of a JSON document, however its writer laid them out."""

from collections.abc import Collection
from typing import Any

from proscons.errors import InputError
from proscons.formats.tables.columns import TEXT, name_key, quoted
from proscons.formats.tables.notes import FileNotes

_WRAPPER_LEVELS = 4


def json_rows(value: Any, names: Collection[str], file: FileNotes) -> list[Any]:
    """A list, the columns of a data frame, a list in an export's wrapper, or else one review."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(feed := value.get("feed"), dict) and ("entry" in feed or "updated" in feed):
        return _feed_entries(feed, file)
    if rows := _frame_rows(value, names):
        return rows
    own = {name_key(key) for key, inner in value.items() if isinstance(inner, str)}.intersection(names)
    # A review may list its replies. An API's "message" is its status, not a review.
    if own - {"message"}:
        return [value]
    lists = _lists(value, _WRAPPER_LEVELS)
    named = [path for path in lists if name_key(path[-1]) in {*names, *TEXT.names}]
    objects = [path for path in lists if isinstance(lists[path][0], dict)]
    with_text = [path for path in objects if any(name_key(key) in names for key in lists[path][0])]
    # JSON:API lists the reviews as "data", and the replies to them as "included".
    data = [path for path in objects if path == ("data",)]
    wrapped = named or with_text or ([] if own else data or objects)
    if len(wrapped) > 1:
        choices = quoted([".".join(path) for path in wrapped])
        raise InputError(f"{file.source}: {choices} could each hold the reviews; save one list alone")
    return list(map(_with_users_comment, lists[wrapped[0]])) if wrapped else [value]


def _with_users_comment(row: Any) -> Any:
    """Google Play's API has the review and the developer's reply in one list. Their fields become the row's."""
    match row:
        case {"comments": [{"userComment": dict(review)}, *replies], **others}:
            match review:
                case {"lastModified": {"seconds": seconds}}:
                    review = review | {"lastModified": seconds}
            return others | review | {"replies": replies}
    return row


def _feed_entries(feed: dict[str, Any], file: FileNotes) -> list[Any]:
    """The App Store's feed gives a lone entry without its list, and may open with one about the app itself."""
    entries = feed.get("entry", [])
    entries = entries if isinstance(entries, list) else [entries]
    if entries and isinstance(entries[0], dict) and "im:name" in entries[0] and "content" not in entries[0]:
        file.leave_out("description of the app", 1)
        entries[0] = {}
    return entries


def _lists(value: dict[str, Any], levels: int) -> dict[tuple[str, ...], list[Any]]:
    found: dict[tuple[str, ...], list[Any]] = {}
    for key, inner in value.items():
        if isinstance(inner, list) and inner:
            found[key,] = inner
        elif isinstance(inner, dict) and levels > 1:
            found |= {(key, *path): items for path, items in _lists(inner, levels - 1).items()}
    return found


def _frame_rows(value: dict[str, Any], names: Collection[str]) -> list[dict[str, Any]]:
    """A table stored by column, as pandas does by default: {"text": {"0": ...}}, or {"text": [...]}."""
    columns = list(value.values())
    if not any(name_key(key) in names for key in value) or not all(isinstance(c, list | dict) for c in columns):
        return []
    if all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        # One column, unless its rows are numbered, is more likely a wrapper.
        if len(columns) == 1 and not all(map(str.isdigit, columns[0])):
            return []
        columns = [[column[key] for key in columns[0]] for column in columns]
    if not all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return []
    rows = [dict(zip(value, cells, strict=True)) for cells in zip(*columns, strict=True)]
    is_nested = rows and any(isinstance(cell, dict) for key, cell in rows[0].items() if name_key(key) in names)
    return [] if is_nested else rows
