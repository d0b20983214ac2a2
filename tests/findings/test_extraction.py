import dataclasses
import itertools
import multiprocessing
import pickle
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st

import proscons
from proscons.models import words


class Keywords:
    """Pro for each "good" and con for each "poor"."""

    labels = ("pro", "con", "neutral")

    def predict_proba(self, sentences):
        odds = [[1 + 20 * s.lower().count("good"), 1 + 20 * s.lower().count("poor"), 3] for s in sentences]
        odds = np.array(odds, np.float32).reshape(-1, 3)
        return odds / odds.sum(axis=1, keepdims=True)


def lists(text, **options):
    review = proscons.Model(Keywords()).extract(text, language="en", **options)
    assert all(text[found.start : found.end] == found.text for found in (*review.pros, *review.cons))
    return [found.text for found in review.pros], [found.text for found in review.cons]


@pytest.mark.parametrize(
    ("text", "pros", "cons"),
    [
        ("It came. Good lid. Good good spout. Poor cord.", ["Good good spout.", "Good lid."], ["Poor cord."]),
        ("😍 Hi. The lid is good, but the cord is poor.", ["The lid is good"], ["the cord is poor."]),
        ("Although the lid is good, the cord is poor.", ["Although the lid is good"], ["the cord is poor."]),
        ("Good lid, poor cord", ["Good lid"], ["poor cord"]),
        ("Small but good.", ["good."], []),
        ("Pros: the lid\nCons: the cord\n\nIt came on Monday.", ["the lid"], ["the cord"]),
        ("Pluss\n- lokket\n- tuten\nMinus\nIngen", ["lokket", "tuten"], []),
        ("Pros: the lid. It came on Monday. Cons: Nothing to complain about so far!", ["the lid."], []),
        ("+ the lid\n- the cord", ["the lid"], ["the cord"]),
        ("- the lid\n- the cord", [], []),
        ("My tablet Pro: it came on Monday.", [], []),
    ],
)
def test_findings(text, pros, cons):
    assert lists(text) == (pros, cons)


def test_a_mixed_sentence_has_its_own_label():
    (sentence,) = proscons.Model(Keywords()).extract("The lid is good, but the cord is poor.").sentences
    assert (sentence.label, sentence.score) == ("mixed", round(0.84 * 0.84, 4))


def test_top_keeps_the_balance_and_drops_repeats():
    text = "Good good a. Good good a! Good b. Good c. Good d. Poor e. Poor poor f."
    assert lists(text, top=3) == (["Good good a.", "Good b."], ["Poor poor f."])
    assert lists(text, top=1) == (["Good good a."], [])


def test_extracting_needs_pro_and_con():
    stars = Keywords()
    stars.labels = ("1", "2", "3")
    assert proscons.Model(stars).classify(["poor"])[0].label == "2"
    with pytest.raises(proscons.InputError, match="needs the labels pro and con"):
        proscons.Model(stars).extract("Good.")


def test_blanks_and_numbers():
    reviews = proscons.extract_many(["Fin jakke.", None, float("nan"), "", "  ", 5])
    assert [review.status for review in reviews] == ["ok", "empty", "empty", "empty", "empty", "ok"]
    assert proscons.classify([""])[0].probabilities == {"pro": 0, "con": 0, "neutral": 1}
    assert proscons.classify([]) == list(proscons.extract_many([])) == []


@pytest.mark.parametrize("call", [proscons.extract_many, proscons.classify])
def test_one_string_is_not_a_list_of_letters(call):
    with pytest.raises(proscons.InputError, match=re.escape("pass [text]")):
        call("Fin jakke.")


def test_a_huge_review_is_refused():
    with pytest.raises(proscons.InputError, match="over the limit of 5,000,000"):
        proscons.extract("a" * 5_000_001)


def test_extract_many_is_lazy():
    assert next(proscons.extract_many(itertools.repeat("Fin jakke."))).status == "ok"


def test_the_last_sentence_of_a_long_review_is_found():
    text = "We arrived on Monday. " * 200 + "The room was filthy."
    assert [(found.text, found.start) for found in proscons.extract(text).cons] == [("The room was filthy.", 4400)]


WORDS = [
    "god",
    "dårlig",
    "ikke",
    "the",
    "broke",
    "men",
    "but",
    "Cons:",
    ",",
    ".",
    "!",
    "\n",
    "😍",
    "<br>",
    "+",
    "\ud83d",
]
REVIEWS = st.one_of(st.text(), st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join))


@given(st.lists(REVIEWS, max_size=6))
def test_results_slice_back_and_do_not_depend_on_the_batch(texts):
    together = list(proscons.extract_many(texts))
    assert together == [proscons.extract(text) for text in texts]
    for text, review in zip(texts, together, strict=True):
        assert all(text[part.start : part.end] == part.text for part in (*review.sentences, *review.pros, *review.cons))
        assert all(one.end <= other.start for one, other in itertools.pairwise(review.sentences))


def test_a_sentence_scores_the_same_beside_long_reviews():
    long_reviews = [f"The lid is {'very ' * n}loose and the cord is short. " * 30 for n in range(63)]
    assert proscons.classify(["Grei nok.", *long_reviews])[0] == proscons.classify(["Grei nok."])[0]


def test_the_word_cache_is_bounded_and_emptying_it_changes_nothing(monkeypatch):
    monkeypatch.setattr(words, "_CACHE_CHARACTERS", 300)
    model = proscons.load("bundled")
    texts = [f"Order A{number:08} came late." for number in range(200)]
    one_by_one = [model.extract(text) for text in texts]
    assert model.classifier.alone.words._cache.characters < 400
    assert one_by_one == list(proscons.extract_many(texts))


def test_threads_and_spawned_processes_agree():
    texts = [f"Lyden er {'veldig ' * n}flott. Appen nr{'x' * n} er treg." for n in range(20)]
    model = proscons.load("bundled")
    with ThreadPoolExecutor(4) as pool:
        threaded = list(pool.map(model.extract, texts))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        spawned = list(pool.map(model.extract, texts, chunksize=20))
    assert threaded == spawned == list(proscons.extract_many(texts))


def test_arrays_are_not_read_as_their_printed_form():
    assert [review.text for review in proscons.extract_many(pyarrow.array(["Bad wifi.", None]))] == ["Bad wifi.", ""]
    with pytest.raises(proscons.InputError, match="pass lists to extract_many"):
        proscons.extract(np.array(["Good.", "Bad."]))
    with pytest.raises(proscons.InputError, match="top must be 1 or more, not '2'"):
        proscons.extract("Good.", top="2")


def test_results_are_dataclasses_and_can_be_pickled():
    review = proscons.extract("Great sound.")
    assert dataclasses.asdict(review)["pros"] == [review.to_dict()["pros"][0] | {"column": None}]
    assert dataclasses.replace(review.pros[0], score=1.0) == proscons.Finding("Great sound.", 0, 12, 1.0)
    assert pickle.loads(pickle.dumps(review)) == review
