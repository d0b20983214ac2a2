"""A codebook: the user's own themes, kept in a spreadsheet or as plain rows. docs/codebooks.md describes the format."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from proscons.errors import InputError
from proscons.formats.tables.categories import cell_spelling
from proscons.formats.tables.columns import CONS, PROS, TEXT, name_key, quoted
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import open_table
from proscons.formats.tables.values import has_no_value
from proscons.stored import NewerFormatError
from proscons.text.labels import CON, PRO, standard_label

FORMAT = 1
SHEET = "Codebook"
MOST_ROWS = 2000
MOST_EXAMPLES = 20_000
_LONGEST_NAME = 200
_LONGEST_EXAMPLE = 2000

# Each column, in the order written, with the headings that it is known by.
_HEADINGS = {
    "side": "side label sida",
    "topic": "topic emne ämne",
    "name": "name theme navn namn tema",
    "ignore": "ignore ignored ignorer ignorera",
    "examples": "examples example eksempler eksempel exempel",
    "key": "key",
    "includes": "includes",
    "format": "format",
}
COLUMNS = tuple(_HEADINGS)
_COLUMN_OF = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split()}
_SIDES = dict.fromkeys([*PROS.names, "+", "fordel", "fördel"], PRO)
_SIDES |= dict.fromkeys([*CONS.names, "-", "ulempe", "nackdel"], CON)
# Excel writes TRUE and FALSE in its own language.
_YES = ("yes", "y", "x", "1", "true", "ignore", "ja", "sann", "sand", "sant")
_NO = ("", "no", "n", "0", "false", "nei", "nej", "usann", "falsk", "falskt")
# Our csv puts an apostrophe before what a spreadsheet would take for a formula.
_FORMULA_GUARD = re.compile(r"""(?:^|(?<=[;\t\r\n]))'(?="*[-=+@])""")


class Code(NamedTuple):
    """One of the user's themes. Rows with the same side and name have been joined into one."""

    side: str
    name: str
    topic: str | None = None
    # The key to give it. Without one, it is made from the side and the name.
    key: str | None = None
    # The keys of all the themes and points that it stands for. Without any, its name and examples say what it is.
    includes: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    # What fits it is left out of the summary.
    is_ignored: bool = False


def codebook_rows(codes: Iterable[Code]) -> list[dict[str, Any]]:
    """Plain rows, which `codes_from_rows` reads back. Each states the format, so that any may be moved or deleted."""
    return [
        {
            "side": code.side,
            "topic": code.topic or "",
            "name": code.name,
            "ignore": "yes" if code.is_ignored else "",
            "examples": "\n".join(" ".join(example.replace("|", " ").split()) for example in code.examples),
            "key": code.key or "",
            "includes": ", ".join(code.includes),
            "format": FORMAT,
        }
        for code in codes
    ]


def read_codebook(path: Path) -> list[Code]:
    """From a table in any form that reviews are read in. A workbook's sheet "Codebook" comes before its others."""
    notes, headings = Notes(), _HEADINGS["name"].split()
    try:
        table = open_table(path, ReadOptions(headings, notes=notes))
    except InputError as error:
        if "sheet" not in error.parameters:
            raise InputError(error.cause, "" if error.parameters else error.remedy) from None
        if SHEET not in notes.files[0].sheets:
            raise InputError(f"{path}: several sheets could be the codebook", f'name it "{SHEET}"') from None
        table = open_table(path, ReadOptions(headings, sheet=SHEET))
    return _codes(table.records, table.source)


def is_codebook(path: Path) -> bool:
    """By its headings alone, so that a faulty codebook is not taken for reviews."""
    try:
        columns = open_table(path, ReadOptions(_HEADINGS["name"].split())).columns
    except InputError:
        return False
    return {"side", "name"} <= {_COLUMN_OF.get(name_key(column)) for column in columns} and not TEXT.candidates(columns)


def codes_from_rows(rows: Iterable[Mapping[str, Any]], source: str = "codebook") -> list[Code]:
    """A fault names its row, counted from 1. `examples` and `includes` may be lists."""
    return _codes(enumerate(rows, 1), source)


def _codes(rows: Iterable[tuple[int, Mapping[str, Any]]], source: str) -> list[Code]:
    codes: dict[tuple[str, str], Code] = {}
    key_owners: dict[str, tuple[str, str]] = {}
    examples = 0
    for count, (place, row) in enumerate(rows, 1):
        try:
            if (code := _code(row)) is None:
                continue
            examples += len(code.examples)
            if count > MOST_ROWS or examples > MOST_EXAMPLES:
                raise InputError(f"a codebook may hold {MOST_ROWS:,} rows and {MOST_EXAMPLES:,} examples", "shorten it")
            identity = (code.side, cell_spelling(code.name).casefold())
            if code.key and (owner := key_owners.setdefault(code.key, identity)) != identity:
                cause = f"the key {quoted([code.key])} belongs to {quoted([codes[owner].name])} already"
                raise InputError(cause, 'for a new theme, clear "key" and "includes"')
            codes[identity] = _merged(codes[identity], code) if identity in codes else code
        except InputError as error:
            raise error.at(f"{source}:{place}") from None
    if not codes:
        raise InputError(f"{source}: the codebook has no themes", 'give it a row for each, with a "side" and a "name"')
    return list(codes.values())


def _code(row: Mapping[str, Any]) -> Code | None:
    """None for a row that says nothing."""
    if not isinstance(row, Mapping):
        raise InputError(f"a {type(row).__name__} where a theme should be", 'give it a "side" and a "name"')
    cells = _cells(row)
    side, topic, name, ignore, key, version = (
        " ".join(cells.get(column, ())) for column in ("side", "topic", "name", "ignore", "key", "format")
    )
    _check_format(version)
    if not any(texts for column, texts in cells.items() if column != "format") and "name" in cells:
        return None
    for column in ("name", "side"):
        if column not in cells:
            raise InputError(f'no "{column}" column among {quoted(list(map(str, row)))}', "add one")
    if not name:
        raise InputError("the theme has no name", "give it one, or remove the row")
    if ignore.casefold() not in (*_YES, *_NO):
        raise InputError(f'"ignore" says {quoted([ignore])}', "write yes, or leave it empty")
    examples = _items(cells.get("examples", ()), r"[\r\n|]")
    if max(map(len, (name, topic, key))) > _LONGEST_NAME or max(map(len, examples), default=0) > _LONGEST_EXAMPLE:
        cause = f"a name, topic or key may have {_LONGEST_NAME} characters, and an example {_LONGEST_EXAMPLE:,}"
        raise InputError(cause, "shorten it")
    includes = _items(cells.get("includes", ()), r"[\r\n,;]")
    return Code(_side(side), name, topic or None, key or None, includes, examples, ignore.casefold() in _YES)


def _cells(row: Mapping[str, Any]) -> dict[str, list[str]]:
    """The texts in each of our columns. Examples may fill several, as "example 1" and "example 2"."""
    cells: dict[str, list[str]] = {}
    for heading, cell in row.items():
        column = _COLUMN_OF.get(name_key(heading))
        if _COLUMN_OF.get(name_key(heading).rstrip("0123456789")) == "examples":
            column = "examples"
        elif column in cells:
            raise InputError(f'{quoted([str(heading)])} is a second column for the "{column}"', "remove one")
        if column is not None:
            items = cell if isinstance(cell, list | tuple) else [cell]
            cells.setdefault(column, []).extend(filter(None, map(_text, items)))
    return cells


def _text(cell: object) -> str:
    if isinstance(cell, str) and not has_no_value(cell):
        return _FORMULA_GUARD.sub("", cell).strip()
    if isinstance(cell, str) and cell.strip().startswith("#"):
        raise InputError(f"a cell shows the spreadsheet's error {cell.strip()}", "type its text again")
    return "" if isinstance(cell, str) else cell_spelling(cell)


def _items(texts: Sequence[str], separator: str) -> tuple[str, ...]:
    items = (item.strip() for text in texts for item in re.split(separator, text))
    return tuple(dict.fromkeys(filter(None, items)))


def _check_format(written: str) -> None:
    """A row that the user added states none."""
    number = re.fullmatch(r"([1-9]\d{0,5})(?:[.,]0+)?", written or str(FORMAT))
    if number is None:
        raise InputError(f'"format" says {quoted([written])}', f"write {FORMAT}, or leave it empty")
    if int(number[1]) > FORMAT:
        cause = f"the codebook has format {number[1]}, and this release reads {FORMAT}"
        raise NewerFormatError(cause, f"upgrade proscons or, if the cell was filled in by mistake, write {FORMAT}")


def _side(written: str) -> str:
    side = _SIDES.get(written.casefold(), standard_label(written))
    if side not in (PRO, CON):
        cause = f"{quoted([written])} is no side" if written else "the theme has no side"
        raise InputError(cause, f"write {PRO} or {CON}")
    return side


def _merged(first: Code, second: Code) -> Code:
    if first.is_ignored != second.is_ignored:
        raise InputError(f"{quoted([second.name])} is ignored in one row and not in another", "rename one of them")
    keys = (first.key, *first.includes, second.key, *second.includes)
    return first._replace(
        topic=first.topic or second.topic,
        key=first.key or second.key,
        includes=tuple(dict.fromkeys(filter(None, keys))),
        examples=tuple(dict.fromkeys((*first.examples, *second.examples))),
    )
