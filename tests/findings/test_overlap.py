"""Large batches run in threads while the next one is cut. That must not show in the results."""

import multiprocessing
import os
import subprocess
import sys

import pytest

import proscons
from proscons.execution import batches
from proscons.execution.threads import in_threads
from proscons.findings import extraction
from proscons.models import network, words

TEXTS = [f"The lid is {'very ' * (n % 9)}loose, but I love it. Order {n} came on time. Bad, sad." for n in range(400)]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "_BATCH_CHARACTERS", 4000)
    monkeypatch.setattr(extraction, "_SMALL_BATCH_CHARACTERS", 2000)
    monkeypatch.setattr(words, "_BATCH_TOKENS", 128)
    monkeypatch.setattr(network, "_BLOCK_SENTENCES", 100)


def test_results_are_those_of_one_review_at_a_time():
    assert list(proscons.extract_many(TEXTS)) == [proscons.extract(text) for text in TEXTS]


def test_reviews_read_before_a_fault_are_handed_on():
    def source():
        yield from TEXTS
        raise OSError("the disk is gone")

    results = []
    with pytest.raises(OSError, match="the disk is gone"):
        results.extend(proscons.extract_many(source()))
    assert [result.text for result in results] == TEXTS


def test_no_later_batch_takes_the_place_of_one_that_failed():
    class Failing:
        labels = ("pro", "con", "neutral")

        def predict_proba(self, sentences):
            if "Order 100 came on time." in sentences:
                raise RuntimeError("failed")
            return proscons.load().classifier.predict_proba(sentences)

    results = []
    with pytest.raises(RuntimeError, match="failed"):
        results.extend(proscons.Model(Failing()).extract_many(TEXTS))
    assert 0 < len(results) <= 100
    assert [result.text for result in results] == TEXTS[: len(results)]


def test_a_batch_that_fails_in_a_thread_ends_the_results_in_order():
    def share(number):
        return 10 // (5 - number)

    results = []
    with pytest.raises(ZeroDivisionError):
        results.extend(in_threads(share, range(20), is_small=lambda number: False))
    assert results == [2, 2, 3, 5, 10]


def labels_of_all():
    return [prediction.label for prediction in proscons.classify(TEXTS)]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_has_threads_of_its_own():
    here = labels_of_all()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(labels_of_all).get(60) == here


def test_it_works_after_the_main_thread_has_ended():
    program = (
        "import atexit, proscons; proscons.extract('Good.');"
        "atexit.register(lambda: print(len(proscons.classify(['It is a fine thing.'] * 20000))))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.strip() == b"20000"


def test_a_wrapper_around_a_network_has_the_last_word_and_gets_no_empty_list():
    class Flipped:
        def __getattr__(self, name):
            return getattr(proscons.load().classifier, name)

        def predict_proba(self, sentences):
            assert sentences
            return proscons.load().classifier.predict_proba(sentences)[:, [1, 0, 2]]

    model = proscons.Model(Flipped())
    assert [finding.text for finding in model.extract("Great sound.").cons] == ["Great sound."]
    assert model.extract("").status == "empty"
