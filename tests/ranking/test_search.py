import pytest

from proscons.ranking.search import search


def found(hits):
    return {hit.id: hit.sentence for hit in hits}


def test_each_result_has_the_sentence_with_most_of_the_query(indexed):
    text = "Fine 👍 screen. The screen’s hinge broke. A hinge."
    (hit,) = search(indexed(text, "Other."), "hinges screen", 5)
    assert hit.sentence == text[hit.start : hit.end] == "The screen’s hinge broke."


@pytest.mark.parametrize("query", ["", "the", "zebra", 'title:(x AND "', "*"])
def test_a_query_without_a_match_finds_nothing(indexed, query):
    assert search(indexed("The battery is bad.", "Good screen."), query, 5) == []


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
