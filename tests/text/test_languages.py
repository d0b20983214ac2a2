from pathlib import Path

import pytest

import proscons
from proscons.text import languages, spelling
from proscons.text.boxes import marked_sections
from proscons.text.languages import LANGUAGES, joiners, language_data, language_names


def test_the_list_of_languages_is_the_list_of_files():
    assert {path.stem for path in Path(languages.__file__).parent.glob("*.toml")} == set(LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_can_be_named_and_has_a_spelling(language):
    assert language_data(language).spelling in spelling.LANGUAGES
    assert proscons.extract("Tuote hajosi heti, en suosittele kenellekään.", language=language).status == "ok"


def test_nynorsk_takes_what_it_lacks_from_bokmal():
    assert language_data("nn").stemming == language_data("nb").stemming
    assert language_data("nn").telling_words != language_data("nb").telling_words


def test_all_languages_together():
    assert {"but", "however", "men", "og", "och", "derimod"} <= joiners()
    assert language_names() == "Norwegian, English, Danish or Swedish"


@pytest.mark.parametrize(
    "text", ["Fordele: let\nUlemper: prisen", "Fördelar: lätt Nackdelar: priset", "PLUS\nlätt\nMINUS\npriset"]
)
def test_danish_and_swedish_box_headings(text):
    assert [section.label for section in marked_sections(text)] == ["pro", "con"]


def test_plus_that_opens_an_english_sentence_is_no_heading():
    assert marked_sections("It is slow. Plus: it leaks.") == []


@pytest.mark.parametrize(
    ("language", "text", "query"),
    [("da", "Opladerne og skærmen", "oplader skærm"), ("sv", "Laddarna och skärmen", "laddare skärm")],
)
def test_danish_and_swedish_stemming(language, text, query):
    terms = pytest.importorskip("proscons.ranking.terms")
    analyser = terms.Analyser(language)
    assert analyser.terms(text) == analyser.terms(query)
    assert terms.stemming_language([text]) == language
