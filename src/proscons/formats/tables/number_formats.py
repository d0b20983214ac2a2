"""The formats in an xlsx sheet that change what a number means: an id shown as 00001, and a percentage.

The workbook reader gives only the number, so these are looked up in the file.
"""

import io
import re
import zipfile
from posixpath import join
from typing import Self
from xml.etree import ElementTree

_BUILT_IN = {"9": "0%", "10": "0.00%"}
_PADDED = re.compile("00+")
_PERCENT = re.compile(r"0(?:\.0+)?(?:\\?\s)?%")


class Percentage(float):
    """A share, such as 0.25, that a workbook showed as 25%."""

    number_format: str

    @classmethod
    def shown_as(cls, share: float, number_format: str) -> Self:
        percentage = cls(share)
        percentage.number_format = number_format
        return percentage


def as_shown(cell: object, number_format: str) -> object:
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        return cell
    if number_format.endswith("%"):
        return Percentage.shown_as(cell, number_format)
    return str(cell).zfill(len(number_format)) if isinstance(cell, int) else cell


def number_formats(content: bytes, sheet: str) -> dict[int, dict[int, str]]:
    """By row and then column, both from 0. Empty for another kind of workbook, or one laid out unusually."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            styles = _telling_styles(archive)
            return _styled_cells(archive, sheet, styles) if styles else {}
    except (zipfile.BadZipFile, KeyError, ValueError, ElementTree.ParseError):
        return {}


def _telling_styles(archive: zipfile.ZipFile) -> dict[str, str]:
    root = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = _BUILT_IN | {own.attrib["numFmtId"]: own.attrib["formatCode"] for own in root.iterfind("{*}numFmts/*")}
    formats = [codes.get(style.get("numFmtId", ""), "") for style in root.iterfind("{*}cellXfs/*")]
    return {str(at): code for at, code in enumerate(formats) if _PADDED.fullmatch(code) or _PERCENT.fullmatch(code)}


def _styled_cells(archive: zipfile.ZipFile, sheet: str, styles: dict[str, str]) -> dict[int, dict[int, str]]:
    from xlsxwriter.utility import xl_cell_to_rowcol

    formats: dict[int, dict[int, str]] = {}
    with archive.open(_sheet_file(archive, sheet)) as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag.endswith("}c") and element.get("s") in styles and "r" in element.attrib:
                row, column = xl_cell_to_rowcol(element.attrib["r"].upper())
                formats.setdefault(row, {})[column] = styles[element.attrib["s"]]
            element.clear()
    return formats


def _sheet_file(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    links = {own.get("name"): link for own in sheets for key, link in own.items() if key.endswith("}id")}
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {relation.attrib["Id"]: relation.attrib["Target"] for relation in relations}
    return join("xl", targets[links[name]]).lstrip("/")
