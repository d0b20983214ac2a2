from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons import InputError
from proscons.formats.tables.codebook import Code, codebook_rows, codes_from_rows, read_codebook
from proscons.reports.codebook import write_codebook

STORED = Path(__file__).parents[1] / "data/codebook-format-1"
CODES = [
    Code(
        "con",
        "Dårlig søm",
        "Kvalitet",
        "poor-stitching",
        ("poor-stitching", "con:søm"),
        ("Sømmen røk.", "- Løs; -tråd"),
    ),
    Code("con", "=404", None, None, (), ("Error 404, again.",)),
    Code("pro", "Fast delivery", "delivery", "fast-delivery", ("fast-delivery",), is_ignored=True),
    Code("pro", "2025"),
]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_format_1_opens_whole(format):
    assert read_codebook(STORED / f"codebook.{format}") == CODES


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_what_is_written_reads_back(tmp_path, format):
    with (path := tmp_path / f"codebook.{format}").open("wb") as stream:
        write_codebook(stream, CODES, format)
    assert read_codebook(path) == CODES


@given(st.text('abæ=-+@;," 1', min_size=1).map(str.strip).filter(bool))
def test_a_name_stays_verbatim_in_plain_rows(name):
    codes = [Code("con", name)]
    assert codes_from_rows(codebook_rows(codes)) == codes


def test_it_is_read_as_excel_saves_it(tmp_path):
    content = (
        "Våre temaer;;;;;\r\nSide;Emne;Navn;Eksempel 1;Eksempel 2;Ignorer\r\n;;;;;\r\n"
        'Ulempe;Kvalitet; Dårlig søm ;"Sømmen røk.\nLøs tråd";Hull | Rakner;USANN\r\nPROS;;Rask;;;SANN\r\n'
    )
    (path := tmp_path / "temaer.csv").write_bytes(content.encode("cp1252"))
    assert read_codebook(path) == [
        Code("con", "Dårlig søm", "Kvalitet", examples=("Sømmen røk.", "Løs tråd", "Hull", "Rakner")),
        Code("pro", "Rask", is_ignored=True),
    ]


def test_rows_of_one_side_and_name_merge():
    rows = [
        {"side": "con", "name": "Login", "key": "a", "includes": "a, b", "examples": ["One"]},
        {"side": "pro", "name": "Login", "key": "c"},
        {"side": "con", "name": "login ", "topic": "Account", "key": "d", "examples": "Two"},
    ]
    merged = Code("con", "Login", "Account", "a", ("a", "b", "d"), ("One", "Two"))
    assert codes_from_rows(rows) == [merged, Code("pro", "Login", key="c")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("bad,Late,,,", '"bad" is no side; write pro or con'),
        (",Late,,,", "has no side"),
        ("con,,late,,", "has no name"),
        ("con,#NAME?,,,", "spreadsheet's error"),
        ("con,Late,loud,,", 'the key "loud" belongs to "Loud"'),
        ("con,Late,,maybe,", '"ignore" says "maybe"'),
        ("con,loud,,yes,", "ignored in one row and not in another"),
        ("con,Late,,,2", "has format 2, and this release reads 1"),
        (f"con,{'x' * 201},,,", "200 characters"),
    ],
)
def test_a_fault_names_its_row_and_cause(tmp_path, row, cause):
    (path := tmp_path / "c.csv").write_text(f"side,name,key,ignore,format\ncon,Loud,loud,,1\n\n{row}\n")
    with pytest.raises(InputError, match=f"c.csv:4: .*{cause}"):
        read_codebook(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no themes"),
        ("side,name\n", "no themes"),
        ("id,text\n1,Good\n", 'no "name"'),
        ("name\nLate\n", 'no "side"'),
    ],
)
def test_what_is_no_codebook_is_refused(tmp_path, content, cause):
    (path := tmp_path / "c.csv").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_codebook(path)
