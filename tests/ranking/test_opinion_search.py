import pytest

from proscons.models.loading import bundled_reader
from proscons.ranking import opinion_search
from proscons.ranking.opinion_search import search_opinions
from proscons.ranking.search import search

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


def best(hits, count):
    """The first hits, which must be far ahead of any others."""
    assert all(2 * hit.score < hits[count - 1].score for hit in hits[count:])
    return found(hits[:count])


@pytest.mark.parametrize("query", ["", "the", "*", "parking"])
def test_a_query_that_nothing_is_about_finds_nothing(indexed, keywords, query):
    assert search_opinions(indexed(*REVIEWS), query, 5, keywords, "con") == []


@pytest.mark.parametrize("text", ["", "Response from the owner: The battery is bad."])
def test_documents_without_a_reviewers_words_have_no_opinion(indexed, keywords, text):
    assert search_opinions(indexed(text), "battery", 5, keywords, "con") == []


QUESTIONS = ("What do people dislike about the battery?", "What DON’T people like in a battery", "people's «battery»")


@pytest.mark.parametrize("query", ["battery", *QUESTIONS])
def test_polarity_follows_the_opinion_on_the_query_and_not_the_mood(indexed, keywords, query):
    index = indexed(*REVIEWS)
    assert best(search_opinions(index, query, 9, keywords, "con"), 3) == {
        "d1": "The battery is bad.",
        "d5": "I tried the battery. It was bad.",
        "d6": "battery",
    }
    assert best(search_opinions(index, query, 9, keywords, "pro"), 2) == {
        "d2": "The battery is good.",
        "d3": "The battery is good",
    }


@pytest.mark.parametrize("query", [*QUESTIONS, "battery (problem)", "Customers' complaint: battery"])
def test_words_that_ask_for_opinions_are_not_searched(indexed, keywords, query):
    index = indexed("Bad battery.", "People do not like bad customers.", "A bad problem, and a bad complaint.")
    assert best(search_opinions(index, query, 9, keywords, "con"), 1) == {"d1": "Bad battery."}


def test_a_bare_verdict_takes_no_subject_from_another_document(indexed, keywords):
    hits = search_opinions(
        indexed("I tried the battery.", "It was bad.", "Bad battery."), "battery", 9, keywords, "con"
    )
    assert best(hits, 1) == {"d3": "Bad battery."}


def test_an_opinion_on_the_whole_query_comes_first(indexed, keywords):
    index = indexed("Bad life.", "Bad battery life.", "Bad battery.")
    assert search_opinions(index, "battery life", 1, keywords, "con")[0].id == "d2"


def test_a_word_that_the_encoder_does_not_know_is_found_as_written(indexed, keywords):
    index = indexed("The screen is bad.", "The zorblax is bad.", "The zorblax is good.")
    assert best(search_opinions(index, "zorblax", 9, keywords, "con"), 1) == {"d2": "The zorblax is bad."}


def test_a_norwegian_compound_is_about_its_first_part(indexed, keywords):
    texts = ("Batteritiden er bad.", "Batteriet er bad.", "Romantisk og bad.", "Romservicen er bad.", "Tid og service.")
    index = indexed(*texts, language="nb")
    assert set(best(search_opinions(index, "Hva misliker folk med batteriet?", 9, keywords, "con"), 2)) == {"d1", "d2"}
    assert set(best(search_opinions(index, "rom", 9, keywords, "con"), 1)) == {"d4"}
    assert set(found(search(index, "batteriet", 9))) == {"d2"}


OTHERS = ("The staff were rude.", "The soup was cold.", "It holds a charge for weeks, which is great.")


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("battery life", "It died in an hour."),
        ("cannot log in", "It rejects my password every time."),
        ("treg levering", "The parcel arrived three weeks late."),
    ],
)
def test_an_opinion_is_found_without_a_word_of_the_query(indexed, query, text):
    assert search_opinions(indexed(*OTHERS, text), query, 9, bundled_reader(), "con")[0].sentence == text


def test_a_large_index_is_searched_by_the_words_near_the_query(indexed, keywords, monkeypatch):
    monkeypatch.setattr(opinion_search, "OPINION_DEPTH", 5)
    monkeypatch.setattr(opinion_search, "_BACKGROUND_DOCUMENTS", 5)
    index = indexed(*["The soup was bad."] * 50, "Bad at holding a charge.")
    assert search_opinions(index, "battery life", 1, keywords, "con")[0].id == "d51"
    assert len(keywords.seen) <= 15
