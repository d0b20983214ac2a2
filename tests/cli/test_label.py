import csv
import json
import zipfile

import pytest
from python_calamine import CalamineWorkbook

REVIEWS = """id;Tekst;Fordeler;Ulemper
7;Den har god og klar lyd. Jeg fikk den i går. Appen er ikke treg.;God lyd, lett;Ingen
8;"En treg app ødelegger. God lyd, men treg app. Ikke god lyd ute.";;"- Treg app
- Dyr"
"""


@pytest.fixture
def reviews(tmp_path):
    (tmp_path / "reviews.csv").write_text(REVIEWS, encoding="cp1252")
    return tmp_path / "reviews.csv"


def rows(text):
    return [tuple(json.loads(line).values()) for line in text.splitlines()]


def test_every_sentence_is_written_but_those_that_match_both_sides(cli, reviews):
    done = cli("label", reviews, "--match", "ordered")
    assert list(json.loads(done.stdout.splitlines()[0])) == ["review_id", "text", "label", "keyphrase"]
    assert rows(done.stdout) == [
        ("7", "Den har god og klar lyd.", "pro", "God lyd"),
        ("7", "Jeg fikk den i går.", "neutral", None),
        ("7", "Appen er ikke treg.", "neutral", None),
        ("8", "En treg app ødelegger.", "con", "Treg app"),
        ("8", "Ikke god lyd ute.", "pro", "God lyd"),
    ]
    assert "dropped 1 that have both sides" in done.stderr


def test_the_default_matches_by_meaning_unless_a_dictionary_is_in_use(cli, tmp_path):
    (tmp_path / "in.csv").write_text("text,pros\nThe sound is not good. The audio is excellent.,Sound is good\n")
    assert [row[2] for row in rows(cli("label", tmp_path / "in.csv").stdout)] == ["neutral", "pro"]
    cli("label", tmp_path / "in.csv", "--save-phrases", tmp_path / "phrases.json", "-o", tmp_path / "out.jsonl")
    assert [row[2] for row in rows((tmp_path / "out.jsonl").read_text())] == ["pro", "neutral"]


def test_a_saved_dictionary_labels_other_texts_and_is_a_model(cli, tmp_path, reviews):
    saved = tmp_path / "phrases.json"
    assert cli("label", reviews, "--save-phrases", saved).stdout == ""
    (tmp_path / "new.csv").write_text("id,text\n7,Den er veldig lett.\n9,Og jeg fikk en treg app.\n")
    for scope, wanted in (("global", ["neutral", "con"]), ("local", ["pro", "neutral"])):
        done = cli("label", tmp_path / "new.csv", "--phrases", saved, "--scope", scope)
        assert [row[2] for row in rows(done.stdout)] == wanted
    cli("label", reviews, "--scope", "local", "-o", tmp_path / "local.xlsx")
    scores = json.loads(cli("evaluate", tmp_path / "local.xlsx", "--model", saved, "--json").stdout)
    assert scores["confusion"] == [[1, 0, 0], [0, 1, 1], [1, 0, 2]]


def conllu(name, *words):
    lines = [f"{at}\t" + "\t".join([*word.split("/"), *"______"]) for at, word in enumerate(words, 1)]
    return f"# language = nb\n# newdoc id = {name}\n" + "\n".join(lines) + "\n\n"


def test_paired_conllu_files_bring_their_own_lemmas_and_tags(cli, tmp_path):
    (tmp_path / "in").mkdir()
    for name, words in {
        "12": ["Knallgode/knallbra/ADJ", "høyttalere/høyttaler/NOUN", "./$./PUNCT"],
        "pros-12": ["Knallbra/knallbra/ADJ", "høyttaler/høyttaler/NOUN", ",/$,/PUNCT", "lett/lett/ADJ", "./$./PUNCT"],
        "cons-12": ["Ingen/ingen/DET"],
    }.items():
        (tmp_path / "in" / f"{name}.conllu").write_text(conllu(name, *words))
    cli("label", tmp_path / "in", "--save-phrases", tmp_path / "phrases.json", "-o", tmp_path / "out.jsonl")
    assert rows((tmp_path / "out.jsonl").read_text()) == [("12", "Knallgode høyttalere .", "pro", "Knallbra høyttaler")]
    (entry,) = json.loads((tmp_path / "phrases.json").read_text())["reviews"]
    assert (entry["pros_pos"], entry["cons"]) == ([["ADJ", "NOUN"], ["ADJ"]], [])


def test_coverage_has_every_strategy(cli, reviews):
    report = json.loads(cli("label", reviews, "--coverage", "--json").stdout)["coverage"]
    assert len(report) == 11
    assert (report["exact local"]["documents"], report["ordered global"]["sentences"]) == (0.5, pytest.approx(2 / 3))
    assert "partial1 global" in cli("label", reviews, "--coverage").stdout


def test_a_corrected_sample_gives_precisions_and_a_test_set(cli, tmp_path, reviews):
    cli("label", reviews, "--match", "ordered", "--sample", 5, "-o", tmp_path / "sample.xlsx")
    assert b'"pro,con,neutral,mixed"' in zipfile.ZipFile(tmp_path / "sample.xlsx").read("xl/worksheets/sheet1.xml")
    assert cli("label", tmp_path / "sample.xlsx", "--corrected").returncode == 0
    header, *cells = (
        CalamineWorkbook.from_path(tmp_path / "sample.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    )

    def correct(label):
        with (tmp_path / "corrected.csv").open("w", newline="") as file:
            changed = [[*row[:2], label, *row[3:]] if row[1].startswith("Ikke god") else row for row in cells]
            csv.writer(file).writerows([header, *sorted(changed, key=lambda row: row[1])])
        return cli("label", tmp_path / "corrected.csv", "--corrected", "--json", "-o", tmp_path / "test.jsonl")

    precisions = json.loads(correct("Negative").stdout)
    assert precisions["ordered global"] == {"labelled": 3, "precision": pytest.approx(2 / 3)}
    assert precisions["exact local"] == {"labelled": 2, "precision": 0.5}
    assert precisions["meaning local"]["precision"] == 1
    test_set = [row[1:] for row in rows((tmp_path / "test.jsonl").read_text())]
    assert len(test_set) == 5
    assert ("Ikke god lyd ute.", "con", None) in test_set
    assert '"label" is "bad"' in correct("bad").stderr


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("text\nFin lyd.\n", [], "no pros or cons boxes in 1 reviews"),
        ("beskrivelse,pros,cons\nFin.,Lett,Dyr\n", [], "pass --text-column"),
        ("text,pros,cons\n,Lett,Dyr\n", [], "has a text beside its boxes"),
        (REVIEWS, ["--pros-column", "bra"], 'no column "bra"'),
        (REVIEWS, ["--match", "meaning", "--scope", "global"], "leave out --scope"),
        (REVIEWS, ["--sample", "2"], "pass -o NAME.xlsx"),
        (REVIEWS, ["--corrected"], "the sheet that --sample wrote"),
        (REVIEWS, ["--phrases", "in.csv"], "not a keyphrase dictionary"),
        (REVIEWS, ["--phrases", "new.json"], "has format 2, and this release reads 1"),
        (REVIEWS, ["--save-phrases", "in.csv"], "also an input"),
    ],
)
def test_wrong_input_is_named(cli, tmp_path, monkeypatch, content, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(content)
    (tmp_path / "new.json").write_text('{"format": 2}')
    done = cli("label", "in.csv", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_refusal_says_that_many_lines_were_read_as_one_review(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Bad app.\nGood sound.\nSlow delivery.\n" * 5)
    done = cli("label", tmp_path / "a.txt")
    assert done.returncode == 2 and "was read as one review; pass --lines" in done.stderr
