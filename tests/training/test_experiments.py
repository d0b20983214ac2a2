import json
import random

import pytest

from proscons.errors import InputError
from proscons.formats.corpora.labelled import Example
from proscons.text.tokens import fingerprint
from proscons.training.experiments import crossval, tuning
from proscons.training.experiments.splits import Design
from proscons.training.recipe_files import load_recipe

pytest.importorskip("torch")

WORDS = {"positive": "great", "negative": "awful", "neutral": "blue"}
BOW = ["--set=lemmas=false", "--set=vector_size=8", "--set=hidden=[]", "--set=learning_rate=0.03", "--set=epochs=3"]
BOW += ["--set=batch_size=4"]


def examples(count=120):
    draw, labels = random.Random(0), [[*WORDS, "neutral"][at % 4] for at in range(count)]
    texts = [f"{' '.join(draw.choices('abcdefghij', k=4))} {WORDS[label]}" for label in labels]
    return [
        Example(text, label, f"review {at // 3}", {})
        for at, (text, label) in enumerate(zip(texts, labels, strict=True))
    ]


def write(path, rows):
    path.write_text(
        "".join(f"{text},{label},{review}\n" for text, label, review, _ in [("text", "label", "review_id", 0), *rows])
    )
    return path


@pytest.fixture
def data(tmp_path):
    return write(tmp_path / "data.csv", examples())


@pytest.fixture
def trained(monkeypatch):
    """The names of the recipes that each training served."""
    calls, real = [], crossval.train_runs

    def counted(recipes, split):
        calls.append([recipe.name for recipe in recipes])
        return real(recipes, split)

    monkeypatch.setattr(crossval, "train_runs", counted)
    return calls


def report_of(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_no_review_or_sentence_is_on_both_sides_of_a_split():
    rows = [*examples(), *(Example("The same.", "neutral", f"review {at}", {}) for at in range(20))]
    review_of = {example.text: example.review for example in examples()}
    splits = Design("data", rows, folds=4, seeds=2).splits(1)
    for split in splits:
        train, dev, test = (
            {review_of.get(text) for text in data.texts} - {None} for data in (split.train, split.dev, split.test)
        )
        assert not (train & dev or train & test or dev & test)
        assert not {*map(fingerprint, split.test.texts)} & {*map(fingerprint, split.train.texts + split.dev.texts)}
        assert 0.05 < len(split.dev.texts) / len(split.train.texts) < 0.2
    for repeat in (splits[:4], splits[4:]):
        assert sorted(text for split in repeat for text in split.test.texts) == sorted(row.text for row in rows)
    assert splits[0].test.texts != splits[4].test.texts


def test_crossval_reports_mean_spread_and_a_paired_test(cli, data, tmp_path, trained):
    recipes = ["-r", "majority", "-r", "bow", "-r", "bow:task=hierarchical", "-r", "bow:task=polarity"]
    command = ["crossval", data, *recipes, *BOW, "--folds", 3, "--seeds", 2, "--runs", tmp_path / "runs"]
    report = report_of(cli(*command, "--json"))
    (majority, joint, hierarchical), (polarity,) = (table["rows"] for table in report["tables"])
    assert [(run["seed"], run["fold"]) for run in joint["runs"]] == [(s, f) for s in (1, 2) for f in (1, 2, 3)]
    assert majority["accuracy"]["mean"] == pytest.approx(0.5, abs=0.02)
    assert joint["accuracy"]["mean"] == pytest.approx(sum(run["accuracy"] for run in joint["runs"]) / 6)
    for row in (joint, hierarchical):
        assert row["difference"] > 0.2 and row["p_value"] < 0.05
    assert sum(map(sum, polarity["confusion"])) == 2 * 60
    # The polarity model is also the hierarchical one's second stage.
    assert len(trained) == 6 * 4
    again = cli(*command, "-o", tmp_path / "report.html")
    assert len(trained) == 6 * 4 and "±" in again.stdout
    assert "<polyline" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_two_stopping_rules_share_a_run_and_score_as_they_do_alone(cli, data, tmp_path, trained):
    test = write(tmp_path / "test.csv", examples(160)[120:])
    command = ["crossval", data, "--test", test, *BOW, "--set=epochs=9", "--json", "-r", "bow:patience=1"]
    short, long = report_of(cli(*command, "-r", "bow:patience=false"))["tables"][0]["rows"]
    assert trained == [["bow:patience=1", "bow:patience=false"]]
    assert short["epochs"] < long["epochs"] == 9
    assert report_of(cli(*command))["tables"][0]["rows"] == [short]


def test_a_model_beside_its_fine_tuning_on_data_that_lacks_a_label(cli, tmp_path):
    data = write(tmp_path / "data.csv", [row for row in examples(160) if row.label != "neutral"])
    recipes = ["-r", "bundled", "-r", "finetune:epochs=1:rehearsal=0.1"]
    (table,) = report_of(cli("crossval", data, *recipes, "--folds", 2, "--json"))["tables"]
    assert table["labels"] == ["pro", "con"]
    assert [(row["epochs"], row["accuracy"]["mean"] > 0.6) for row in table["rows"]] == [(0, True), (1, True)]


def test_the_bootstrap_tells_a_real_difference_from_none(cli, data, tmp_path):
    (tmp_path / "positive.txt").write_text("great")
    (tmp_path / "negative.txt").write_text("awful")
    test = write(tmp_path / "test.csv", examples(160)[120:])
    recipes = ["-r", "majority", "-r", "majority:seed=5", "-r", f"lexicon:lexicon={tmp_path}"]
    _, same, better = report_of(cli("crossval", data, "--test", test, *recipes, "--json"))["tables"][0]["rows"]
    assert (same["difference"], same["p_value"], better["difference"]) == (0, 1, 0.5)
    assert better["p_value"] < 0.01


@pytest.mark.parametrize(
    ("rows", "arguments", "message"),
    [
        ([row._replace(label="pro") for row in examples()], [], "training needs at least two"),
        (examples(24), [], "too few for 10 folds"),
        (examples(), ["-r", "cnn-random:map=3"], 'did you mean "maps"'),
        (examples(), ["-r", "cnn-static"], "needs pretrained word vectors"),
        (examples(), ["-r", "bow"], "two recipes are named bow"),
        (examples(), ["--test", "other.csv"], 'unknown labels "so-so"'),
        (examples(), ["--test", "data.csv"], "nothing is left to train on"),
        (examples(), ["-o", "report.pdf"], "end the name in .html, .json"),
    ],
)
def test_mistakes_are_named_before_any_training(cli, tmp_path, monkeypatch, trained, rows, arguments, message):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "other.csv", [Example("Okay", "so-so", "1", {})])
    result = cli("crossval", write(tmp_path / "data.csv", rows), "-r", "bow", *arguments)
    assert (result.returncode, trained) == (2, [])
    assert message in result.stderr


def test_tune_resumes_and_writes_the_best_recipe(cli, data, tmp_path, trained, monkeypatch):
    command = ["tune", data, "-r", "bow", *BOW, "--set=learning_rate=1e-9", "-o", tmp_path / "best.toml", "--json"]
    command += ["--try", "learning_rate=[1e-9, 0.1]", "--try", "hidden=[[4], [2, 2]]"]
    counted = crossval.train_runs

    def interrupted(recipes, split):
        if len(trained) == 2:
            raise KeyboardInterrupt
        return counted(recipes, split)

    with monkeypatch.context() as patch:
        patch.setattr(crossval, "train_runs", interrupted)
        assert cli(*command).returncode == 130
    report = report_of(cli(*command))
    assert trained[:4] == [["bow"], ["learning_rate = 0.1"], ["hidden = [4]"], ["hidden = [2, 2]"]]
    assert report["best"]["mean"] == 1 > report["trials"][0]["mean"]
    best = load_recipe(str(tmp_path / "best.toml"))
    assert [best.settings[key] for key in ("encoder", "learning_rate", "vector_size", "hidden")] == ["bow", 0.1, 8, ()]


@pytest.mark.parametrize("line", ["maps=[10, 0]", "map=[10]", "maps=10", "maps={low=1, high=9}", "seed=[1, 2]"])
def test_tune_refuses_a_wrong_space_before_any_training(cli, data, tmp_path, trained, line):
    result = cli("tune", data, "-r", "cnn-random", "--try", line, "-o", tmp_path / "best.toml")
    assert (result.returncode, trained, list(tmp_path.iterdir())) == (2, [], [data])


def points(search, space, *arguments):
    tried = []

    def objective(values):
        tried.append(values)
        return -abs(values.get("a", 0) - 2) - abs(values.get("b", 0) - 0.3)

    search(space, objective, *arguments)
    return tried


def test_sweep_and_grid():
    space = {"a": [2, 5], "b": [0.3]}
    assert points(tuning.sweep, space) == [{}, {"a": 2}, {"a": 5}, {"b": 0.3}, {"a": 2, "b": 0.3}]
    assert points(tuning.grid, space) == [{}, {"a": 2, "b": 0.3}, {"a": 5, "b": 0.3}]
    with pytest.raises(InputError, match="the limit is"):
        tuning.search_space({key: list(range(10)) for key in "abcde"}, "grid")


def test_the_bayesian_search_closes_in_and_retraces_its_steps():
    pytest.importorskip("optuna")
    space = tuning.search_space({"a": [9, 2, 5], "b": {"low": 0.0, "high": 5.0}}, "bayes")
    tried = points(tuning.bayes, space, 40, 1)
    assert points(tuning.bayes, space, 15, 1) == tried[:16]
    assert sum(point["a"] == 2 and point["b"] < 1.5 for point in tried[-20:]) >= 8
