import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

import proscons
from proscons import InputError
from proscons.arrays import softmax
from proscons.formats.corpora.labelled import Example
from proscons.models.folder import BUNDLED, read_manifest
from proscons.training import loop
from proscons.training.build import new_network
from proscons.training.courses import SentenceCourse
from proscons.training.data import teaching
from proscons.training.data.dataset import Dataset
from proscons.training.data.sources import Sources
from proscons.training.networks.word_network import WordNetwork
from proscons.training.recipe import Recipe
from proscons.training.recipe_files import load_recipe
from proscons.training.settings.data import Source

WORDS = {"positive": ["solid", "lovely"], "Negative": ["flimsy", "awful"], "neutral": ["blue", "round"]}
THINGS = ["lid", "cord", "spout", "handle", "box", "base", "filter", "switch", "plug", "lamp"]
ROWS = [
    {"text": f"{opening} {thing} is {word}", "label": label}
    for label, words in WORDS.items()
    for word in words
    for thing in THINGS
    for opening in ("the", "well, this")
]
PROBES = ["the lid is solid", "", "ukjent kjempeordsammensetning 😍", "awful " * 600]


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def data(tmp_path):
    return write_jsonl(tmp_path / "data.jsonl", ROWS)


def assert_torch_agrees(folder):
    manifest = read_manifest(folder)
    network = WordNetwork.load(folder, manifest)
    in_torch = softmax(network.logits(network.encode(PROBES)) / manifest.temperature)
    np.testing.assert_allclose(proscons.load(folder).classifier.predict_proba(PROBES), in_torch, atol=1e-4)


def test_the_bundled_model_loads_back_into_torch():
    assert_torch_agrees(BUNDLED)


def test_a_folder_from_the_first_release_predicts_as_it_did_and_trains_on(cli, tmp_path, data):
    folder = Path(__file__).parents[1] / "data" / "model-format-1"
    texts = ["God lyd, lav pris!", "Dårlig batterilevetid.", "Kjøpte 2 stk <b>blåbærsyltetøy</b> 😍"]
    chances = [prediction.probabilities["pro"] for prediction in proscons.load(folder).classify(texts)]
    assert chances == pytest.approx([0.4819, 0.4373, 0.4918], abs=1e-4)
    assert_torch_agrees(folder)
    done = cli("train", data, "--recipe", "finetune", "--set", f"start={folder}", "-o", tmp_path / "new")
    assert done.returncode == 0, done.stderr


def test_a_stack_needs_a_size_for_each_dilation():
    with pytest.raises(InputError, match="in channels for each dilation"):
        load_recipe("scratch", ("encoder=stack", "channels=[16]"))


@pytest.mark.parametrize(
    "shape", ["scope_size=4", "recurrent_size=8", "vector_size=24", "encoder=stack:channels=[16,32]:scope_size=2"]
)
def test_a_trained_folder_learns_moves_and_matches_torch(cli, tmp_path, data, shape):
    done = cli("train", data, "--recipe", f"scratch:{shape}", "--set", "epochs=25", "-o", tmp_path / "new")
    assert done.returncode == 0, done.stderr
    moved = (tmp_path / "new").rename(tmp_path / "moved")
    assert_torch_agrees(moved)
    assert json.loads(cli("evaluate", data, "--model", moved, "--json").stdout)["accuracy"] > 0.9
    assert "`data.jsonl`" in (moved / "README.md").read_text()
    assert str(tmp_path) not in (moved / "manifest.json").read_text()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda folder: (folder / "manifest.json").write_text('{"format": 99}'),
            "has format 99, and this release reads 1",
        ),
        (lambda folder: (folder / "manifest.json").write_text('{"name": "an app"}'), "not from proscons"),
        (lambda folder: (folder / "manifest.json").write_text("{"), "damaged"),
        (lambda folder: (folder / "network.onnx").write_bytes(b"cut"), "network.onnx: missing or damaged"),
        (lambda folder: (folder / "vectors.npy").unlink(), "vectors.npy: missing or damaged"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused(tmp_path, damage, message):
    damage(shutil.copytree(BUNDLED, tmp_path / "model"))
    with pytest.raises(InputError, match=message):
        proscons.load(tmp_path / "model")


def test_training_never_replaces_other_files(cli, tmp_path, data):
    done = cli("train", data, "-o", tmp_path)
    assert (done.returncode, data.exists()) == (2, True)


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    recipe = Recipe().changing(subword_buckets=50, vector_size=8, width=8, epochs=3, batch_size=16, word_dropout=0.3)
    train = Dataset.of([Example(row["text"], row["label"], None, {}) for row in ROWS], tuple(WORDS))

    def run(checkpoint):
        network, _ = new_network(recipe, train)
        return network, loop.fit(
            network, recipe, SentenceCourse(network, recipe.run, train, {"dev": train}), checkpoint
        )

    unbroken, whole_history = run(None)
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    steps, real_run = [], WordNetwork.run

    def interrupted_once(network, *batch):
        steps.extend([1] * network.training)
        if len(steps) == 12 and network.training:
            raise KeyboardInterrupt
        return real_run(network, *batch)

    monkeypatch.setattr(WordNetwork, "run", interrupted_once)
    assert run(tmp_path / "checkpoint")[1].interrupted
    resumed, history = run(tmp_path / "checkpoint")
    assert (len(steps), history.epochs) == (3 * 8 + 1, whole_history.epochs)
    assert all(map(torch.equal, resumed.parameters(), unbroken.parameters()))


@pytest.fixture
def tiny_encoder(tmp_path):
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted({w for row in ROWS for w in row["text"].split()})]
    BertTokenizer(vocab={word: index for index, word in enumerate(words)}).save_pretrained(tmp_path / "encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tmp_path / "encoder")
    return tmp_path / "encoder"


def test_a_transformer_is_fine_tuned_and_distilled(cli, tmp_path, data, tiny_encoder):
    changes = [f"pretrained={tiny_encoder}", "frozen_layers=0", "learning_rate=0.01", "epochs=20", "batch_size=16"]
    done = cli("train", data, "--recipe", "transformer", *(f"--set={c}" for c in changes), "-o", tmp_path / "teacher")
    assert done.returncode == 0, done.stderr
    assert proscons.load(f"hf:{tmp_path / 'teacher'}").extract("the lid is awful").cons
    with pytest.raises(InputError, match="no trained classification head"):
        proscons.load(f"hf:{tiny_encoder}")

    dev = random.Random(0).sample(ROWS, 20)
    write_jsonl(tmp_path / "dev.jsonl", dev)
    write_jsonl(tmp_path / "pool.jsonl", [{"text": row["text"].upper() + "!"} for row in ROWS])
    (tmp_path / "student.toml").write_text(
        'base = "scratch"\nepochs = 25\ndev = [{ path = "dev.jsonl" }]\n[[teaching]]\nteacher = "./teacher"\n'
        'cache = "./labels.npz"\nguide = "bundled"\ncount = 500\npool = [{ path = "pool.jsonl", unit = "reviews" }]'
    )
    for name in ("student", "from-cache"):
        done = cli("train", tmp_path, "--recipe", tmp_path / "student.toml", "-o", tmp_path / name)
        assert done.returncode == 0, done.stderr
        shutil.rmtree(tmp_path / "teacher", ignore_errors=True)
    student = read_manifest(tmp_path / "student")
    assert student.training["data"][0]["count"] == len(ROWS) - len(dev)
    assert student.training["epochs"][-1]["dev_score"] > 0.9
    assert read_manifest(tmp_path / "from-cache").digest == student.digest


def test_no_clause_of_a_held_out_sentence_is_trained_on(tmp_path):
    write_jsonl(tmp_path / "pool.jsonl", [{"text": "Light but loud. It is blue. Cheap but ugly."}])
    write_jsonl(tmp_path / "dev.jsonl", [{"text": "cheap, but ugly", "label": "con"}])
    sources = Sources(tmp_path, Recipe().changing(dev=(Source("dev.jsonl"),)))
    assert [example.text for example in sources.train(Source("pool.jsonl", "clauses"))] == ["Light", "loud."]


def test_one_teacher_does_not_get_anothers_labels(tmp_path):
    cache = teaching.LabelCache(tmp_path / "labels.npz", ("a", "b"), "first")
    cache.add(np.array([7], np.uint64), np.array([[0.2, 0.8]], np.float32))
    with pytest.raises(InputError, match="another teacher's"):
        teaching.LabelCache(tmp_path / "labels.npz", ("a", "b"), "second")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("epoch=3", 'unknown key "epoch"; did you mean "epochs"'),
        ("epochs=many", "epochs must be a whole number"),
        ("epochs=0", "epochs must be a whole number above 0"),
        ("encoder=magic", "encoder must be one of"),
    ],
)
def test_a_wrong_setting_is_named(change, message):
    with pytest.raises(InputError, match=message):
        load_recipe("scratch", (change,))


@pytest.mark.parametrize("family", ["Bert", "Roberta"])
def test_a_transformer_reads_no_more_tokens_than_it_has_positions(tiny_encoder, family):
    import transformers

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = getattr(transformers, f"{family}Config")(vocab_size=50, max_position_embeddings=16, **sizes)
    getattr(transformers, f"{family}ForSequenceClassification")(config).save_pretrained(tiny_encoder)
    assert proscons.load(f"hf:{tiny_encoder}").classifier.predict_proba(["awful " * 100]).shape == (1, 2)
