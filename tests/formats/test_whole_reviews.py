"""A review is its title, its body and its boxes together."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons import InputError
from proscons.findings.cells import in_cells
from proscons.findings.cutting import cut_review
from proscons.formats.tables.joining import join_cells
from proscons.formats.tables.notes import Notes, ReviewColumns
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import Review, read_reviews


@pytest.fixture
def extract(command, tmp_path):
    def run(content, *options, name="a.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        done = command("extract", tmp_path / name, *options)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def places(findings):
    return sorted((finding.get("column", ""), finding["start"], finding["text"]) for finding in findings)


def test_a_title_is_read_and_names_its_column(extract):
    first, second, third = extract(
        "id,title,body\n1,Terrible battery,It came on Tuesday. Great lid.\n2,Great sound,\n3,,"
    )
    assert places(first["cons"]) == [("title", 0, "Terrible battery")]
    assert places(first["pros"]) == [("", 20, "Great lid.")]
    assert places(second["pros"]) == [("title", 0, "Great sound")]
    assert third["status"] == "empty"


@pytest.mark.parametrize(
    ("title", "expected"), [("The lid broke", 1), ("The lid bro…", 1), ("the LID broke...", 1), ("The li", 2)]
)
def test_a_title_that_repeats_the_opening_counts_once(extract, title, expected):
    (row,) = extract(f"Review Title,Review Content\n{title},The lid broke at once.")
    assert len(row["cons"]) == expected


@pytest.mark.parametrize(
    ("pros", "cons"),
    [
        ("pros", "cons"),
        ("Positive review", "Negative review"),
        ("love", "hate"),
        ("Fordele", "Ulemper"),
        ("Fördelar", "Nackdelar"),
        ("What do you like best about Acme?", "What did you like least?"),
    ],
)
def test_a_table_may_have_only_boxes(extract, pros, cons):
    first, second = extract(f"id,{pros},{cons}\n1,Great bed,Thin walls. No lift\n2,Great view,None")
    assert places(first["pros"]) == [(pros, 0, "Great bed")]
    assert places(first["cons"]) == [(cons, 0, "Thin walls."), (cons, 12, "No lift")]
    assert [sentence["text"] for sentence in first["sentences"]] == ["Great bed", "Thin walls.", "No lift"]
    assert second["cons"] == []


def test_a_mark_covers_every_sentence_of_a_box():
    box = "Light. Cheap too.\n\nBattery: two days<br><br>- the strap\nMinus"
    text, _ = join_cells({"text": "Hm.", "pros": box}, ReviewColumns(texts=["text"], pros=["pros"]), "")
    spans, marks = cut_review(text)
    marked = [text[start:end] for index, (start, end) in enumerate(spans) if marks.get(index) == "pro"]
    assert marked == ["Light.", "Cheap too.", "Battery: two days", "the strap", "Minus"]


CELLS = st.lists(st.sampled_from([*"\n .•-+", "Great", "lid", "Cons:", "<br>", "😍", "\r\n", " but "])).map("".join)


@given(st.fixed_dictionaries(dict.fromkeys(["title", "text", "pros", "cons"], CELLS)))
def test_offsets_index_the_named_cell(model, record):
    text, pieces = join_cells(record, ReviewColumns(["title"], ["text"], ["pros"], ["cons"]), "")
    found = in_cells(model.extract(text, language="en"), Review(1, text, record, "", 1, False, "text", pieces))
    for span in (*found.sentences, *found.pros, *found.cons):
        assert record[span.column or "text"][span.start : span.end] == span.text


def test_a_box_may_be_a_list(extract):
    (written,) = extract("text,cons\nGreat.,\"['Loud', 'Heavy']\"")
    assert places(written["cons"]) == [("cons", 2, "Loud"), ("cons", 10, "Heavy")]
    (true,) = extract('{"cons": ["Loud", "Heavy"]}', name="a.jsonl")
    assert places(true["cons"]) == [("cons", 0, "Loud"), ("cons", 5, "Heavy")]


def test_a_title_or_box_may_first_appear_far_down(extract):
    *_, last = extract('{"text": "Great."}\n' * 300 + '{"title": "Meh", "cons": "Loud"}', name="a.jsonl")
    assert places(last["cons"]) == [("cons", 0, "Loud"), ("title", 0, "Meh")]


def test_named_columns_are_the_only_ones_read(extract):
    content = "title,first,second,meh\nAwful,Great lid,Loud fan,Slow"
    (row,) = extract(content, "--text-column", "first", "--text-column", "second")
    assert places(row["pros"] + row["cons"]) == [("first", 0, "Great lid"), ("second", 0, "Loud fan")]
    (row,) = extract(content, "--text-column", "first", "--cons-column", "meh")
    assert places(row["pros"] + row["cons"]) == [("", 0, "Great lid"), ("meh", 0, "Slow")]


def test_votes_and_the_title_of_a_film_are_no_part_of_the_review(tmp_path):
    with (tmp_path / "a.csv").open("w", newline="") as file:
        rows = [("The Bad Son", f"Seen {number} times", number, "yes") for number in range(30)]
        csv.writer(file).writerows([("title", "review", "likes", "disliked"), *rows])
    notes = Notes()
    list(read_reviews([tmp_path / "a.csv"], ReadOptions(notes=notes)))
    assert (notes.files[0].chosen.read, notes.files[0].rows) == (["review"], 30)


def test_the_notes_offer_the_columns_when_none_fits(tmp_path):
    (tmp_path / "a.csv").write_text("when,why\n1,Loud fan\n")
    notes = Notes()
    with pytest.raises(InputError) as refusal:
        list(read_reviews([tmp_path / "a.csv"], ReadOptions(notes=notes)))
    assert (refusal.value.parameters, notes.files[0].columns) == (["text_column"], ["when", "why"])


@pytest.mark.parametrize(
    ("header", "row", "count"),
    [("id,text", "7,Great!", 1), ("date,text", "2025-01-02,Great!", 1), ("Author,text", "Kari,Great!", 1),
     ("stars,text", "5,Great!", 3), ("date,text", ",Great!", 3),
     ("name,text", "Anonymous,Great!", 3), ("userName,text", "A Google user,Great!", 3), ("name,text", "-,Great!", 3),
     ("user rating,delivery time,review", "5,2 days,Great!", 3), ("Review date,text", "May 2025,Great!", 1)],
)  # fmt: skip
def test_a_repeated_row_counts_once_if_something_shows_that_it_is_one(command, tmp_path, header, row, count):
    (tmp_path / "a.csv").write_text("\n".join([header, row, row, row]))
    done = command("summarize", tmp_path / "a.csv")
    assert json.loads(done.stdout)[0]["reviews"] == count
    assert ("left out 2 repeated reviews" in done.stderr) == (count == 1)


def test_a_repeated_by_groups_by_both(command, tmp_path):
    (tmp_path / "a.csv").write_text("shop,item,text\nOslo,Lamp,Dim\nOslo ,Lamp,Dull\nOslo,,Loud\n")
    done = command("summarize", tmp_path / "a.csv", "--by", "shop", "--by", "item")
    groups = [(summary["group"], summary["reviews"]) for summary in json.loads(done.stdout)]
    assert groups == [("Oslo / Lamp", 2), ("Oslo / (blank)", 1)]


@pytest.mark.parametrize("name", ["extract", "summarize"])
def test_a_run_says_what_it_read(command, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("Rubrik,Omdöme,stars\nGreat,Loud fan,3\n", encoding="utf-8")
    ratings = ', ratings from "stars"' if name == "summarize" else ""
    assert command(name, "a.csv").stderr == f'read 1 row of a.csv, columns "Rubrik", "Omdöme"{ratings}\n'
    (tmp_path / "a.txt").write_text("Great lid.\nThe handle broke.\n")
    assert "pass --lines" in command(name, "a.txt").stderr
    assert command(name, "a.txt", "--lines").stderr == "read 2 rows of a.txt\n"


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("+ the lid\n- the cord", {"the lid": "pro", "the cord": "con"}),
        ("- the lid\n- the cord", {}),
        ("Pros:\n- the lid\nCons:\n+ the cord", {"the lid": "pro", "the cord": "con"}),
    ],
)
def test_the_body_keeps_its_own_marks_beside_boxes(body, marked):
    columns = ReviewColumns(texts=["text"], cons=["cons"])
    text, _ = join_cells({"text": body, "cons": "the price"}, columns, "a.csv:2")
    spans, marks = cut_review(text)
    found = {text[slice(*spans[number])]: label for number, label in marks.items() if label != "neutral"}
    assert found == marked | {"the price": "con"}
