"""Exports in the layouts that review sites and survey tools give, read with no options."""

import json

import pytest
import xlsxwriter

from proscons.formats.tables.notes import Notes
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews


def labelled(**fields):
    return {name: {"label": value} for name, value in fields.items()}


ENTRY = labelled(id="7", title="Bad", content="Crashes.") | {
    "author": labelled(name="Kari"),
    "im:rating": {"label": "1"},
}
SURVEY_MONKEY = (
    "Respondent ID,Start Date,Your name,How satisfied are you?,,Rate us,,What did you buy?,\n"
    ",,Open-Ended Response,Response,Please tell us why,Staff,Price,A lamp for the living room,Kettle\n"
    "7,2025-01-02,Kari Vik,Very satisfied,Crashes.,Neither good nor bad,Very good,A lamp for the living room,\n"
    "8,2025-01-03,Ola Moe,Somewhat dissatisfied,,Very good,Very bad,,Kettle\n"
)
QUALTRICS = [
    ["StartDate", "ResponseId", "RecipientLastName", "Q1", "Q2", "Q3"],
    ["Start Date", "Response ID", "Recipient Last Name", "How was it?", "Why so?", "Your email"],
    ['"{""ImportId"":""%s""}"' % name for name in ("startDate", "_recordId", "x", "QID1", "QID2_TEXT", "QID3_TEXT")],  # noqa: UP031
    ["2025-01-02", "7", "Vik", "Very good", "Crashes.", "kari@example.com"],
]
WITH_TITLE = "Bad\n\nCrashes."
WITH_BOXES = "Bad\n\nPros:\n• Light\n\nCons:\n• Crashes."
EXPORTS = {
    "trustpilot.csv": (
        "Review Id,Review Created (UTC),Review Title,Review Content,Review Stars,Company Response\n"
        "7,2025-01-02,Bad,Crashes.,1,We are so sorry",
        WITH_TITLE,
    ),
    "google-play.csv": (
        "reviewId,Star Rating,Review Title,Review Text,Developer Reply Text\n7,1,Bad,Crashes.,Sorry".encode("utf-16"),
        WITH_TITLE,
    ),
    "google-play.json": (
        {"reviews": [{"reviewId": "7", "comments": [
            {"userComment": {"text": "Crashes.", "starRating": 1, "lastModified": {"seconds": "1735725600"}}},
            {"developerComment": {"text": "So sorry"}},
        ]}]},
        "Crashes.",
    ),
    "app-store.json": (
        {
            "data": [{"type": "customerReviews", "id": "7", "attributes": {"title": "Bad", "body": "Crashes."}}],
            "included": [{"type": "customerReviewResponses", "attributes": {"responseBody": "So sorry"}}],
        },
        WITH_TITLE,
    ),
    "feed.json": ({"feed": {"entry": [{"im:name": {"label": "App"}}, ENTRY], "link": [{"a": 1}]}}, WITH_TITLE),
    "feed-of-one.json": ({"feed": {"entry": ENTRY, "link": [{"a": 1}]}}, WITH_TITLE),
    "booking.csv": (
        "id,Guest name,Review title,Positive review,Negative review,Review score,Property reply\n"
        "7,Kari,Bad,Light,Crashes.,4,We are so sorry",
        WITH_BOXES,
    ),
    "g2.json": (
        {"data": [{"id": "7", "attributes": {"title": "Bad", "comment_answers": {
            "love": {"text": "What do you like best?", "value": "Light"},
            "hate": {"text": "What do you dislike?", "value": "Crashes."},
        }}}]},
        WITH_BOXES,
    ),
    "survey-monkey.csv": (SURVEY_MONKEY, "Crashes."),
    "qualtrics.csv": ("\n".join(map(",".join, QUALTRICS)), "Crashes."),
}  # fmt: skip


def first_review(path, content, **options):
    content = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return next(read_reviews([path], ReadOptions(**options)))


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_needs_no_options(tmp_path, name):
    content, text = EXPORTS[name]
    assert first_review(tmp_path / name, content)[:2] == ("7", text)


@pytest.mark.parametrize("name", ["Please tell us why", "How satisfied are you? - Please tell us why"])
def test_a_comment_goes_by_the_names_of_both_rows(tmp_path, name):
    review = first_review(tmp_path / "a.csv", SURVEY_MONKEY, text_column=name)
    assert (review.text, review.fields["How satisfied are you?"]) == ("Crashes.", "Very satisfied")


def test_a_qualtrics_workbook_has_no_row_of_ids(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet("Answers")
        for number, row in enumerate([*QUALTRICS[:2], QUALTRICS[3]]):
            sheet.write_row(number, 0, row)
    notes = Notes()
    assert [review.text for review in read_reviews([tmp_path / "a.xlsx"], ReadOptions(notes=notes))] == ["Crashes."]
    assert notes.lines() == [f'read 1 row of {tmp_path / "a.xlsx"}, sheet "Answers", column "Q2"']
