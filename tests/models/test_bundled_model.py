"""What the shipped weights must get right. The model is trained on none of these sentences."""

import csv
import json
from pathlib import Path

import pytest

import proscons

with (Path(__file__).parents[1] / "data" / "meaning.tsv").open(encoding="utf-8") as file:
    MEANING = [(row["text"], row["label"]) for row in csv.DictReader(file, delimiter="\t")]
WRITTEN = Path(__file__).parents[2] / "recipes" / "written"


@pytest.mark.parametrize(("text", "label"), [*MEANING, pytest.param("Topp " + "😍" * 5000, "pro", id="emoji")])
def test_meaning(text, label):
    assert [sentence.label for sentence in proscons.extract(text).sentences] == [label]


def test_a_mixed_sentence_gives_a_clause_to_each_list():
    review = proscons.extract("Skjermen er ikke god, men jeg elsker tastaturet.")
    assert [review.cons[0].text, review.pros[0].text] == ["Skjermen er ikke god", "jeg elsker tastaturet."]


@pytest.mark.parametrize("language", ["no", "en"])
def test_customer_sentences(cli, language):
    assert json.loads(cli("evaluate", WRITTEN / f"dev_{language}.tsv", "--json").stdout)["accuracy"] >= 0.8


def test_norec_dev(cli, shared_data):
    scores = json.loads(cli("evaluate", shared_data / "no/norec_sentence/3class/dev.json", "--json").stdout)
    assert scores["macro_f1"] >= 0.73
    assert scores["calibration_error"] <= 0.05
