import json

import pytest
from python_calamine import CalamineWorkbook

CSV = "id;Product;text\na;Kettle;Great lid. The handle broke.\nb;Kettle ;=The handle is weak.\nc;Lamp;\nd;;Love it!\n"


@pytest.fixture
def reviews(tmp_path):
    path = tmp_path / "reviews.csv"
    path.write_text(CSV)
    return path


def test_json_has_a_summary_for_each_group(command, reviews):
    summaries = json.loads(command("summarize", reviews, "--by", "product").stdout)
    assert [(s["group"], s["reviews"], s["empty"]) for s in summaries] == [
        ("Kettle", 2, 0),
        ("Lamp", 1, 1),
        (None, 1, 0),
    ]
    assert {
        each for theme in summaries[0]["pros"] + [summaries[0]["general_pros"]] for each in theme["review_ids"]
    } == {"a"}
    assert summaries[0]["by"] == ["product"]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (["ovn", "Ovn ", "OVN"], "Ovn"),
        (["Iphone  15", "iPhone\u00a015", "\u200biPhone 15"], "iPhone 15"),
        (["La\u030as", "Lås", "LÅS"], "Lås"),
        ([5, " 5", 5.0], 5),
        (["", None, " "], None),
    ],
)
def test_groups_as_people_type_them_give_the_clean_result(command, tmp_path, typed, clean):
    def summaries(names):
        rows = [{"product": name, "text": "The door broke."} for name in [*names, "Ovn 2"]]
        (tmp_path / "reviews.json").write_text(json.dumps(rows))
        return json.loads(command("summarize", tmp_path / "reviews.json", "--by", "product").stdout)

    found = summaries(typed)
    assert [(summary["group"], summary["reviews"]) for summary in found] == [(clean, 3), ("Ovn 2", 1)]
    assert found == summaries([clean] * 3)


def test_the_workbook_has_the_themes_and_every_finding_as_text(command, reviews, tmp_path):
    assert command("summarize", reviews, "--by", "product", "-o", tmp_path / "out.xlsx").returncode == 0
    workbook = CalamineWorkbook.from_path(tmp_path / "out.xlsx")
    themes, findings = (
        workbook.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in ("Themes", "Findings")
    )
    cons = json.loads(command("summarize", reviews, "--by", "product").stdout)[0]["cons"]
    assert ["Kettle", "con", cons[0]["name"], cons[0]["count"], 2, 50 * cons[0]["count"]] in [row[:6] for row in themes]
    assert [row[1:3] for row in findings[1:]] == [["a", "pro"], ["a", "con"], ["b", "con"], ["d", "pro"]]
    assert findings[3][5] == findings[3][8] == "=The handle is weak."


def test_the_terminal_view_cannot_be_steered_by_a_review(command, tmp_path):
    (path := tmp_path / "reviews.json").write_text(json.dumps(["The handle broke \x1b[2J badly.", "Great lid."]))
    view = command("summarize", path, "--format", "table").stdout
    assert "The handle broke" in view and "50%" in view and "\x1b" not in view


def test_a_missing_column_is_refused_and_writes_nothing(command, reviews, tmp_path):
    result = command("summarize", reviews, "--by", "brand", "-o", tmp_path / "out.html")
    assert result.returncode == 2 and 'no column "brand" among "id", "Product", "text"' in result.stderr
    assert not (tmp_path / "out.html").exists()


def test_a_column_may_first_appear_in_a_later_row(command, tmp_path):
    (path := tmp_path / "reviews.jsonl").write_text('{"text": "Great."}\n{"text": "Great.", "shop": 7}\n')
    assert [summary["group"] for summary in json.loads(command("summarize", path, "--by", "shop").stdout)] == [None, 7]


@pytest.mark.parametrize("suffix", ["html", "xlsx", "json", "csv", "parquet"])
@pytest.mark.parametrize("rows", ["", '{"text": "Great lid \\ud83d", "shop": "\\ud83d"}\n'])
def test_no_reviews_and_half_an_emoji_can_be_written(command, tmp_path, rows, suffix):
    (path := tmp_path / "reviews.jsonl").write_text(rows)
    assert command("summarize", path, "--by", "shop", "-o", tmp_path / f"out.{suffix}").returncode == 0
    assert (tmp_path / f"out.{suffix}").stat().st_size


def test_a_format_that_contradicts_the_name_is_refused(command, reviews):
    done = command("summarize", reviews, "--format", "json", "-o", reviews.with_suffix(".xlsx"))
    assert done.returncode == 2
    assert "the name says xlsx and --format says json" in done.stderr
