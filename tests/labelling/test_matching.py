import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import proscons
from proscons.labelling.classifier import KeyphraseClassifier
from proscons.labelling.coverage import coverage
from proscons.labelling.matching import GlobalMatcher, local_matches
from proscons.labelling.reviews import Keyphrase, PreparedReview
from proscons.labelling.strategies import STRATEGIES

# Each is matched by one more strategy than the next.
LADDER = [
    "Vi liker den veldig skarpe skjermen.",
    "En veldig skarp, skjerm.",
    "Skjermen er veldig skarp.",
    "Skjermen er skarp.",
    "Skjermen er stor.",
    "Den kom i går.",
]


@pytest.mark.parametrize("scope", ["local", "global"])
@pytest.mark.parametrize(("matched", "match"), list(enumerate(STRATEGIES, 1)))
def test_each_strategy_is_laxer_than_the_last(match, matched, scope):
    rows = [{"text": "\n".join(LADDER), "pros": "Veldig skarp skjerm", "cons": "Ingen"}]
    found = proscons.label(rows, match=match, scope=scope, language="nb").sentences
    wanted = [("pro", "Veldig skarp skjerm")] * matched + [("neutral", None)] * (len(LADDER) - matched)
    assert [(sentence.label, sentence.keyphrase) for sentence in found] == wanted


REVIEWS = [
    {"id": "a", "text": "The design is new. It has a sharp screen and a weak battery.", "pros": "Design, sharp screen"},
    {"id": "b", "text": "I love the sharp screens. The design is dull.", "cons": "weak battery"},
]


@pytest.mark.parametrize("options", [{"match": "ordered"}, {"scope": "global"}])
def test_the_thesis_default_is_ordered_and_global_without_single_words(options):
    result = proscons.label(REVIEWS, **options)
    assert [(s.review_id, s.label) for s in result.sentences] == [("a", "neutral"), ("b", "pro"), ("b", "neutral")]
    assert [s.keyphrase for s in result.dropped] == ["sharp screen | weak battery"]


def test_local_matching_keeps_single_words_to_their_own_review():
    assert [s.label for s in proscons.label(REVIEWS, scope="local").sentences] == ["pro", "pro", "neutral", "neutral"]


def test_an_unknown_strategy_is_named():
    with pytest.raises(proscons.InputError, match="match must be one of exact, ordered"):
        proscons.label(REVIEWS, match="fuzzy")


def words(least, most):
    return st.lists(st.sampled_from("abcdefg"), min_size=least, max_size=most).map(tuple)


@given(
    st.lists(st.tuples(words(2, 4), st.sampled_from(["pro", "con"])), max_size=8),
    st.lists(words(0, 7), max_size=6),
    st.sampled_from(list(STRATEGIES.values())),
    st.sampled_from([1, 100]),
)
def test_the_index_finds_what_trying_every_phrase_finds(phrases, sentences, strategy, copies):
    keyphrases = [Keyphrase(" ".join(lemmas), side, lemmas) for lemmas, side in phrases]
    wanted = local_matches(PreparedReview(1, [], sentences, keyphrases, []), strategy)
    assert GlobalMatcher(keyphrases, strategy)(sentences * copies) == wanted * copies


def test_the_matcher_is_a_classifier():
    phrases = [Keyphrase("weak battery", "con", ("weak", "battery")), Keyphrase("is light", "pro", ("be", "light"))]
    model = proscons.Model(pickle.loads(pickle.dumps(KeyphraseClassifier(phrases))))
    texts = ["Weak old batteries.", "It was very light.", "It is light, with a weak battery.", "Hello."]
    assert [each.label for each in model.classify(texts)] == ["con", "pro", "neutral", "neutral"]


def test_coverage_is_averaged_over_the_reviews_with_a_text():
    found = coverage([["pro", "neutral"], ["neutral"], ["con", "mixed", "pro", "neutral"], []])
    assert found.to_dict() == pytest.approx(
        {"documents": 2 / 3, "sentences": 1.25 / 3, "pro": 0.5, "con": 0.25, "both": 0.25}
    )
