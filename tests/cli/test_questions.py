"""What changed, what costs stars, and in our own categories: through the command."""

import csv
import json
import random
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

import proscons
from proscons.formats.tables.codebook import read_codebook
from proscons.formats.tables.parquet import parquet_records

HEADPHONES = Path(__file__).parents[2] / "examples/headphones.csv"


def read_csv(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


@pytest.fixture
def summarize(command, tmp_path, monkeypatch):
    """Runs the command on a csv with this content."""
    monkeypatch.chdir(tmp_path)

    def run(content, *options):
        Path("a.csv").write_text(content, encoding="utf-8")
        return command("summarize", "a.csv", *options)

    return run


def test_the_example_shows_a_change_and_a_rare_fault_that_outranks_a_common_quibble(cli):
    fjell, kyst, _ = json.loads(cli("summarize", HEADPHONES, "--by", "product", "--order", "stars").stdout)
    change, worst = kyst["changes"][0], fjell["cons"][0]
    assert (change["period"], change["side"], change["direction"]) == ("2025-05", "con", "rose")
    dates = {row["id"]: row["date"] for row in read_csv(HEADPHONES, ";")}
    assert {dates[review][:7] for review in change["review_ids"]} == {"2025-05"} and change["quotes"]
    assert worst["star_cost_interval"][0] > 0.8 and worst["count"] < max(theme["count"] for theme in fjell["cons"])
    assert sum(worst["periods"].values()) == worst["count"] and list(worst["periods"]) == list(fjell["periods"])
    assert fjell["differences"] and not fjell["changes"]
    view = cli("summarize", HEADPHONES, "--format", "table").stdout
    assert "rose in 2025-05" in view and "★" in view and "mean rating 3.95" in view


def test_shuffled_dates_show_no_change():
    rows = read_csv(HEADPHONES, ";")
    texts, dates = [row["text"] for row in rows], [row["date"] for row in rows]
    runs = [proscons.summarize(texts, dates=random.Random(seed).sample(dates, len(dates))) for seed in range(10)]
    assert sum(bool(summary.changes) for summary in runs) <= 1


@pytest.mark.parametrize(
    "header",
    [
        "Review Stars,Review Created (UTC),Date of experience",
        "Star Rating,Review Submit Date and Time,Review Last Update Date and Time",
        "score,at,repliedAt",
        "Terningkast,Dato,Oppdatert",
        "betyg,datum,svarsdatum",
        "reviews.rating,reviews.date,dateAdded",
        "review_rating,review_datetime_utc,rating",
    ],
)
def test_columns_are_found_by_their_usual_names(summarize, header):
    done = summarize(f"text,{header}\nLoud.,2,2025-01-05,1\nLate.,5,2025-06-05,1\nDull.,,,1\nOdd.,good,soon,1\n")
    [summary] = json.loads(done.stdout)
    assert (summary["mean_rating"], summary["periods"]) == (3.5, {"2025-01": 1, "2025-06": 1})
    assert (summary["unrated"], summary["undated"]) == (2, 2)
    assert f'ratings from "{header.split(",")[0]}"' in done.stderr and "could not read 1 date (a.csv:5)" in done.stderr


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("date", "03/05/2025", "day or the month first; pass --date-order"),
        ("date", "3 weeks ago", 'a.csv:2: "date" holds "3 weeks ago", which is no date'),
        ("rating", "good", "which is no rating"),
    ],
)
def test_trouble_is_a_note_in_a_column_that_was_found_and_an_error_in_one_named(summarize, column, cell, cause):
    found = summarize(f"text,{column}\nLoud.,{cell}\n")
    [summary] = json.loads(found.stdout)
    assert (summary["mean_rating"], summary["period"]) == (None, None) and cause in found.stderr
    named = summarize(f"text,{column}\nLoud.,{cell}\n", f"--{column}-column", column)
    assert named.returncode == 2 and cause in named.stderr


@pytest.mark.parametrize("options", [["--date-column", "when"], ["--order", "stars"], ["--period", "week"]])
def test_an_option_with_no_column_to_work_on_is_refused(summarize, options):
    done = summarize("text\nLoud.\n", *options)
    assert done.returncode == 2 and options[0] in done.stderr


def test_rows_that_are_left_out_still_settle_the_order_of_day_and_month(summarize, command):
    content = "text,shop,date\nLoud.,B,03/25/2025\nLate.,A,03/05/2025\n"
    done = summarize(content, "--where", "shop=a", "--period", "month")
    assert json.loads(done.stdout)[0]["periods"] == {"2025-03": 1} and "left out 1 unmatched row" in done.stderr
    assert json.loads(command("extract", "a.csv", "--where", "shop=a").stdout)["id"] == 2
    assert "where the day is not first" in summarize(content, "--date-order", "day").stderr


def test_each_file_has_its_own_columns_and_order(summarize):
    Path("b.csv").write_text("text,stars,dato\nLate.,1,25/04/2025\nDull.,1,03/04/2025\n")
    done = summarize("text,rating,date\nLoud.,4,01/25/2025\n", "b.csv")
    [summary] = json.loads(done.stdout)
    assert (summary["mean_rating"], summary["periods"]) == (2, {"2025-01": 1, "2025-04": 2})


def test_the_flat_table_has_every_finding_and_the_input_s_columns(summarize):
    content = "title,text,cons,Score\nGreat.,The battery dies too soon.,=Rude staff,2\n,,,3\n"
    for suffix in ("csv", "parquet"):
        assert summarize(content, "-o", f"out.{suffix}").returncode == 0
    rows = read_csv(Path("out.csv"))
    ours = ["review_id", "side", "topic", "theme", "finding", "score"]
    assert list(rows[0]) == [*ours, "title", "text", "cons", "input_Score"]
    themes = {row["finding"]: row["theme"] for row in rows}
    assert list(themes) == ["Great.", "The battery dies too soon.", "'=Rude staff"]
    assert not themes["Great."] and themes["The battery dies too soon."]
    stored = [row for place, row in parquet_records(Path("out.parquet")) if place]
    assert [(row["theme"] or "", row["score"]) for row in stored] == [
        (row["theme"], float(row["score"])) for row in rows
    ]


def test_the_workbook_has_stars_periods_changes_and_differences(cli, tmp_path):
    cli("summarize", HEADPHONES, "--by", "product", "-o", tmp_path / "out.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "out.xlsx")
    assert book.sheet_names == ["Themes", "Stars", "Periods", "Changes", "Differences", "Findings"]
    sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}
    change = dict(zip(*sheets["Changes"][:2], strict=True))
    assert (change["group"], change["period"], change["direction"]) == ("Kyst Buds", "2025-05", "rose")
    assert ["Kyst Buds", "2025-05", "con", change["theme"], change["count"]] in [row[:5] for row in sheets["Periods"]]
    assert dict(zip(*sheets["Stars"][:2], strict=True))["star cost"] > 1


def test_a_corrected_codebook_gives_its_themes_and_survives_another_round(cli, tmp_path):
    saved, again = tmp_path / "themes.csv", tmp_path / "again.xlsx"
    [before] = json.loads(cli("summarize", HEADPHONES, "--save-codebook", saved).stdout)
    first, second, third = before["cons"][:3]
    rows = {row["key"]: row for row in read_csv(saved)}
    rows[first["key"]]["name"] = rows[second["key"]]["name"] = "Our Worst Faults"
    rows[third["key"]]["ignore"] = "yes"
    write_csv(saved, [*rows.values(), {"side": "con", "name": "Smells of fish"}])

    [after] = json.loads(cli("summarize", HEADPHONES, "--codebook", saved, "--save-codebook", again).stdout)
    merged = after["cons"][0]
    assert (merged["name"], merged["key"], merged["new"]) == ("Our Worst Faults", first["key"], False)
    both = {*first["review_ids"], *second["review_ids"]}
    assert len(both ^ set(merged["review_ids"])) <= len(both) / 10
    assert third["key"] not in [theme["key"] for theme in after["cons"]]

    [last] = json.loads(cli("summarize", HEADPHONES, "--codebook", again).stdout)
    assert last["cons"][0]["key"] == merged["key"] and third["key"] not in [theme["key"] for theme in last["cons"]]
    assert "Smells of fish" in [code.name for code in read_codebook(again)]


def test_an_unedited_codebook_gives_the_same_counts(model):
    texts = [row["text"] for row in read_csv(HEADPHONES, ";")]
    # The same words are a finding in one review, and none after a shop's "Response from the owner".
    echoed = ["The courier was rude."] * 3 + ["Great.\nResponse from the owner:\nThe courier was rude."]
    for reviews, summarize in ((texts, proscons.summarize), (echoed, model.summarize)):
        first = summarize(reviews)
        second = summarize(reviews, codebook=first.to_codebook())
        counts = [{theme.key: theme.review_ids for theme in own.pros + own.cons} for own in (first, second)]
        assert counts[0] and counts[0] == counts[1]


@pytest.mark.parametrize(
    "written",
    [
        'It  came on\u00a0Tuesday, "as is".',
        "It came on Tuesday, &#34;as is&#34;.",
        'It <b>came</b> on Tuesday, "as is".',
    ],
)
def test_an_example_copied_from_a_report_lands_in_its_theme(model, written):
    codebook = [{"side": "con", "name": "Late", "examples": ['It came on Tuesday, "as is".']}]
    summary = model.summarize(["Great lid.", f"Great cord. {written}"], codebook=codebook)
    assert [(theme.name, theme.review_ids) for theme in summary.cons] == [("Late", [1])]


def test_a_saved_example_has_no_other_theme():
    summary = proscons.summarize([row["text"] for row in read_csv(HEADPHONES, ";")])
    found = {}
    for number, headings in summary.coding.headings_by_finding():
        found.setdefault(summary.evidence.finding_text(number), set()).update(heading.key for heading in headings)
    examples = [(text, row["key"]) for row in summary.to_codebook() for text in row["examples"].splitlines()]
    assert len(examples) > 20 and all(found[text] == {key} for text, key in examples)


@pytest.mark.parametrize(
    "options", [["--save-codebook", "a.csv"], ["--save-codebook", "c.pdf"], ["--codebook", "c.csv", "-o", "c.csv"]]
)
def test_nothing_of_the_user_s_is_overwritten(summarize, options):
    Path("c.csv").write_text("side,name\ncon,Loud\n")
    assert summarize("text\nLoud.\n", *options).returncode == 2
    assert (Path("a.csv").read_text(), Path("c.csv").read_text()) == ("text\nLoud.\n", "side,name\ncon,Loud\n")


def test_a_filtered_summary_is_headed_by_its_conditions(summarize):
    content = "text,shop,rating\nRude staff.,a,1\nGreat sound.,a,5\nRude staff.,b,2\n"
    options = ("--where", "rating<=2", "--format")
    assert summarize(content, *options, "table").stdout.startswith("rating<=2: 2 reviews")
    assert summarize(content, *options, "table", "--by", "shop").stdout.startswith("a (rating<=2): 1 review")
    assert '"all_reviews":"rating\\u003c=2"' in summarize(content, *options, "html").stdout
    assert json.loads(summarize(content, *options, "json").stdout)[0]["where"] == ["rating<=2"]
