import json
import re

import ir_measures
import pytest
from sklearn.datasets import load_svmlight_file

THINGS = ("lamp", "kettle", "tent", "drill", "sofa", "pump")


@pytest.fixture
def shop(cli, tmp_path, monkeypatch):
    """The relevant reviews praise the thing. BM25 prefers the others, which are shorter."""
    monkeypatch.chdir(tmp_path)
    endings = ("is excellent and wonderful.", "arrived.", "arrived on Tuesday.", "arrived in a brown cardboard box.")
    rows = [f"{thing} {at},The {thing} {end}" for thing in THINGS for at, end in enumerate(endings)]
    (tmp_path / "reviews.csv").write_text("\n".join(["id,text", *rows]))
    queries = [f"0{at}\t{thing} <script>" for at, thing in enumerate((*THINGS, "zebra", "unjudged"), 1)]
    (tmp_path / "queries.tsv").write_text("\n".join(queries))
    qrels = [f"{at}\t{thing} 0\t1\n{at}\t{thing} 1\t-2" for at, thing in enumerate((*THINGS, "zebra"), 1)]
    (tmp_path / "qrels.tsv").write_text("\n".join(qrels))
    (tmp_path / "words").mkdir()
    (tmp_path / "words/positive-words.txt").write_text("; a comment\nexcellent\n")
    (tmp_path / "words/negative-words.txt").write_text("awful\n")
    assert cli("index", "reviews.csv", "-o", "index").stdout.startswith("Indexed 24 documents")
    return lambda *options: cli("rank", "index", "--queries", "queries.tsv", "--qrels", "qrels.tsv", *options)


def ids(result):
    return [json.loads(line)["id"] for line in result.stdout.splitlines()]


def test_index_appends_only_when_told_and_counts_broken_records(cli, shop, tmp_path):
    (tmp_path / "more.jsonl").write_text('{"text": "The zebra is awful and broken."}\n{"text": \n')
    assert "pass --append" in cli("index", "more.jsonl", "-o", "index").stderr
    added = cli("index", "more.jsonl", "-o", "index", "--append")
    assert "skipped 1 broken record: index holds 25" in added.stdout and "more.jsonl:2" in added.stderr
    assert ids(cli("search", "index", "zebras")) == ["25"]
    assert ids(cli("search", "index", "zebra", "--polarity", "con"))[0] == "25"
    assert "25" not in ids(cli("search", "index", "zebra", "--polarity", "pro"))


def test_the_study_writes_runs_that_score_as_reported(cli, shop, tmp_path):
    result = shop("-o", "out", "--lexicon", "words", "--cnn", "bundled", "--folds", "2")
    assert result.returncode == 0 and "12 feature sets are left out; they need --lstm" in result.stderr
    results = json.loads((tmp_path / "out/results.json").read_text())
    assert (results["queries"], results["queries_without_results"], len(results["means"])) == (7, 1, 15)
    assert results["means"]["1-9"]["MAP"] == pytest.approx(6 / 7)
    assert results["means"]["bm25"]["MAP"] < 0.5
    qrels = {str(at): {f"{thing}%200": 1} for at, thing in enumerate((*THINGS, "zebra"), 1)}
    for name, means in results["means"].items():
        run = ir_measures.read_trec_run(str(tmp_path / f"out/{name}.run"))
        assert ir_measures.AP.calc_aggregate(qrels, run) == pytest.approx(means["MAP"])
    matrix, grades, queries = load_svmlight_file(tmp_path / "out/features.svmlight", query_id=True, zero_based=False)
    assert (matrix.shape, grades.sum(), set(queries)) == ((24, 29), 6, {1, 2, 3, 4, 5, 6})
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "figure 3.4" in report and "figure 3.5" not in report and "<script>" not in report
    headline = re.search("<b>Sentiment gives (.*?)</b>", report)[1]
    for test in results["comparisons"]:
        if (test["baseline"], test["system"]) in (("1-7", "1-9"), ("1-7+coverage", "1-7+query")):
            is_gain = test["holm_p"] < 0.05 and test["difference"] > 0
            assert (f" {test['system']} ({test['measure']})" in headline) == is_gain

    asking = ("search", "index", "tent", "--ranker", "out/rankers/1-9.json")
    assert "needs --lexicon" in cli(*asking).stderr
    assert ids(cli(*asking, "--lexicon", "words"))[0] == "tent 0" != ids(cli("search", "index", "tent"))[0]
    by_meaning = cli("search", "index", "tent", "--ranker", "out/rankers/1-7+meaning.json")
    assert (ids(by_meaning)[0], by_meaning.stderr) == ("tent 0", "")
    assert set(json.loads((tmp_path / "out/rankers/1-7+meaning.json").read_text())["digests"]) == {"bundled", "points"}


def test_a_query_is_ranked_without_its_own_judgements(shop, tmp_path):
    # The two queries disagree, so what is learned from one must put the other's document last.
    (tmp_path / "qrels.tsv").write_text("1\tlamp 1\t1\n2\tkettle 3\t1\n")
    shop("-o", "out", "--sets", "1-7")
    assert json.loads((tmp_path / "out/results.json").read_text())["means"]["1-7"]["MAP"] == 0.25


def test_lambdamart_takes_spam_grades_and_replaces_an_earlier_study(shop, tmp_path):
    assert shop("-o", "out", "--sets", "1-7+coverage").returncode == 0
    assert shop("-o", "out", "--sets", "1-7", "--ranker", "lambdamart", "--gain", "exponential").returncode == 0
    assert sorted(path.name for path in (tmp_path / "out").glob("*.run")) == ["1-7.run", "bm25.run", "dirichlet.run"]


def test_one_sheet_may_hold_both_queries_and_judgements(shop, tmp_path):
    rows = [f"{thing};{thing};{thing} {at};{int(not at)}" for thing in THINGS for at in (0, 1)]
    (tmp_path / "judged.csv").write_text("\n".join(["Query ID;Query;Doc ID;Grade", *rows]))
    sets = [part for name in ("1-7", "1-7+coverage", "1-7+query") for part in ("--sets", name)]
    result = shop("--queries", "judged.csv", "--qrels", "judged.csv", "-o", "out", *sets)
    assert json.loads((tmp_path / "out/results.json").read_text())["queries"] == 6
    assert result.stdout.splitlines()[-1].split()[:2] == ["1-7+query", "1-7+coverage"]


def test_the_user_hears_of_another_language_and_of_a_question_without_a_subject(cli, shop, tmp_path):
    (tmp_path / "norsk.csv").write_text("id,tekst\nn,Jeg er ikke fornøyd med denne lampen.", encoding="utf-8")
    assert "look Norwegian but are stemmed as English" in cli("index", "norsk.csv", "-o", "index", "--append").stderr
    assert "no subject" in cli("search", "index", "what do people dislike?", "--polarity", "con").stderr
    assert "no subject" not in cli("search", "index", "lamp problems", "--polarity", "con").stderr


def test_mistakes_get_one_line(cli, shop, tmp_path):
    (tmp_path / "twice.csv").write_text("id,text\n1,a lamp\n1,a tent\n")
    (tmp_path / "other").write_text("1 0 nowhere 1\n")
    (tmp_path / "zeros").write_text("1\tlamp 0\t0\n2\tkettle 0\t0\n")
    (tmp_path / "bare.csv").write_text("1,lamp 0,1\n2,kettle 0,1\n")
    (tmp_path / "wide.txt").write_text("<DOC><DOCNO>1</DOCNO>lamp</DOC>", encoding="utf-16")
    for result, message in [
        (cli("index", "twice.csv", "-o", "new"), 'twice.csv:3: duplicate id "1"'),
        (cli("index", "reviews.csv", "-o", "words"), "is not an index"),
        (cli("index", "missing", "-o", "new"), "no such file"),
        (cli("search", "words", "lamp"), "no index here"),
        (cli("search", "index", "lamp", "--ranker", "reviews.csv"), "not a ranker"),
        (cli("search", "index", "lamp", "-o", "index/proscons-index.json"), "also an input"),
        (cli("index", "wide.txt", "-o", "new"), "save the file as UTF-8"),
        (shop("-o", "new", "--sets", "1-7", "--qrels", "zeros"), "has a grade above 0"),
        (shop("-o", "new", "--sets", "1-7", "--qrels", "bare.csv"), "the columns query_id, doc_id, grade"),
        (shop("-o", "words"), "holds more than a study"),
        (shop("-o", "new", "--sets", "1-9"), "needs --lexicon"),
        (shop("-o", "new", "--sets", "1-7", "--qrels", "other"), "no judged document"),
    ]:
        assert result.returncode == 2 and message in result.stderr.splitlines()[-1]
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("name", "queries", "qrels", "least"),
    [("vaswani", "query-text.trec", "qrels", 0.285), ("argquality20", "", "", 0.77)],
)
def test_public_collections(cli, shared_data, tmp_path, name, queries, qrels, least):
    folder = shared_data / "ir" / name
    cli("index", folder, "-o", tmp_path / "index")
    judged = ("--queries", folder / queries, "--qrels", folder / qrels)
    cli("rank", tmp_path / "index", *judged, "-o", tmp_path / "out", "--sets", "1-7")
    means = json.loads((tmp_path / "out/results.json").read_text())["means"]
    assert least <= means["bm25"]["MAP"] < means["1-7"]["MAP"]


@pytest.mark.parametrize("ranker", ["ranksvm", "lambdamart"])
def test_a_study_takes_the_highest_grade(shop, tmp_path, ranker):
    (tmp_path / "qrels.tsv").write_text((tmp_path / "qrels.tsv").read_text().replace("0\t1\n", "0\t30\n"))
    assert shop("-o", "out", "--sets", "1-7", "--gain", "exponential", "--ranker", ranker).returncode == 0
    assert json.loads((tmp_path / "out/results.json").read_text())["means"]["bm25"]["NDCG@20"] > 0.3
