import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import proscons
from proscons.errors import InputError
from proscons.formats.corpora.labelled import Example
from proscons.formats.corpora.vectors import read_word_vectors
from proscons.models.cascade import cascaded
from proscons.training.courses import SentenceCourse
from proscons.training.data.dataset import Dataset
from proscons.training.recipe_files import built_in_recipes, load_recipe, load_recipes

torch = pytest.importorskip("torch")

from proscons.training import build, loop  # noqa: E402
from proscons.training.data.assembly import TrainingData  # noqa: E402
from proscons.training.networks.convolution import ConvolutionEncoder  # noqa: E402
from proscons.training.optimizers import Optimizer  # noqa: E402

WORDS = {"pro": ["great", "lovely"], "con": ["awful", "broken"], "neutral": ["blue", "square"]}
SMALL = ("vector_size=12", "vector_range=0.25", "maps=6", "epochs=5", "batch_size=10", "lemmas=false")
PROBES = ["The lamp is great.", "The lamp is awful.", "The lamp is blue."]


def sentences(count, seed):
    draw = random.Random(seed)
    things = ["lamp", "chair", "phone", "desk", "old bag", "very small cup", "door", "pen"]
    labels = [list(WORDS)[at % 3] for at in range(count)]
    texts = [f"{draw.choice(['The', 'My'])} {draw.choice(things)} is {draw.choice(WORDS[label])}." for label in labels]
    return Dataset.of([Example(*row, None, {}) for row in zip(texts, labels, strict=True)], tuple(WORDS))


DATA = TrainingData(sentences(150, 0), {"dev": sentences(30, 1)}, [])


@pytest.fixture
def vectors(tmp_path):
    rows = [
        f"{word} {' '.join('3' if other == label else '0' for other in WORDS)} 0 0 0"
        for label in WORDS
        for word in [*WORDS[label], f"unseen{label}"]
    ]
    (path := tmp_path / "vectors.txt").write_text("\n".join(rows) + "\n")
    return str(path)


def small(name, *changes, vectors=None):
    """Beside a CNN, so that each recipe takes only those of the changes that it has a use for."""
    is_adam = load_recipe(name).run.optimizer == "adam"
    return load_recipes([name, "cnn-random"], (*SMALL, *["learning_rate=0.02"] * is_adam, *changes), vectors)[0]


def labels_of(folder, texts=PROBES):
    return [prediction.label for prediction in proscons.load(folder).classify(texts)]


def test_every_built_in_recipe_is_valid():
    assert {load_recipe(name).name for name in built_in_recipes()} >= {"bow", "cnn-polarity", "lstm-peephole"}


@pytest.mark.parametrize(
    "name",
    [
        *("bow", "cbow", "cbow-static", "cnn-random:epochs=8", "cnn-static", "cnn-tuned", "cnn-base:pooling=average"),
        *("lstm:vectors=", "lstm-peephole:vectors=", "bow:optimizer=sgd:learning_rate=0.3:hidden=[]"),
    ],
)
def test_a_recipe_learns_and_its_folder_predicts_as_torch_did(name, vectors, tmp_path):
    network, recipe = build.new_network(small(name, "calibrate=false", vectors=vectors), DATA.train)
    history = loop.fit(network, recipe, SentenceCourse(network, recipe.run, DATA.train, DATA.dev))
    build.save_model(network, recipe, DATA, history, tmp_path / "model")
    assert labels_of(tmp_path / "model") == list(WORDS)
    texts = [*PROBES, "", "great", "Never seen, but awful and broken " * 4]
    expected = torch.softmax(torch.from_numpy(network.logits(network.encode(texts))), 1)
    classifier = pickle.loads(pickle.dumps(proscons.load(tmp_path / "model").classifier))
    np.testing.assert_allclose(classifier.predict_proba(texts), expected, atol=0.02)
    alone = np.concatenate([classifier.predict_proba([text]) for text in texts])
    np.testing.assert_allclose(classifier.predict_proba(texts), alone, atol=1e-5)


def test_the_exported_peepholes_are_torchs(tmp_path):
    network, _ = build.new_network(small("lstm-peephole"), DATA.train)
    for parameter in network.body.parameters():
        parameter.detach().normal_()
    network.save(tmp_path)
    import onnxruntime

    batch, lengths = torch.randn(3, 11, 12), torch.tensor([11, 4, 1])
    session = onnxruntime.InferenceSession(tmp_path / "network.onnx")
    exported = session.run(None, {"vectors": batch.numpy(), "lengths": lengths.numpy()})[0]
    np.testing.assert_allclose(exported, network.body(batch, lengths).detach(), atol=1e-4)


def test_the_fast_convolution_has_the_plain_ones_values_and_gradients():
    torch.manual_seed(0)
    encoder = ConvolutionEncoder(small("cnn-random:widths=[1,3,9]").encoder)
    encoder.bias.detach().normal_(std=0.02)
    words = torch.cat([torch.zeros(1, 12), torch.randn(30, 12)]).requires_grad_()
    lengths = torch.tensor([7, 3, 1, 6])
    places = (1 + torch.randperm(28)).view(4, 7) * (torch.arange(7) < lengths[:, None])
    results = []
    for output in (encoder.from_words(words, places, lengths), encoder(words[places], lengths)):
        loss = (output * torch.arange(output.numel()).view_as(output)).sum()
        of_words, *others = torch.autograd.grad(loss, [words, encoder.filters, encoder.bias])
        results.append([output, of_words[1:], *others])
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)


def test_adadelta_on_touched_rows_equals_the_dense_one():
    start, draw = torch.randn(20, 4), np.random.default_rng(0)
    sparse, dense = (torch.nn.Embedding.from_pretrained(start.clone(), False, sparse=flag) for flag in (True, False))
    ours = Optimizer(torch.nn.ModuleList([sparse, torch.nn.Linear(1, 1)]), load_recipe("cnn-random").run)
    theirs = torch.optim.Adadelta(dense.parameters(), 1.0, 0.95)
    for _ in range(60):
        rows = torch.from_numpy(draw.choice(20, 3, replace=False))
        for table in (sparse, dense):
            table(rows).sin().sum().backward()
        ours.step(1.0)
        theirs.step()
        theirs.zero_grad()
    torch.testing.assert_close(sparse.weight, dense.weight)


def test_bow_is_a_layer_over_tf_idf():
    train = Dataset.of([Example(text, "pro", None, {}) for text in ("a b", "a c", "a c d", "e")], ("pro", "con"))
    network, _ = build.new_network(small("bow:hidden=[]"), train)
    tf_idf = torch.zeros(network.vocabulary.size)
    tf_idf[[network.vocabulary.rows[word] for word in "ac"]] = torch.tensor([np.log(4 / 3), 2 * np.log(2)]).float()
    expected = network.body.head((tf_idf @ network.table.weight).relu()).detach()
    np.testing.assert_allclose(network.logits(network.encode(["c a c unknown"]))[0], expected, atol=1e-6)


def trained(name, *changes, vectors=None):
    network, recipe = build.new_network(small(name, "epochs=1", *changes, vectors=vectors), DATA.train)
    loop.fit(network, recipe, SentenceCourse(network, recipe.run, DATA.train, DATA.dev))
    return network


def test_a_seed_repeats_a_run_and_regularisation_shrinks_weights():
    plain = trained("cnn-random").body
    assert torch.equal(plain.head.weight, trained("cnn-random").body.head.weight)
    assert not torch.equal(plain.head.weight, trained("cnn-random", "seed=2").body.head.weight)
    assert trained("cnn-random", "max_norm=0.1").body.head.weight.norm(dim=1).max() < 0.1001
    assert trained("cnn-random", "head_l2=0.5").body.head.weight.norm() < plain.head.weight.norm()
    assert trained("cnn-random", "convolution_l2=0.5").body.encoder.filters.norm() < plain.encoder.filters.norm()


def test_pretrained_vectors_stay_or_move_and_can_be_exported(cli, vectors, tmp_path, caplog):
    caplog.set_level("INFO")
    for name, is_frozen in (("cnn-static", True), ("cnn-tuned", False)):
        build.build_model(small(name, vectors=vectors), DATA, tmp_path / name)
        assert cli("embed", "--model", tmp_path / name, "-o", tmp_path / f"{name}.vec").returncode == 0
        words, learned = read_word_vectors(tmp_path / f"{name}.vec")
        assert np.allclose(learned[words.index("great")], [3, 0, 0, 0, 0, 0], atol=1e-5) == is_frozen
    assert "15 of the 21 training words are out of vocabulary" in caplog.text
    assert labels_of(tmp_path / "cnn-static", ["My pen is unseencon."]) == ["con"]


def test_patience_and_plateaus():
    curve = [(0.5, 1.0), (0.7, 0.8), (0.7, 0.9), (0.6, 0.85), (0.6, 0.7)]
    history = loop.History([{"dev_score": score, "dev_loss": loss} for score, loss in curve])
    assert (history.best_epoch, history.plateaus(1), history.plateaus(2), history.plateaus(3)) == (2, 2, 1, 0)
    assert [history.is_done(load_recipe(f"lstm:patience={n}")) for n in (3, 4, "false")] == [True, False, False]


def test_an_interrupt_keeps_the_best_epoch(tmp_path, monkeypatch):
    def interrupt(self, history):
        if len(history.epochs) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop._Run, "log_epoch", interrupt)
    with pytest.raises(KeyboardInterrupt):
        build.build_model(small("bow"), DATA, tmp_path / "model")
    assert labels_of(tmp_path / "model") == list(WORDS)


def test_tasks_and_a_cascade_of_any_two_predict_without_torch(tmp_path):
    (tmp_path / "positive.txt").write_text("great\n")
    (tmp_path / "negative.txt").write_text("awful\n")
    build.build_model(small("bow:task=relevance:lemmas=true"), DATA, tmp_path / "relevance")
    assert labels_of(tmp_path / "relevance") == ["relevant", "relevant", "neutral"]
    stages = json.dumps([str(tmp_path / "relevance"), "lexicon"])
    build.build_model(load_recipe("hierarchical", (f"stages={stages}", f"lexicon={tmp_path}")), DATA, tmp_path / "both")
    assert proscons.load(tmp_path / "both/polarity").labels == ("pro", "con")
    assert not (tmp_path / "both.stages").exists()
    script = f"import sys, proscons; print(*(p.label for p in proscons.load(sys.argv[1]).classify({PROBES})), "
    script += "{'torch', 'scipy', 'gensim'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "both"], text=True).split() == [
        *WORDS,
        "set()",
    ]


def test_a_cascades_first_stage_alone_decides_what_is_relevant():
    relevance = np.array([[0.45, 0.55], [0.55, 0.45], [0.1, 0.9]], np.float32)
    probabilities = cascaded(relevance, np.array([[0.4, 0.6], [0.0, 1.0], [0.8, 0.2]], np.float32))
    assert probabilities.argmax(axis=1).tolist() == [1, 2, 0]
    np.testing.assert_allclose(probabilities, [[0.22, 0.39, 0.39], [0, 0.45, 0.55], [0.72, 0.18, 0.1]], atol=1e-3)


def test_majority_and_stratified(tmp_path):
    skewed = replace(DATA, train=replace(DATA.train, weights=np.tile(np.float32([1, 8, 1]), 50)))
    for name, share in (("majority", 1), ("stratified", 0.8)):
        build.build_model(load_recipe(name), skewed, tmp_path / name)
        found = labels_of(tmp_path / name, [f"sentence {at}" for at in range(2000)])
        assert found.count("con") / 2000 == pytest.approx(share, abs=0.03)


def test_train_takes_any_labels(cli, tmp_path):
    rows = [f"Item {'x' * (at % 7)} {at} gets {'abcde'[at % 5]},{at % 5}" for at in range(100)]
    (tmp_path / "stars.csv").write_text("\n".join(["text,label", *rows]))
    changes = [f"--set={change}" for change in (*SMALL, "learning_rate=0.03") if change != "maps=6"]
    assert cli("train", tmp_path / "stars.csv", "--recipe", "bow", *changes, "-o", tmp_path / "m").returncode == 0
    assert labels_of(tmp_path / "m", ["Item gets a", "Item gets e"]) == ["0", "4"]
    result = cli("train", tmp_path / "stars.csv", "--recipe", "bow:task=polarity", "-o", tmp_path / "n")
    assert result.returncode == 2 and "needs the labels pro, con" in result.stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cnn-random:map=3", 'did you mean "maps"'),
        ("cnn-random:widths=[]", "widths"),
        ("cnn-random:widths=3", "must be a list"),
        ("cnn-random:pooling=min", "must be one of max, average"),
        ("cnn-random:learning_rate=inf", "must be a finite number"),
        ("cnn-random:maps=1000000", "from 1 to 4,096"),
        ("cnn-random:maps=4096:widths=[90]", "too large"),
        ("cnn-random:dropout=nan", "from 0 to below 1"),
        ("bow:peepholes=true", "peepholes is a setting of lstm, not of bow"),
        ("finetune:peepholes=true", "peepholes is a setting of lstm"),
        ("hierarchical:peepholes=true", "not of cnn"),
        ('bow:train=[{path="a", limt=3}]', 'train: unknown key "limt"; did you mean "limit"'),
        ("cnn-static", "needs pretrained word vectors"),
        ("cnn-static:vectors=nowhere.bin", "no such file"),
        ("lexicon", "needs word lists"),
        ('hierarchical:stages=["bow"]', "two recipes"),
        ('hierarchical:stages=["bow","cnn-base"]', "cnn-base needs pretrained"),
    ],
)
def test_a_wrong_recipe_is_refused_before_training(name, message, tmp_path):
    with pytest.raises(InputError, match=message):
        build.build_model(load_recipe(name), DATA, tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_a_shared_change_goes_to_the_recipes_that_have_its_key():
    majority, cnn = load_recipes(["majority", "cnn-random"], ["maps=7", "epochs=2"])
    assert (cnn.encoder.maps, majority.run.epochs, "maps" in majority.settings) == (7, 2, False)
    with pytest.raises(InputError, match="not of majority or cnn"):
        load_recipes(["majority", "cnn-random"], {"peepholes": True})


def test_another_encoder_leaves_the_bases_own_keys_behind():
    assert load_recipe("cnn-relevance:encoder=lstm").encoder.dropout == 0.4
    # `tune` used to write keys of the base's encoder, at their defaults.
    assert load_recipe("cnn-random:hidden=[]").encoder == load_recipe("cnn-random").encoder
