import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons.training.data.clauses import contrasts


@pytest.mark.parametrize(
    ("sentence", "clauses"),
    [
        ("Nice view but a hard bed.", ["Nice view", "a hard bed."]),
        ("Blå 😍 og pen, MEN tung", ["Blå 😍 og pen", "tung"]),
        ("Sjølv om han er dyr, er han god.", ["Sjølv om han er dyr", "er han god."]),
        ("Fin, bortsett frå lokket", ["Fin", "bortsett frå lokket"]),
        ("Light, however, it is loud", ["Light", "it is loud"]),
        ("It is however slow", []),
        ("Not only cheap but good", []),
        ("Good butter for the Men's room", []),
        ("But it works", []),
    ],
)
def test_turns(sentence, clauses):
    assert [sentence[start:end] for start, end in contrasts([sentence]).get(0, [])] == clauses


WORDS = st.sampled_from(["but", "men", "men,", "Although", "yet", "å", "😍", "\ud83d", ",", "good", "", "\n"])


@given(st.lists(st.lists(WORDS, max_size=7).map(" ".join), max_size=5))
def test_a_sentence_is_cut_the_same_in_any_batch(sentences):
    alone = {index: found[0] for index, sentence in enumerate(sentences) if (found := contrasts([sentence]))}
    assert contrasts(sentences) == alone
