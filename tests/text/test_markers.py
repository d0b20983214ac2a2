import pytest
from hypothesis import given
from hypothesis import strategies as st

import proscons
from proscons.findings.cutting import cut_review


def judged(text):
    spans, marks = cut_review(text)
    return [text[start:end] for number, (start, end) in enumerate(spans) if marks.get(number) != "neutral"]


@pytest.mark.parametrize(
    "text",
    [
        "Cold chips.\nResponse from the owner: We are proud of our excellent food!",
        "Cold chips. Response from the owner 2 months ago Thank you! Pros: our food",
        "Cold chips.Response from the owner a year agoThank you!",
        "Cold chips.&lt;br&gt;Developer response&lt;br&gt;Great to hear!",
        "Cold chips.\nSvar fra eieren (for 3 uker siden)\nTusen takk!",
        "Cold chips.\nSvar från ägaren: Tack!",
        "(Translated by Google) Cold chips.\n\n(Original)\nKalde pommes frites.",
        "Kalte Pommes.\n\n(Translated by Google)\nCold chips.",
        "(Translated by Google) Cold chips. (Original) Kalt.\nResponse from the owner: (Translated by Google) Great!",
    ],
)
def test_only_the_reviewers_words_are_judged_and_once(text):
    assert judged(text) == ["Cold chips."]


@pytest.mark.parametrize(
    "text",
    [
        "Response from the owner was rude.",
        "Response from the owner came two weeks ago and was rude.",
        "I got no response from the owner: typical.",
        "The crisps (Original) were stale.",
        "Cold chips (Translated by Google)",
    ],
)
def test_a_markers_words_in_a_sentence(text):
    assert judged(text) == [text]


def test_the_language_check_reads_the_judged_copy():
    german = "Die Suppe war kalt und der Kellner war sehr unfreundlich, wir kommen bestimmt nicht wieder zurück."
    review = proscons.extract(f"{german}\n\n(Translated by Google) The soup was terrible.")
    assert (review.status, [con.text for con in review.cons], review.pros) == ("ok", ["The soup was terrible."], [])
    replied = proscons.extract(f"{german}\nResponse from the owner: We are very sorry that you had this meal.")
    assert replied.status == "unsupported"


def test_boxes_keep_their_marks_beside_a_reply_and_escaped_tags():
    text = "(Translated by Google) Pros:&lt;br&gt;view&lt;br&gt;Cons:&lt;br&gt;lift\nOwner response: Thanks"
    spans, marks = cut_review(text)
    assert {text[slice(*spans[at])]: side for at, side in marks.items() if side != "neutral"} == {
        "view": "pro",
        "lift": "con",
    }


PIECES = ["(Translated by Google)", "(Original)", "Owner response", ":", "\n", " ", "Cons:", "good", ".", "&lt;br&gt;"]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_sentences_stay_in_order_and_none_is_lost(text):
    spans, marks = cut_review(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert set(marks) <= set(range(len(spans)))
    assert sum(text[start:end].count("good") for start, end in spans) == text.count("good")
