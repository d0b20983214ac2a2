import json
import subprocess
import sys

import numpy as np
import pytest

from proscons.api.evaluating import score_examples
from proscons.errors import InputError
from proscons.formats.corpora.labelled import Example
from proscons.models.folder import Manifest, write_manifest
from proscons.models.lexicon import LexiconClassifier

LEXICON = LexiconClassifier(["good"], ["bad"])
ROWS = [
    *[("good", "pro", "phone"), ("good one", "pro", "phone "), ("<b>bad</b> bad <script>", "pro", "lamp")],
    *[("bad", "con", "lamp"), ("dull", "con", "LAMP"), ("blue", "neutral", None), ("good, bad", "mixed", "lamp")],
]
EXAMPLES = [Example(text, label, None, {"kind": kind}) for text, label, kind in ROWS]


def evaluate(*arguments, **options):
    return score_examples(*arguments, **options).to_dict()


def test_scores_breakdown_and_errors():
    report = evaluate(LEXICON, EXAMPLES, "Kind", errors=5)
    assert report["confusion"] == [[2, 1, 0], [0, 1, 1], [0, 0, 1]]
    assert (report["accuracy"], report["macro_f1"]) == pytest.approx((4 / 6, (4 / 5 + 1 / 2 + 2 / 3) / 3))
    assert report["classes"]["pro"] == pytest.approx({"precision": 1, "recall": 2 / 3, "f1": 0.8, "support": 3})
    assert {kind: group["accuracy"] for kind, group in report["by"].items()} == {"": 1, "lamp": 1 / 3, "phone": 1}
    assert [(error["text"], error["predicted"]) for error in report["errors"]] == [
        (ROWS[2][0], "con"),
        ("dull", "neutral"),
    ]
    assert report["mixed_left_out"] == 1


def test_tasks():
    assert evaluate(LEXICON, EXAMPLES, task="relevance")["confusion"] == [[1, 0], [1, 4]]
    polarity = evaluate(LEXICON, EXAMPLES, task="polarity")
    assert (polarity["labels"], polarity["sentences"], polarity["neutral_left_out"]) == (["pro", "con"], 5, 1)
    with pytest.raises(InputError, match="labels that the model lacks: 5 stars"):
        evaluate(LEXICON, [Example("good", "5 stars", None, {})])


@pytest.mark.parametrize("review_size", [1, 10])
def test_intervals_widen_when_a_reviews_sentences_agree(review_size):
    examples = [Example("good" if at < 800 else "bad", "pro", str(at // review_size), {}) for at in range(1000)]
    low, high = evaluate(LEXICON, examples)["intervals"]["accuracy"]
    assert (high - low) / 2 == pytest.approx(1.96 * np.sqrt(0.8 * 0.2 * review_size / 1000), rel=0.15)


def test_the_command_writes_a_page_without_the_training_libraries(tmp_path):
    (model := tmp_path / "model").mkdir()
    LEXICON.save(model)
    epochs = [{"loss": 1 / at, "accuracy": 0.5, "dev_loss": 0.9, "dev_score": 0.6} for at in (1, 2)]
    write_manifest(model, Manifest("lexicon", LEXICON.labels, recipe={"metric": "f1"}, training={"epochs": epochs}))
    data = tmp_path / "data.json"
    data.write_text(json.dumps([dict(zip(("text", "label", "kind"), row, strict=True)) for row in ROWS]))
    script = "import sys; sys.modules.update(torch=None, scipy=None, gensim=None); import proscons.cli as c; c.main()"
    arguments = ["evaluate", data, "--model", model, "--by", "kind", "-o", tmp_path / "report.html"]
    printed = subprocess.check_output([sys.executable, "-c", script, *arguments], encoding="utf-8")
    assert printed.startswith("6 sentences (1 mixed ones left out): accuracy 66.7 (")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "bad &lt;script&gt;" in page and "<script>" not in page
    assert page.count("<polyline") == 4
