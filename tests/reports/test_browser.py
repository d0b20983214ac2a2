"""The saved pages, in a real browser."""

import json
import shutil
import subprocess

import pytest

from proscons.reports import report_data

MARKUP = "</script><img src=x onerror=alert(1)><!--"
REVIEW = f"👨‍👩‍👧😍 Came on Tuesday {MARKUP}. The handle broke <b>&amp; fell</b>. Great lid."
CON = "The handle broke <b>&amp; fell</b>."
SLOW, LOGIN = "The app is slow.", "I cannot log in."


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def reviews(tmp_path):
    """Sixty shops. In the first, a login fault begins in March and costs three stars."""
    rows = [
        {"shop": f"Shop {at}", "text": f"Great sound. {SLOW}", "rating": 4, "date": "2025-01-05"} for at in range(59)
    ]
    for at in range(300):
        has_fault = at % 3 == 2 and at < 180
        text = LOGIN if has_fault else "Great sound."
        rows.append({"shop": "Shop 0", "text": text, "rating": 2 if has_fault else 5, "date": f"2025-0{at % 3 + 1}-15"})
    rows = [row | {"id": at} for at, row in enumerate(rows)]
    rows.append({"shop": MARKUP, "id": MARKUP, "text": REVIEW, "rating": 1, "source": "Web shop", "title": None})
    return write_rows(tmp_path / "reviews.jsonl", rows)


@pytest.fixture
def report(command, reviews, tmp_path):
    """Writes the report, with the user's own names for the themes, and gives its address."""

    def write(*options):
        codebook = tmp_path / "codebook.csv"
        codebook.write_text(f"side,name,examples\ncon,<i>login</i>,{LOGIN}\ncon,speed,{SLOW}\npro,sound,Great sound.\n")
        path = tmp_path / "report.html"
        assert not command(
            "summarize", reviews, "--by", "shop", "--codebook", codebook, "-o", path, *options
        ).returncode
        return path.as_uri()

    return write


def test_the_report_opens_with_the_answer_and_reaches_every_review_behind_a_count(report, page):
    page.goto(address := report())
    assert "The commonest problem is <i>login</i>, in 17% of the reviews" in page.inner_text(".answer")
    assert "Shop 0: 60% of the reviews in March 2025, against 0% before" in page.inner_text("#view")
    assert (
        "<i>login</i>" in page.locator(".card", has_text="What costs most stars").locator(".row").first.text_content()
    )
    page.click(".card.con .row")
    while page.is_visible(".quotes .more"):
        page.click(".quotes .more")
    assert page.locator(".quote").count() == 60
    assert page.locator(".quote .facts").first.text_content().startswith("★ 2Mar 15, 2025Shop 0reviews.jsonl #")
    assert (page.locator("#view i:not([style])").count(), page.requests) == (0, [address])


def test_a_rise_in_a_small_period_is_not_cut_off_in_its_chart(command, tmp_path, page):
    texts = {"2025-01-15": [LOGIN] + ["Great sound."] * 99, "2025-02-15": [LOGIN] * 12 + ["Great sound."] * 3}
    rows = [{"date": date, "text": text} for date, own in texts.items() for text in own]
    reviews = write_rows(tmp_path / "a.jsonl", [row | {"id": at} for at, row in enumerate(rows)])
    command("summarize", reviews, "-o", report := tmp_path / "report.html")
    page.goto(report.as_uri())
    page.click(".card.con .row")
    assert page.locator(".scale span").all_text_contents() == ["80%", "0%"]


def test_filters_count_afresh_and_the_address_keeps_the_place(report, page):
    page.goto(report())
    counted = page.locator(".tiles b").first
    page.select_option("#group", "Shop 0")
    page.select_option("#from", "2025-03")
    assert counted.text_content() == "100"
    page.select_option("#highest", "2")
    page.reload()
    assert (page.inner_text("h1"), counted.text_content(), page.input_value("#highest")) == ("Shop 0", "60", "2")
    page.go_back()
    assert (counted.text_content(), page.input_value("#highest")) == ("100", "")
    page.fill("#search", "SOUND great")
    page.wait_for_url("**search=*")
    assert counted.text_content() == "40"


def test_on_a_phone_the_keyboard_leads_to_a_review_that_stays_text(report, page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(report())
    page.keyboard.press("p")
    assert page.text_content("h1") == MARKUP
    page.locator(".card.con .row", has_text="handle").first.press("Enter")
    page.locator(".quote a", has_text="handle").press("Enter")
    assert page.text_content("dialog .review") == REVIEW
    assert page.text_content("dialog mark.con.quoted") == CON
    assert "Web shop" in page.text_content("dialog .facts")
    page.keyboard.press("Escape")
    page.wait_for_function("() => !location.hash.includes('review=')")
    for tab in ("overview", "themes", "compare", "reviews"):
        page.click(f"#tab-{tab}")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("img").count() == 0


def test_any_groups_stand_side_by_side_sorted_by_a_theme(report, page):
    page.goto(report() + "#view=compare&columns=0")
    page.select_option("#add-group", label="Shop 58")
    page.click("[aria-label='Sort by speed']")
    assert page.locator(".matrix thead th").all_text_contents() == [
        "Theme / shop",
        "Shop 581 review",
        "Shop 0301 reviews",
    ]
    assert page.locator(".matrix tr", has_text="speed").locator("td").all_text_contents() == ["100%", "0.3%"]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_every_group_is_printed(report, page, tmp_path):
    page.goto(report())
    page.pdf(path=tmp_path / "report.pdf", prefer_css_page_size=True)
    printed = subprocess.run(["pdftotext", tmp_path / "report.pdf", "-"], capture_output=True, text=True).stdout
    headings = {sheet.split("\n")[0] for sheet in printed.split("\f")}
    assert headings >= {f"Shop {at}" for at in range(59)}


def test_the_report_has_the_chosen_language_with_its_numbers_and_dates(report, page):
    page.goto(report("--report-language", "nb") + "#product=Shop+0")
    assert page.get_attribute("html", "lang") == "nb"
    assert "★ 4,40" in page.inner_text(".tiles") and "i mars 2025" in page.inner_text(".answer")


def test_past_its_size_the_report_counts_all_and_says_what_is_left_out(report, page, monkeypatch):
    monkeypatch.setattr(report_data, "MOST_CHARACTERS", 2500)
    monkeypatch.setattr(report_data, "_SMALLEST_TO_COMPRESS", 0)
    page.goto(report())
    page.click(".card.con .row")
    assert page.locator(".tiles b").first.text_content() == "60"
    assert "is left out" in page.inner_text(".quotes .notice") and page.locator(".quote").count() > 1


def test_a_report_of_nothing_opens(model, page, tmp_path):
    for at, texts in enumerate(([], [None], ["Came on Tuesday."])):
        (path := tmp_path / f"{at}.html").write_text(model.summarize(texts).to_html(), encoding="utf-8")
        for view in ("overview", "themes", "reviews"):
            page.goto(f"{path.as_uri()}#view={view}&theme=gone&review=7")
            assert page.inner_text("h1 + p").startswith(f"{len(texts)} review")


def test_without_scripts_the_themes_still_show(report, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(report())
        assert "<i>login</i>" in page.inner_text("main")


def test_extract_marks_the_reviews_by_more_than_colour_and_finds_them(command, tmp_path, page):
    rows = [
        {"product": "Lamp", "rating": "4 of 5", "title": "Love it", "text": SLOW},
        {"product": MARKUP, "text": REVIEW},
    ]
    command("extract", write_rows(tmp_path / "a.jsonl", rows), "-o", report := tmp_path / "marked.html")
    page.goto(report.as_uri())
    assert page.locator("article").first.text_content().split()[:5] == ["Love", "it", "★", "4", "Lamp"]
    page.fill("#search", "HANDLE")
    review = page.locator("article:visible .review")
    assert review.text_content() == REVIEW
    assert review.locator("mark").all_text_contents()[-2:] == [CON, "Great lid."]
    signs = review.locator("mark").evaluate_all("marks => marks.map(m => getComputedStyle(m, '::before').content[1])")
    assert (signs[-2:], page.locator("img").count(), page.requests) == (["−", "+"], 0, [report.as_uri()])


def test_results_draw_themselves_without_restyling_the_notebook(model, page):
    summary = model.summarize([REVIEW])
    page.set_content(f"<mark class=con>cell</mark>{model.extract(REVIEW)._repr_html_()}{summary._repr_html_()}")
    borders = page.locator("mark.con").evaluate_all("marks => marks.map(m => getComputedStyle(m).borderBottomStyle)")
    assert borders == ["none", "dashed"]
    assert page.locator(".row .name").all_text_contents() == [theme.name for theme in (*summary.cons, *summary.pros)]
    assert page.locator("img").count() == 0
