import pickle
from math import log

import pytest

from proscons.models.lexicon import LexiconClassifier
from proscons.models.points import bundled_points
from proscons.ranking.features import FeatureSources, extract_features, query_likelihood
from proscons.ranking.meaning_features import MeaningModel
from proscons.ranking.sentiment import SentimentModel
from proscons.ranking.sets import SETS


def features_of(index, queries, sources):
    matches = [index.retrieve(index.analyser.terms(query), 10) for query in queries]
    columns = extract_features(index, matches, sources, (), queries).columns
    rows = [(query, name) for query, own in zip(queries, matches, strict=True) for name in own.ids]
    return {row: {number: column[at] for number, column in columns.items()} for at, row in enumerate(rows)}


def test_features_1_to_7_and_the_dirichlet_score_match_a_calculation_by_hand(indexed):
    index = indexed("cat cat dog emu", "cat fox", "emu fox gnu", "dog dog dog")
    # |C| = 4 documents of 12 terms; cat: df 2, cf 3; dog: df 2, cf 4; both idfs of BM25 are ln 2.
    found = features_of(index, ["cat dog yak"], FeatureSources())
    bm25 = log(2) * (2 * 2.2 / (2 + 1.5) + 2.2 / (1 + 1.5))
    first = [log(3 * 2), log(7 / 3 * 2), log(2 * 2), log(1.5 * 1.25), log(2 * 1.5), log(5 / 3 * 1.25), log(bm25)]
    second = [log(2), log(7 / 3), log(2), log(1.5), log(2), log(5 / 3), log(log(2) * 2.2 / 1.9)]
    assert list(found["cat dog yak", "d1"].values()) == pytest.approx(first)
    assert list(found["cat dog yak", "d2"].values()) == pytest.approx(second)
    matches = index.retrieve(["cat", "dog"], 10)
    likelihood = query_likelihood(index, matches, mu=12)[matches.ids.index("d2")]
    assert likelihood == pytest.approx(log((1 + 3) / 14) + log(4 / 14))


def test_a_term_in_every_document_gives_finite_features(indexed):
    found = features_of(indexed("cat", "cat"), ["cat"], FeatureSources())["cat", "d1"]
    assert (found[3], found[7]) == (0, pytest.approx(log(log(1.2))))


def test_sentiment_shares(indexed, keywords):
    index = indexed("Good lamp. Bad cord plug socket. Good good shade. Came Tuesday.", "Cord.")
    model = SentimentModel(keywords, "a")
    sources = FeatureSources(LexiconClassifier(["good"], ["bad"]), {"cnn": model, "lstm": model, "bundled": model})
    found = features_of(index, ["cord", "lamp", "nothing"], sources)
    cord, lamp = found["cord", "d1"], found["lamp", "d1"]
    assert [cord[8], cord[9]] == pytest.approx([3 / 11, 1 / 11])
    for first in (10, 14, 18):
        assert [cord[first + at] for at in range(4)] == pytest.approx([2 / 4, 1 / 4, 5 / 11, 4 / 11])
    assert [cord[number] for number in range(22, 27)] == pytest.approx([1, 0, 1, 0, 1], abs=0.03)
    assert [lamp[number] for number in range(22, 27)] == pytest.approx([1, 1, 0, 1, 0], abs=0.03)


def test_features_do_not_depend_on_the_other_queries(indexed, keywords):
    # Each query keeps ten documents, so the others bring in more that hold its terms.
    words = ("lamp", "cord", "plug", "lamp cord", "shade")
    index = indexed(*(f"Good {words[n % 5]}. Came {'late ' * n}. Bad {words[n % 3]}." for n in range(40)))
    queries, sources = (
        ["cord lamp", "plug", "shade cord"],
        FeatureSources(None, {"bundled": SentimentModel(keywords, "a")}),
    )
    alone = {row: found for query in queries for row, found in features_of(index, [query], sources).items()}
    assert features_of(index, queries, sources) == alone


def test_the_features_of_meaning_match_a_calculation_sentence_by_sentence(indexed, keywords):
    texts = {"d1": ["Good lamp.", "Bad cord."], "d2": ["Cord.", "Bad plug.", "Good cord."], "d3": ["Lamp."]}
    index, queries, encoder = indexed(*map(" ".join, texts.values())), ["cord", "nothing", "lamp"], bundled_points()
    sources = FeatureSources(None, {"bundled": SentimentModel(keywords, "a")}, meaning=MeaningModel(encoder, "b"))
    found = features_of(index, queries, sources)
    assert (len(found), sources.digests) == (4, {"bundled": "a", "points": "b"})
    for (query, name), features in found.items():
        cosines = encoder.encode(texts[name]) @ encoder.encode([query])[0]
        pro, con, _ = keywords.predict_proba(texts[name]).T
        wanted = [max(0, *(cosines * weights)) for weights in (1, pro, con)]
        assert [features[number] for number in (27, 28, 29)] == pytest.approx(wanted, abs=1e-5)


def test_each_document_is_classified_once_for_each_model(indexed, keywords):
    index = indexed("Good lamp cord.", "Good lamp cord.", "Bad lamp.")
    first = features_of(index, ["lamp", "cord"], FeatureSources(None, {"cnn": SentimentModel(keywords, "a")}))
    assert sorted(keywords.seen) == ["Bad lamp.", "Good lamp cord."]
    assert features_of(index, ["lamp", "cord"], FeatureSources(None, {"cnn": SentimentModel(keywords, "a")})) == first
    assert len(keywords.seen) == 2
    features_of(index, ["cord"], FeatureSources(None, {"cnn": SentimentModel(keywords, "b")}))
    assert len(keywords.seen) == 3


def test_the_batch_function_can_be_pickled_and_answered_in_any_order(indexed):
    def elsewhere(function, batches):
        return reversed([*map(pickle.loads(pickle.dumps(function)), batches)])

    index = indexed(*(f"{'Good' if number % 3 else 'Bad'} lamp {number}." for number in range(40)))
    lexicon, matches = LexiconClassifier(["good"], ["bad"]), [index.retrieve(["lamp"], 40)]
    columns = extract_features(
        index, matches, FeatureSources(None, {"cnn": SentimentModel(lexicon, "a")}, elsewhere), ()
    ).columns
    assert columns[11].tolist() == [(int(name[1:]) - 1) % 3 == 0 for name in matches[0].ids]


def test_the_sets_have_the_names_of_table_3_5():
    assert SETS["1-11,14-15"] == (*range(1, 12), 14, 15)
    assert {"1-7", "1-9", "1-9,14-15", "1-7,12-13", "1-17"} < set(SETS)
    assert sum("+" not in name for name in SETS) == 2 + 18
