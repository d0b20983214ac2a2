"""The commands' jobs as Python functions."""

import json
import pickle
import subprocess
import sys

import numpy as np
import pandas
import polars
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import proscons
from proscons.sklearn import SentenceClassifier

TEXTS = [f"item {'x' * (at // 2)} is {('excellent', 'terrible')[at % 2]}" for at in range(90)]
LABELS = ["positive", "negative"] * 45
ROWS = [
    {"text": text, "label": label, "shop": at % 3} for at, (text, label) in enumerate(zip(TEXTS, LABELS, strict=True))
]
SMALL = {"subword_buckets": 0, "vector_size": 8, "width": 8, "epochs": 25, "learning_rate": 0.02}
SMALL |= {"keep_epoch": "last", "calibrate": False}
DOCUMENTS = ["The battery is excellent.", None, "A <b>lamp</b>. The battery is terrible."]


@pytest.fixture
def file(tmp_path):
    pandas.DataFrame(ROWS).to_csv(tmp_path / "data.csv", index=False)
    return tmp_path / "data.csv"


@pytest.mark.parametrize("kind", [list, iter, pandas.DataFrame, polars.DataFrame, polars.LazyFrame])
def test_rows_and_frames_score_as_the_command_scores_their_file(cli, file, kind):
    printed = json.loads(cli("evaluate", file, "--by", "shop", "--json").stdout)
    assert proscons.evaluate(kind(ROWS), by="shop").to_dict() == printed


def test_the_rows_of_an_array_are_pairs():
    pairs = list(zip(TEXTS, LABELS, strict=True))
    assert proscons.evaluate(np.array(pairs)).to_dict() == proscons.evaluate(pairs).to_dict()


def test_an_evaluation_draws_itself_with_the_users_text_escaped():
    found = proscons.evaluate([("<b>excellent</b> & <i>", "con"), ("terrible <i>", "pro")])
    assert (found.accuracy, len(found.errors)) == (0, 2)
    assert "&lt;i&gt;" in found._repr_html_() and "<i>" not in found._repr_html_()
    assert str(found).startswith("2 sentences")


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([], {}, "no rows"),
        ({"text": "a"}, {}, "not a dict"),
        ([("a", "pro", 1)], {}, "a row of 3 values"),
        ([{"text": "a", "stars": 1}], {}, "pass label_column"),
        (pandas.DataFrame({"text": ["a", "b"], "label": ["pro", pandas.NA]}), {}, 'data:2: "label" is empty'),
        (ROWS, {"task": "all"}, "task takes joint"),
    ],
)
def test_wrong_arguments_are_named_as_the_library_has_them(data, options, message):
    with pytest.raises(proscons.InputError, match=message):
        proscons.evaluate(data, **options)


def test_a_trained_model_is_used_and_scored(tmp_path):
    done = proscons.train(polars.DataFrame(ROWS), tmp_path / "model", recipe="scratch", settings=SMALL, dev=ROWS[:20])
    assert [found.label for found in done.model.classify(TEXTS[:2])] == ["pro", "con"]
    assert proscons.evaluate(ROWS, done).accuracy == proscons.evaluate(ROWS, done.model).accuracy == 1
    assert "<svg" in done._repr_html_()


def test_crossval_gives_what_the_command_prints(cli, file):
    found = proscons.crossval(ROWS, ["majority", "stratified"], folds=3)
    printed = cli("crossval", file, "-r", "majority", "-r", "stratified", "--folds", 3, "--json").stdout
    assert found.to_dict() == json.loads(printed)
    assert [row["fold"] for row in found.to_records()] == [1, 2, 3] * 2
    assert "stratified" in found._repr_html_()


def test_texts_are_indexed_by_their_place_and_found(tmp_path):
    index = proscons.index(DOCUMENTS, tmp_path / "index")
    assert (index.documents, index.empty) == (3, 1)
    assert [hit.id for hit in proscons.search(index, "battery")] == ["0", "2"]
    assert proscons.search(index, "battery", polarity="con")[0].sentence == "The battery is terrible."
    proscons.index(["Another lamp."], index.folder, append=True)
    hits = proscons.search(index, "lamp")
    assert {row["id"] for row in hits.to_records()} == {"2", "3"}
    assert "<b>" not in hits._repr_html_()


@pytest.mark.parametrize(
    "corpus",
    [
        pandas.Series(DOCUMENTS, index=list("abc")),
        pandas.DataFrame({"review": DOCUMENTS}, index=list("abc")),
        polars.DataFrame({"id": list("abc"), "text": DOCUMENTS}),
    ],
)
def test_a_frame_keeps_its_ids(tmp_path, corpus):
    assert [hit.id for hit in proscons.search(proscons.index(corpus, tmp_path / "index"), "lamp")] == ["c"]


def test_the_names_load_without_any_extra():
    script = "import sys; from proscons import *; print({'torch', 'tantivy', 'scipy', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_classifier_passes_through_a_pipeline_and_cross_validation():
    pipeline = make_pipeline(FunctionTransformer(np.char.upper), SentenceClassifier(recipe="scratch", settings=SMALL))
    stars = [5, 1] * 45
    assert cross_val_score(pipeline, TEXTS, stars, cv=2, scoring="roc_auc").min() > 0.9
    copy = pickle.loads(pickle.dumps(pipeline.fit(TEXTS, stars)))
    assert copy.predict(TEXTS[:2]).tolist() == [5, 1]


@pytest.mark.parametrize("train", [False, True])
def test_the_classifier_answers_with_the_users_own_labels(train):
    classifier = SentenceClassifier(train=train).fit(pandas.DataFrame({"text": TEXTS}), LABELS)
    assert classifier.predict(["Excellent!", "Terrible!"]).tolist() == LABELS[:2]
    assert classifier.predict_proba(["", "It is blue."]).sum(axis=1) == pytest.approx(1)
