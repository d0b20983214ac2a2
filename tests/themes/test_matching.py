"""Findings and the user's own themes."""

import pytest

import proscons
from proscons.formats.tables.codebook import Code
from proscons.themes.coding import find_themes
from proscons.themes.evidence import Evidence

TEXTS = [
    "The parcel came a week late.",
    "Delivery was delayed again.",
    "Far too expensive.",
    "The staff were rude.",
    "I live in a small flat.",
    "Lovely sound.",
]


def coded(*codes, texts=TEXTS):
    """The reviews of each theme, by its name. That of a theme which the codebook lacks is None."""
    evidence = Evidence()
    for number, analysis in enumerate(proscons.extract_many(texts)):
        evidence.add(number, analysis)
    coding, found = find_themes(evidence, codes=codes), {}
    for finding, theme in zip(coding.findings, coding.themes, strict=True):
        heading = coding.headings[theme]
        found.setdefault(None if heading.is_new else heading.name, set()).add(evidence.reviews[finding])
    return found


def test_a_bare_name_takes_what_fits_it_and_nothing_else():
    assert coded(Code("con", "Shipping delays")) == {"Shipping delays": {0, 1}, None: {2, 3, 5}}


def test_keys_keep_their_findings_under_any_name():
    code = Code("con", "Team B", includes=("rude-staff", "high-prices"))
    assert coded(code) == {"Team B": {2, 3}, None: {0, 1, 5}}


def test_an_example_lands_in_its_theme_though_the_model_finds_it_neutral_or_a_pro():
    code = Code("con", "Odd", includes=("high-prices",), examples=("i live in a small flat", "Lovely sound."))
    assert coded(code)["Odd"] == {2, 4, 5}


def test_an_example_inside_a_longer_finding_pins_nothing():
    code = Code("con", "Speed", examples=("too slow",))
    assert coded(code, texts=["Too slow!", "Great, and never too slow for me."])["Speed"] == {0}


def test_an_ignored_theme_takes_its_findings_with_it():
    assert coded(Code("con", "Price", includes=("high-prices",), is_ignored=True)) == {None: {0, 1, 3, 5}}


def test_a_codebook_of_one_name_leaves_other_complaints_alone():
    texts = ["The parcel came a week late.", "The zip broke.", "The app crashes.", "Rude staff.", "It smells."] * 20
    assert coded(Code("con", "Shipping delays"), texts=texts)["Shipping delays"] == set(range(0, 100, 5))


@pytest.mark.parametrize("text", ["Awful!", "👎", "The zip broke."])
def test_a_name_that_nothing_is_near_gets_nothing(text):
    assert "Loud music" not in coded(Code("con", "Loud music"), Code("con", "…"), texts=[text])
