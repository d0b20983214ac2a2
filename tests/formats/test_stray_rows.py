"""Rows that are joined, split or no reviews at all, in files that are still valid tables."""

import csv
import io
import logging
import re

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from proscons import InputError
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews


def texts(folder, content, **options):
    (folder / "a.csv").write_bytes(content.encode())
    return [review.text for review in read_reviews([folder / "a.csv"], ReadOptions(**options))]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "rows",
    [
        ["id/text", '1/"Great sound', "2/Fine, but dear", '3/I got the 55"', "4/Slow"],
        ["id/text/stars", 'r1/"Great/5', 'r2/The 55"/3'],
        ["text/label", '"Great/pro', "Dear/con", 'The 55"/con', "Fine/pro"],
        ["id/title/text", '1/"Wow/Great', "", '2/Big/The 55"'],
        ["date/text", '2025-01-02/"Great', '2025-01-03/The 55"'],
    ],
)
def test_two_stray_quotes_do_not_join_rows(tmp_path, rows, separator):
    with pytest.raises(InputError, match=r"a\.csv:2: a quote here and one in line [34] join the rows"):
        texts(tmp_path, "\r\n".join(rows).replace("/", separator))


def test_stray_quotes_around_all_of_the_first_rows(tmp_path):
    with pytest.raises(InputError, match=r"a\.csv:2: a quote here and one in line 403"):
        texts(tmp_path, 'text,label\n"Great,pro\n' + "Dear,con\nFine,pro\n" * 200 + 'The 55",neutral\n')


def test_between_tabs_any_words_are_a_row_but_a_list_is_not(tmp_path):
    assert texts(tmp_path, 'text\tname\n"•\tLight\n•\tCheap"\tKari\n') == ["•\tLight\n•\tCheap"]
    with pytest.raises(InputError, match="join the rows"):
        texts(tmp_path, 'name\ttext\nKari\t"Great\nOla\tThe 55"\n')


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "text",
    [
        "Fin\n4,5 stjerner, minst",
        "Pros:\n1, cheap\n2; light",
        "Ok\n-\tcheap",
        "A\nb,c",
        "Big\nIt spans 2,000,000 years",
        "Hm\t\nPlay it first\t",
    ],
)
@pytest.mark.parametrize("columns", [("id", "text"), ("text", "id"), ("id", "stars", "text")])
def test_lines_in_a_quoted_cell_stay_one_review(tmp_path, separator, text, columns):
    content = io.StringIO()
    writer = csv.DictWriter(content, columns, extrasaction="ignore", delimiter=separator)
    writer.writeheader()
    writer.writerows({"id": number, "stars": 4, "text": own} for number, own in enumerate(["Good", text]))
    assert texts(tmp_path, content.getvalue()) == ["Good", text]


@pytest.mark.parametrize(
    "content",
    [
        "id,text\n1,Good sound\nbut a slow app\n2,Fine",
        "id,text\n1,Good sound\nDear, though\n2,Fine",
        "id;text;stars\n1;Good sound\nbut a slow app;4\n2;Fine;5",
        "name\tstars\ttext\nKari\t4\tGood sound\n2 apps are slow\nOla\t5\tFine",
        "name,text,stars\nKari,Good sound\nbut a slow app,4\nOla,Fine,5",
        "name,town,text\nKari,Oslo,Good sound\nslow app, though\nOla,Bodø,Fine",
    ],
)
def test_an_unquoted_line_break_is_named(tmp_path, content):
    with pytest.raises(InputError, match=r"a\.csv:3: the line does not fit .* holds a line break"):
        texts(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,text,note\n1,Good,x\n2\n3,Fine", ["Good", "", "Fine"]),
        ("text,note\nGood,x\nFine\nPoor", ["Good", "Fine", "Poor"]),
        ("name,town,text\nKari,Oslo,Good\nOla,Bodø\nPer, Voss,Poor", ["Good", "", "Poor"]),
        ("stars,text\n5,Good\nN/A, Fine\n4, Poor", ["Good", " Fine", " Poor"]),
    ],
)
def test_a_row_may_leave_out_its_last_cells(tmp_path, content, expected):
    assert texts(tmp_path, content) == expected


WORDS = st.lists(st.sampled_from(["god", "Lyd", "5", "dyr,", "ok.", "(ja)"]), min_size=1, max_size=4).map(" ".join)


@given(st.lists(WORDS, min_size=2, max_size=6), st.sampled_from(";\t"), st.data())
def test_stray_quotes_never_cost_a_row(tmp_path_factory, reviews, separator, data):
    places = st.integers(0, len(reviews) - 1)
    reviews[opens] = '"' + reviews[opens := data.draw(places)]
    reviews[data.draw(places)] += '"'
    rows = [f"{number}{separator}{text}" for number, text in enumerate(reviews)]
    try:
        assert len(texts(tmp_path_factory.getbasetemp(), "\n".join([f"id{separator}text", *rows]))) == len(reviews)
    except InputError as error:
        assert f"a.csv:{opens + 2}: a quote" in str(error)


@pytest.mark.parametrize(
    "top", ["id;text\n", '\ufeff"id";"text"\r\n', "sep=;\nid;text\n", "Reviews\nShop;Oslo;Norway\n\nid;text\n"]
)
def test_pasted_exports_are_one_table(tmp_path, caplog, top):
    caplog.set_level(logging.INFO, "proscons")
    assert texts(tmp_path, f"{top}1;Good\n2;text\n{top}3;Poor\n{top}4;Ok") == ["Good", "text", "Poor", "Ok"]
    assert "passed over a repeat of the header" in caplog.text


@pytest.mark.parametrize("header", ["text,id", "id,text,stars", "id,shop,town,age,text"])
def test_a_pasted_export_with_other_columns_is_refused(tmp_path, header):
    with pytest.raises(InputError, match=r"a\.csv:3: a new header with other columns"):
        texts(tmp_path, f"id,text\n1,Good\n{header}\n" + (re.sub("[a-z]+", "2", header) + "\n") * 3)


@pytest.mark.parametrize(
    ("top", "column"),
    [
        ('EndDate,Q1,Q2\nEnd Date,Stars,Why so?\n"{""ImportId"":""endDate""}",x,"{""ImportId"":""QID2""}"\n', "Q2"),
        ('EndDate,Q1,Q2\nEnd Date,Stars,Why so?\n"{""ImportId"":""endDate""}",x,y\n', "Why so?"),
        ("EndDate,Q1,Q2\nEnd Date,Stars,Why so?\n", "Q2"),
        ("End Date,Stars,Comments\n,Response,Open-Ended Response\n", None),
    ],
)
def test_the_further_headers_of_a_survey_are_no_reviews(tmp_path, top, column):
    rows = "2025-01-02,5,Good sound\n2025-01-03,1,Slow app\n"
    assert texts(tmp_path, top + rows, text_column=column) == ["Good sound", "Slow app"]


def test_a_first_review_without_its_numbers_is_kept(tmp_path):
    assert texts(tmp_path, "age,stars,text\nn/a,n/a,Good\n30,5,Fine\n40,1,Poor") == ["Good", "Fine", "Poor"]


def test_a_workbook_loses_its_further_and_repeated_headers_too(tmp_path):
    top = [["Progress", "Q1", "text"], ["Progress", "Stars", "Why so?"]]
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([*top, [100, 5, "Good"], [100, 4, "Fine"], *top, [50, 1, "Poor"]]):
            sheet.write_row(number, 0, row)
    assert [review.text for review in read_reviews([tmp_path / "a.xlsx"], ReadOptions())] == ["Good", "Fine", "Poor"]
