import json

import pytest

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!--"
REVIEW = f"👨‍👩‍👧😍 Came on Tuesday {MARKUP}. The handle broke <b>&amp; fell</b>. Great lid."
CON = "The handle broke <b>&amp; fell</b>."


@pytest.fixture
def reviews(tmp_path):
    rows = [{"product": f"Lamp {at}", "text": "Great sound. The app is slow."} for at in range(500)]
    rows += [{"product": "Lamp 0", "text": "Love it!"}, {"product": MARKUP, "id": MARKUP, "text": REVIEW}]
    path = tmp_path / "reviews.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_the_keyboard_leads_from_product_to_theme_to_quote_to_review(command, reviews, tmp_path, page):
    command("summarize", reviews, "--by", "product", "-o", report := tmp_path / "report.html")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(report.as_uri())
    assert page.locator("#products tbody tr").count() == 501
    assert page.locator(".sides").count() == 1, "only the chosen product is laid out"
    page.keyboard.press("Tab")
    page.keyboard.type("SCRIPT")
    for key in ["Tab", "Enter", "Tab", "Tab", "Enter", "Tab", "Enter"]:
        page.keyboard.press(key)
    assert page.locator("#product h2").text_content() == MARKUP
    assert page.locator(".review").text_content() == REVIEW
    assert page.locator("mark.con.quoted").text_content() == CON
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert (page.locator("img").count(), page.requests) == (0, [report.as_uri()])


def test_extract_marks_the_reviews_by_more_than_colour(command, reviews, tmp_path, page):
    command("extract", reviews, "-o", report := tmp_path / "marked.html")
    page.goto(report.as_uri())
    review = page.locator(".review").last
    assert review.text_content() == REVIEW
    assert review.locator("mark").all_text_contents() == [CON, "Great lid."]
    signs = review.locator("mark").evaluate_all("marks => marks.map(m => getComputedStyle(m, '::before').content[1])")
    assert (signs, page.locator("img").count(), page.requests) == (["−", "+"], 0, [report.as_uri()])


def test_results_draw_themselves_without_restyling_the_notebook(model, page):
    page.set_content(
        f"<mark class=con>cell</mark>{model.extract(REVIEW)._repr_html_()}{model.summarize([REVIEW])._repr_html_()}"
    )
    borders = page.locator("mark.con").evaluate_all("marks => marks.map(m => getComputedStyle(m).borderBottomStyle)")
    assert borders == ["none", "dashed"]
    assert page.locator(".theme b").all_text_contents() == ["lid", "handle"]
    assert page.locator("img").count() == 0


def test_the_servers_page_takes_pasted_reviews_and_dropped_files(model, serving, page):
    from proscons.server.app import create_app
    from proscons.server.limits import Limits

    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "reviews.csv"));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    with serving(create_app(model, Limits())) as url:
        page.goto(url)
        page.fill("#reviews", f"{REVIEW}\nGreat sound.")
        page.click("button")
        report = page.frame_locator("iframe")
        report.locator(".cons .theme > summary").press("Enter")
        report.locator(".cons li summary").press("Enter")
        assert report.locator(".review").text_content() == REVIEW
        with page.expect_download() as download:
            page.click("#save")
        assert "Great sound." in download.value.path().read_text()
        page.fill("#by", "shop")
        page.evaluate(drop, "id,text\n1,Great lid.\n")
        assert 'no column "shop"' in page.locator("#status.failed").text_content()
        page.evaluate(drop, "shop,text\nNorth,Great lid.\nSouth,Weak lid.\n")
        report.locator("#products").wait_for()
        page.frames[1].wait_for_load_state()
        report.locator("#products button", has_text="South").press("Enter")
        assert report.locator(".cons .theme b").text_content() == "lid"
        assert all(request.startswith((url, "blob:")) for request in page.requests)
