import pytest

from proscons.ranking.search import search, search_opinions

REVIEWS = (
    "Good screen. Good sound. Good price. The battery is bad.",
    "Bad screen. Bad sound. Bad price. The battery is good.",
    "The battery is good, but the screen is bad.",
    "The battery came on Tuesday. People say so.",
    "I tried the battery. It was bad.",
    "Pros: screen\nCons: battery",
)


def found(hits):
    return {hit.id: hit.sentence for hit in hits}


def test_each_result_has_the_sentence_with_most_of_the_query(indexed):
    text = "Fine 👍 screen. The screen’s hinge broke. A hinge."
    (hit,) = search(indexed(text, "Other."), "hinges screen", 5)
    assert hit.sentence == text[hit.start : hit.end] == "The screen’s hinge broke."


@pytest.mark.parametrize("query", ["", "the", "zebra", 'title:(x AND "', "*"])
def test_a_query_without_a_match_finds_nothing(indexed, keywords, query):
    index = indexed(*REVIEWS)
    assert search(index, query, 5) == search_opinions(index, query, 5, keywords, "con") == []


QUESTIONS = ("What do people dislike about the battery?", "What DON’T people like in a battery", "people's «battery»")


@pytest.mark.parametrize("query", ["battery", *QUESTIONS])
def test_polarity_follows_the_opinion_on_the_query_and_not_the_mood(indexed, keywords, query):
    index = indexed(*REVIEWS)
    assert found(search_opinions(index, query, 9, keywords, "con")) == {
        "d1": "The battery is bad.",
        "d5": "I tried the battery. It was bad.",
        "d6": "battery",
    }
    assert found(search_opinions(index, query, 9, keywords, "pro")) == {
        "d2": "The battery is good.",
        "d3": "The battery is good",
    }


@pytest.mark.parametrize("query", [*QUESTIONS, "battery (problem)", "Customers' complaint: battery"])
def test_words_that_ask_for_opinions_are_not_searched(indexed, keywords, query):
    index = indexed("Bad battery.", "People do not like bad customers.", "A bad problem, and a bad complaint.")
    assert found(search_opinions(index, query, 9, keywords, "con")) == {"d1": "Bad battery."}


def test_an_opinion_on_the_whole_query_comes_first(indexed, keywords):
    index = indexed("Bad life.", "Bad battery life.", "Bad battery.")
    assert search_opinions(index, "battery life", 1, keywords, "con")[0].id == "d2"


def test_a_norwegian_compound_is_about_its_first_part(indexed, keywords):
    texts = ("Batteritiden er bad.", "Batteriet er bad.", "Romantisk og bad.", "Romservicen er bad.", "Tid og service.")
    index = indexed(*texts, language="nb")
    assert set(found(search_opinions(index, "Hva misliker folk med batteriet?", 9, keywords, "con"))) == {"d1", "d2"}
    assert set(found(search_opinions(index, "rom", 9, keywords, "con"))) == {"d4"}
    assert set(found(search(index, "batteriet", 9))) == {"d2"}


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("en", ["wifi", "wi-fi", "Wi\u2011Fi"]),
        ("en", ["cafe", "café", "cafe\u0301", "CAFÉS"]),
        ("en", ["checkin", "check-in"]),
        ("en", ["creme brulee", "crème brûlée"]),
        ("nb", ["epost", "e-post", "E-posten"]),
        ("nb", ["kafe", "kafé", "kafeen"]),
        ("sv", ["entre", "entré"]),
    ],
)
def test_hyphens_and_accents_do_not_matter(indexed, language, spellings):
    index = indexed(*spellings, "Other.", language=language)
    for query in spellings:
        assert sorted(found(search(index, query, 9)).values()) == sorted(spellings)


@pytest.mark.parametrize(
    ("language", "text", "other"), [("nb", "får", "far"), ("sv", "kött", "kott"), ("en", "5-10", "510")]
)
def test_words_that_only_look_alike_stay_apart(indexed, language, text, other):
    assert list(found(search(indexed(text, other, language=language), other, 9))) == ["d2"]


def test_a_word_is_no_stop_word_for_losing_its_accent(indexed):
    assert list(found(search(indexed("Varmt fôr.", "Takk for sist.", language="nb"), "fôr", 9))) == ["d1"]
