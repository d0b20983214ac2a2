"""Whole reviews as customers write them, read by the shipped weights. The model is trained on none of these."""

import csv
import itertools
from pathlib import Path

import pytest

import proscons

with (Path(__file__).parents[1] / "data" / "reading.tsv").open(encoding="utf-8") as file:
    REVIEWS = [(row["text"].replace("⏎", "\n"), row["label"]) for row in csv.DictReader(file, delimiter="\t")]
MISREAD = ("bestilte str 42 fikk 38", "fargen var ikke som på bilde", "Awfull service", "The batteries die quickly.")
SIDES = {"pro": (True, False), "con": (False, True), "mixed": (True, True), "neutral": (False, False)}


def texts(findings):
    return [finding.text for finding in sorted(findings, key=lambda finding: finding.start)]


@pytest.mark.parametrize(("text", "label"), [*REVIEWS, ("The batteries die quickly.", "con")])
def test_sides(text, label, request):
    if text in MISREAD:
        request.applymarker(pytest.mark.xfail(reason="the shipped weights misread this", strict=True))
    review = proscons.extract(text)
    assert (review.status, bool(review.pros), bool(review.cons)) == ("ok", *SIDES[label])
    assert all(text[each.start : each.end] == each.text for each in (*review.pros, *review.cons))


def test_a_finding_makes_one_point():
    assert texts(proscons.extract("clean room, friendly staff").pros) == ["clean room", "friendly staff"]
    review = proscons.extract("Great food and terrible service.")
    assert (texts(review.pros), texts(review.cons)) == (["Great food"], ["terrible service."])


@pytest.mark.parametrize(
    ("praises", "complaints", "but"),
    [
        (["Maten var god", "Fin farge", "Skjermen er skarp"], ["appen er treg", "glidelåsen røk"], "men"),
        (["The food was good", "Nice colour", "The screen is sharp"], ["the app is slow", "the zip broke"], "but"),
    ],
)
def test_praise_before_a_complaint_stays_praise(praises, complaints, but):
    for praise, complaint in itertools.product(praises, complaints):
        review = proscons.extract(f"{praise}, {but} {complaint}.")
        assert (texts(review.pros), texts(review.cons)) == ([praise], [f"{complaint}."])


def test_a_sentence_is_judged_beside_its_neighbours():
    def chance_of_con(first):
        return proscons.load().classifier.read([first, "Several times an hour."], [2]).probabilities[-1, 1]

    assert chance_of_con("The app crashes.") > max(0.5, chance_of_con("Love it, I use it all day.") + 0.1)


def test_the_end_of_a_run_on_sentence_is_read():
    text = "we walked to the station and took the train to town " * 78 + "and the room was filthy"
    assert any(finding.text.endswith("the room was filthy") for finding in proscons.extract(text).cons)


def test_min_score_drops_the_less_sure_findings():
    text = "Terrible battery. It came in a box. The lid is a bit odd. Lovely sound, I think."
    everything = proscons.extract(text)
    scores = sorted(finding.score for finding in (*everything.pros, *everything.cons))
    surest = proscons.extract(text, min_score=scores[-1])
    assert [finding.score for finding in (*surest.pros, *surest.cons)] == scores[-1:]
    assert len(scores) > 1
    assert surest.sentences == everything.sentences
    with pytest.raises(proscons.InputError, match="give min_score from 0 to 1"):
        proscons.extract(text, min_score=70)
