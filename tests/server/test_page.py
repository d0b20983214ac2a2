"""The server's page, in a real browser, and the routes behind it."""

import csv
import io
import json
import tempfile
import threading

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from proscons.formats.tables.pasted import likely_layout, parted

httpx = pytest.importorskip("httpx")
pytest.importorskip("fastapi")
from proscons.server import page as routes  # noqa: E402
from proscons.server.app import create_app  # noqa: E402
from proscons.server.limits import Limits  # noqa: E402
from proscons.server.runs import AbandonedError  # noqa: E402

NAME = "<img src=x> & co"
FAULTS = ["I cannot log in."] * 4 + ["The delivery was late."] * 3 + ["The staff were rude."] * 2 + ["Too expensive."]
REVIEWS = "id,text\n" + "".join(f"{at},{text}\n" for at, text in enumerate(FAULTS))
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


@pytest.fixture(scope="module")
def url(model, serving):
    with serving(create_app(model, Limits.given(100_000, 100))) as url:
        yield url


def body(files, **choices):
    contents = [content.encode() if isinstance(content, str) else content for content in files.values()]
    listed = [{"name": name, "size": len(content)} for name, content in zip(files, contents, strict=True)]
    return b"".join([json.dumps({"files": listed, **choices}).encode(), b"\n", *contents])


def ask(url, route, files, **choices):
    response = httpx.post(f"{url}/page/{route}", content=body(files, **choices), trust_env=False, timeout=60)
    news = json.loads(response.text.splitlines()[-1])
    return news.get("result", news)


@pytest.mark.parametrize(
    ("text", "reviews"),
    [
        ("Great lid.\nWeak lid.\n", ["Great lid.", "Weak lid."]),
        ("Great lid.\nAnd fast.\n\nWeak lid.\n\nLate.", ["Great lid.\nAnd fast.", "Weak lid.", "Late."]),
        ("Great lid.\n\nAnd fast.\n---\nWeak lid.", ["Great lid.\n\nAnd fast.", "Weak lid."]),
        ('"Great lid.\n\nAnd fast."\nWeak lid, sadly.\n', ["Great lid.\n\nAnd fast.", "Weak lid, sadly."]),
        ("Shop\tReview\nNorth\tGreat lid.\nSouth\tWeak lid.\n", ["Great lid.", "Weak lid."]),
        ("Review\nGreat lid.\nWeak lid.\n", ["Great lid.", "Weak lid."]),
        ("North\t5\tThe lid is great.\nSouth\t1\tThe lid is weak.\n", ["The lid is great.", "The lid is weak."]),
    ],
)
def test_pasted_text_is_parted_as_it_looks(url, text, reviews):
    found = ask(url, "preview", {"pasted.txt": text})
    assert [row["text"] for row in found["rows"]] == reviews, found


@given(
    st.lists(st.sampled_from(["a\n", "b\tc\n", "\n", " \r\n", '"\n', "---\n"])),
    st.sampled_from(["line", "blank", "dashes"]),
)
def test_parting_loses_no_word(lines, gap):
    kept = [line for line in lines if gap != "dashes" or line != "---\n"]
    assert [word for _, text in parted(lines, gap) for word in text.split()] == "".join(kept).split()
    assert likely_layout(lines) in ("line", "blank", "dashes", "table", "cells")


def test_the_preview_names_its_columns_and_each_can_be_changed(url):
    files = {
        "a.csv": "Produkt;stars;dato;tekst;svar\nOvn;4,5;13.05.2025;Flott ovn.;Takk\nLampe;1;14.05.2025;Treg.;Huff\n"
    }
    found = ask(url, "preview", files)
    assert [found[name] for name in ("text_column", "by", "rating_column", "date_column")] == [
        "tekst",
        "Produkt",
        "stars",
        "dato",
    ]
    assert found["rows"][0] == {"text": "Flott ovn.", "group": "Ovn", "rating": 4.5, "date": "2025-05-13"}
    found = ask(url, "preview", files, text_column="svar", by="", rating_column="", date_column="")
    assert found["rows"][0] == {"text": "Takk", "group": "", "rating": None, "date": None}


@pytest.mark.parametrize("route", ["preview", "run"])
def test_too_many_reviews_and_a_wrong_request_are_refused(url, route):
    assert "over 100 reviews" in ask(url, route, {"a.txt": "Great.\n" * 101})["error"]["cause"]
    assert "cannot be read" in ask(url, route, {}, wanted="pdf")["error"]["cause"]


@pytest.mark.parametrize("wanted", ["html", "xlsx", "csv", "codebook"])
def test_no_download_touches_the_disk(url, wanted, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert ask(url, "run", {"a.csv": REVIEWS}, wanted=wanted)["file"]


def test_the_page_is_in_the_browsers_language(url):
    page = httpx.get(url, headers={"Accept-Language": "de,nn-NO;q=0.8,en;q=0.5"}, trust_env=False).text
    assert '<html lang="nb">' in page and "Velg filer" in page


def test_a_run_shows_progress_and_stops_on_cancel_or_a_new_drop(url, page, monkeypatch):
    stopped = threading.Semaphore(0)

    def endless(order, model, limits, progress):
        progress.reviews = 3
        for _ in range(3000):
            if progress.is_abandoned:
                stopped.release()
                break
            threading.Event().wait(0.01)
        raise AbandonedError

    monkeypatch.setattr(routes, "run", endless)
    page.goto(url)
    page.evaluate(DROP, {"a.csv": REVIEWS})
    for stop in (lambda: page.click("#cancel"), lambda: page.evaluate(DROP, {"b.csv": "text\nGreat lid.\n"})):
        page.click("#run")
        page.get_by_text("3 of 10").wait_for()
        stop()
        assert stopped.acquire(timeout=20)
    page.get_by_text("Found 1 review").wait_for()
    assert "was stopped" in page.inner_text("#message")


def test_a_sheet_and_a_column_are_chosen_from_lists(url, page):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name in ("May", "June"):
            sheet = book.add_worksheet(name)
            for at, row in enumerate([("no", "Why?"), (1, f"It broke in {name}."), (2, "The lid is great.")]):
                sheet.write_row(at, 0, row)
    page.goto(url)
    page.set_input_files("#file", {"name": "a.xlsx", "mimeType": "", "buffer": content.getvalue()})
    assert "Choose one under Sheet" in page.inner_text("#problem")
    page.select_option("#choose-sheet", "June")
    page.select_option("#choose-text_column", "Why?")
    page.get_by_text("It broke in June.").wait_for()


def test_two_pasted_paragraphs_can_be_joined(url, page):
    page.goto(url)
    page.fill("#reviews", "Great lid.\n\nBut it broke.\n\nLate.")
    page.get_by_text("Join with the one above").first.click()
    page.get_by_text("Found 2 reviews").wait_for()
    assert page.locator("td.text").all_text_contents() == ["Great lid.\n\nBut it broke.", "Late."]


def test_no_result_is_lost_without_a_warning(url, page):
    page.goto(url)
    page.evaluate(DROP, {"a.csv": REVIEWS, "b.csv": "review\nGreat lid.\n"})
    page.click("#run")
    assert page.locator(".tiles b").first.text_content() == "11"
    page.evaluate(DROP, {"a.pdf": "x"})
    assert "a.pdf" in page.inner_text("#message") and page.is_visible("#view")
    page.route("**/page/*", lambda route: route.abort())
    page.evaluate(DROP, {"c.csv": REVIEWS})
    assert "The server did not answer" in page.inner_text("#problem")
    page.click("#back")
    assert page.is_visible(".tiles")
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.reload())")
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()


def test_corrections_change_the_counts_and_come_back_in_a_codebook(url, page):
    def problems():
        page.click("#tab-overview")
        rows = page.locator(".card.con .row").all()
        return {row.locator(".name > span").first.text_content(): row.locator("small").text_content() for row in rows}

    def open_theme(quote):
        page.click("#tab-overview")
        page.locator(".card.con .row", has_text=quote).click()

    def download(wanted):
        page.click("#download")
        with page.expect_download() as got:
            page.click(f"#download-{wanted}")
        return got.value

    page.goto(url)
    page.evaluate(DROP, {"May 2025.csv": REVIEWS})
    page.click("#run")
    open_theme("log in")
    page.click("#rename")
    page.fill("#new-name", NAME)
    page.click("#confirm")
    open_theme("late")
    page.click("#merge")
    page.select_option("#other-theme", label=f"{NAME} (4)")
    page.click("#confirm")
    open_theme("expensive")
    page.click(".move")
    page.fill("#new-name", "money")
    page.click("#confirm")
    for _ in range(2):
        open_theme("rude")
        page.click("#ignore")
        assert problems() == (corrected := {NAME: "7 reviews", "money": "1 review"})
        page.click("#undo")
    open_theme("rude")
    page.click("#ignore")

    table = download("csv")
    assert table.suggested_filename == "May 2025-findings.csv"
    themes = [row["theme"] for row in csv.DictReader(table.path().read_text("utf-8-sig").splitlines())]
    assert (themes.count(NAME), themes.count("money")) == (7, 1)
    page.click("#recalculate")
    page.wait_for_selector("#corrections", state="hidden")
    assert problems() == corrected and not page.locator(".tag").count()

    codebook = download("codebook").path().read_bytes()
    page.evaluate(DROP, {"June.csv": REVIEWS})
    page.get_by_text("June.csv").wait_for()
    page.set_input_files("#file", {"name": "ours.xlsx", "mimeType": "", "buffer": codebook})
    page.get_by_text("Codebook: ours.xlsx").wait_for()
    page.click("#run")
    page.wait_for_selector("#view")
    assert problems() == corrected and not page.locator("img").count()
    assert all(request.startswith((url, "blob:")) for request in page.requests)
