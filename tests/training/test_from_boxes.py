import json
import random
from itertools import product

import numpy as np
import pytest

import proscons
from proscons.evaluation.improvement import Improvement
from proscons.formats.tables.boxes import BoxOptions, boxed_reviews
from proscons.labelling.reviews import prepare
from proscons.models.folder import read_manifest
from proscons.training.data import adapting
from proscons.training.data.box_examples import box_lines, hold_out_reviews
from proscons.training.data.confirming import confirmed_matches

# Words that the bundled model cannot know.
JARGON = {"pro": ["zorvic", "quellish", "brimtal"], "con": ["vexnarb", "dulmish", "krontic"]}
THINGS = ["lid", "cord", "spout", "handle", "base", "filter", "switch", "plug", "lamp", "dial"]
GENERAL = {
    "I collected it on Thursday.": "neutral",
    "Jeg bestilte den på mandag.": "neutral",
    "Lyden er fantastisk.": "pro",
    "Maten var elendig.": "con",
}


def line(side, chooser):
    return f"The {chooser.choice(THINGS)} is {chooser.choice(JARGON[side])}"


def reviews(count, sides=lambda chooser: ("pro", "con")):
    chooser = random.Random(0)
    rows = []
    for number in range(count):
        pros, cons = (line(side, chooser) for side in sides(chooser))
        rows.append({"text": f"I ordered it in week {number}. {pros}.", "pros": pros, "cons": cons, "polarity": "good"})
    return rows


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def prepared(rows):
    return [prepare(review, "en") for review in boxed_reviews(rows, BoxOptions())]


def leanings_in_a_new_frame(model):
    """The mean over each side's words, since a made-up word's subwords give it a chance leaning of its own."""
    sides = (model.classify([f"A {word} knob" for word in words]) for words in JARGON.values())
    return [np.mean([each.probabilities["pro"] - each.probabilities["con"] for each in side]) for side in sides]


def assert_learned_and_remembers(folder):
    model = proscons.load(folder)
    wanted = {f"The lid is {words[0]}": side for side, words in JARGON.items()} | GENERAL
    assert [each.label for each in model.classify(list(wanted))] == list(wanted.values())
    liked, disliked = leanings_in_a_new_frame(model)
    liked_before, disliked_before = leanings_in_a_new_frame(proscons.load())
    assert liked > max(liked_before, disliked)
    assert disliked < min(disliked_before, 0)


def test_boxes_teach_a_domain_and_nothing_is_forgotten(cli, tmp_path):
    done = cli("train", write(tmp_path / "in.jsonl", reviews(100)), "-o", tmp_path / "mine")
    assert done.returncode == 0, done.stderr
    assert "On 40 held-out sentences of 20 reviews" in done.stdout
    assert [row.split()[0] for row in done.stdout.splitlines()[2:4]] == ["bundled", "new"]
    assert_learned_and_remembers(tmp_path / "mine")


def test_a_file_with_two_labels_trains_on_from_the_bundled_model(cli, tmp_path):
    rows = [
        {"text": f"The {thing} is {word}", "label": side}
        for side in JARGON
        for thing, word in product(THINGS, JARGON[side])
    ]
    done = cli("train", write(tmp_path / "in.jsonl", rows), "-o", tmp_path / "mine")
    assert done.returncode == 0, done.stderr
    assert read_manifest(tmp_path / "mine").recipe["start"] == "bundled"
    assert_learned_and_remembers(tmp_path / "mine")


def test_a_model_that_is_no_better_is_not_written(cli, tmp_path):
    noise = write(tmp_path / "in.jsonl", reviews(300, lambda chooser: chooser.choices(["pro", "con"], k=2)))
    done = cli("train", noise, "-o", tmp_path / "mine", "--set", "epochs=1")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [noise])
    assert "no better than the bundled model" in done.stderr
    assert "bundled" in done.stdout


def test_the_thesis_pipeline_is_a_recipe(cli, tmp_path):
    rows = [row | {"text": f"{row['text']} {row['cons']}."} for row in reviews(60)]
    small = [f"--set={change}" for change in ("maps=4", "vector_size=8", "epochs=1")]
    done = cli("train", write(tmp_path / "in.jsonl", rows), "--recipe", "thesis", *small, "-o", tmp_path / "mine")
    assert done.returncode == 0, done.stderr
    assert read_manifest(tmp_path / "mine").kind == "cascade"
    assert "held-out sentences" in done.stdout


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (reviews(3) + [{"text": "It boils."}] * 27, "3 of 30 reviews have boxes, with 3 pro and 3 con lines"),
        ([row | {"cons": "None so far"} for row in reviews(80)], "80 pro and 0 con lines"),
        ([{"text": "It boils."}] * 80, "no labels and no pros or cons boxes in 80 rows"),
    ],
)
def test_thin_data_is_refused_with_the_counts(cli, tmp_path, rows, message):
    done = cli("train", write(tmp_path / "in.jsonl", rows), "-o", tmp_path / "mine")
    assert done.returncode == 2
    assert message in done.stderr


def test_whole_reviews_are_held_out_with_their_copies():
    kept, held = hold_out_reviews(prepared(reviews(50) * 2))
    assert (len(kept), len(held)) == (80, 20)
    assert not {review.sentences[0] for review in kept} & {review.sentences[0] for review in held}


def test_a_later_run_on_more_reviews_holds_out_few_that_the_first_trained_on():
    later = prepared(reviews(600))
    trained_on, _ = hold_out_reviews(later[:500])
    _, held = hold_out_reviews(later)
    assert len({id(each) for each in trained_on} & {id(each) for each in held}) < len(held) / 5


def test_praise_after_a_no_cons_answer_is_no_example():
    found = box_lines(prepared([{"text": "Hi.", "pros": "Light. Cheap.", "cons": "None! I love it."}]))
    assert [(each.text, each.label) for each in found] == [("Light.", "pro"), ("Cheap.", "pro")]


def test_a_match_that_the_model_opposes_is_left_out():
    rows = [
        {"text": "The sound is really great. The sound is not great, it is awful.", "pros": "great sound", "cons": ""}
    ]
    found = confirmed_matches(prepared(rows), adapting.Start("bundled"))
    assert [(each.text, each.label) for each in found] == [("The sound is really great.", "pro")]


@pytest.mark.parametrize(("now_wrong", "is_better"), [(2, True), (16, False)])
def test_saying_neutral_less_often_must_outweigh_new_mistakes(now_wrong, is_better):
    gold, at = np.arange(100) % 2, np.arange(100)
    old = np.eye(3)[gold] + 2 * np.outer(at < 36, [0, 0, 1])
    new = np.eye(3)[np.where(at < now_wrong, 1 - gold, gold)]
    labels = ("pro", "con", "neutral")
    found = Improvement.of(labels, old, new, [labels[side] for side in gold], list(map(str, at // 2)))
    assert found.new.macro_f1 > found.old.macro_f1
    assert (found.doubt is None) == is_better


@pytest.mark.parametrize(
    ("old_wrong", "new_wrong", "doubt"),
    [(40, 10, None), (10, 10, "no higher"), (10, 11, "no higher"), (90, 50, "little better than guessing")],
)
def test_when_a_model_counts_as_better(old_wrong, new_wrong, doubt):
    gold = np.arange(100) % 2
    old, new = (np.eye(3)[np.where(np.arange(100) < wrong, 1 - gold, gold)] for wrong in (old_wrong, new_wrong))
    labels = ("pro", "con", "neutral")
    found = Improvement.of(labels, old, new, [labels[at] for at in gold], [str(at // 2) for at in range(100)]).doubt
    assert found is None if doubt is None else doubt in found
