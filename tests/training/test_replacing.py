import pytest

import proscons
from proscons.errors import InputError, NoBetterError
from proscons.models.folder import read_manifest
from proscons.training import loop
from proscons.training.job import run_training
from proscons.training.plan import TrainRequest

SETTINGS = {"subword_buckets": 0, "vector_size": 8, "width": 8, "epochs": 8, "learning_rate": 0.02, "calibrate": False}


@pytest.fixture
def train(tmp_path):
    rows = [f"item {'x' * (at // 2)} is {('fine', 'poor')[at % 2]},{('pro', 'con')[at % 2]}" for at in range(120)]
    (tmp_path / "data.csv").write_text("\n".join(["text,label", *rows]))

    def run(recipe="scratch", force=False, **changes):
        settings = SETTINGS | changes if recipe == "scratch" else changes
        return run_training(TrainRequest([tmp_path / "data.csv"], tmp_path / "mine", recipe, settings, force=force))

    return run


def test_a_worse_model_replaces_a_good_one_only_when_forced(train, tmp_path):
    good = train()
    with pytest.raises(NoBetterError, match=r"worse than the one in .* pass force"):
        train("majority")
    assert read_manifest(tmp_path / "mine").digest == good.digest
    assert read_manifest(tmp_path / "mine.candidate").kind == "majority"
    train("majority", force=True)
    assert read_manifest(tmp_path / "mine").kind == "majority"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data.csv", "mine"]


def test_an_interrupted_run_leaves_the_finished_model(train, tmp_path, monkeypatch):
    def interrupt(self, history):
        raise KeyboardInterrupt

    good = train()
    monkeypatch.setattr(loop._Run, "log_epoch", interrupt)
    with pytest.raises(KeyboardInterrupt):
        train(force=True)
    assert read_manifest(tmp_path / "mine").digest == good.digest
    assert read_manifest(tmp_path / "mine.candidate").training["best_epoch"] == 1


def test_retraining_keeps_the_users_files(train, tmp_path):
    train("majority")
    folder = tmp_path / "mine"
    (folder / "notes").mkdir()
    (folder / "notes/README.md").write_text("my notes")
    (folder / "README.md").write_text("my card")
    (folder / ".DS_Store").touch()
    for _ in range(2):
        train("majority")
    assert [(folder / name).read_text() for name in ("notes/README.md", "README.old.md")] == ["my notes", "my card"]
    assert sorted(path.name for path in folder.glob("README*")) == ["README.md", "README.old.md"]


@pytest.mark.parametrize("damaged", ["manifest.json", "network.onnx"])
def test_a_damaged_model_is_replaced(train, tmp_path, damaged):
    train(epochs=1)
    (tmp_path / "mine" / damaged).write_text("{")
    train("majority")
    assert proscons.load(tmp_path / "mine").labels == ("pro", "con")
    assert not (tmp_path / "mine/network.onnx").exists()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("README.md", "mine", "holds no model"),
        ("manifest.json", "{}", "holds no model"),
        ("manifest.json", '{"format": 99}', "upgrade"),
    ],
)
def test_another_kind_of_folder_is_left_alone(train, tmp_path, name, content, message):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / name).write_text(content)
    with pytest.raises(InputError, match=message):
        train("majority")
