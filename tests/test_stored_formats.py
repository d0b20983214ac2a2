"""What users stored with an earlier release gives the answers that it gave then."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import proscons
from proscons.arrays import softmax
from proscons.models.folder import read_manifest

STORED = Path(__file__).parent / "data" / "stored-0.2.0"
ANSWERS = json.loads((STORED / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """An index is written to, even by a search."""
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


@pytest.mark.parametrize("name", ANSWERS["models"])
def test_a_model_or_dictionary_predicts_as_it_did(name):
    found = proscons.load(STORED / name).classifier.predict_proba(ANSWERS["sentences"])
    np.testing.assert_allclose(found, ANSWERS["models"][name], atol=1e-4)


@pytest.mark.parametrize("name", ["context", "stack", "cbow", "lstm"])
def test_a_networks_weights_load_for_training_on(name):
    from proscons.training.networks.word_network import WordNetwork

    manifest = read_manifest(STORED / name)
    network = WordNetwork.load(STORED / name, manifest)
    found = softmax(network.logits(network.encode(ANSWERS["sentences"])) / manifest.temperature)
    np.testing.assert_allclose(found, ANSWERS["models"][name], atol=1e-4)


@pytest.mark.parametrize("search", ANSWERS["searches"], ids=lambda search: " ".join(search["arguments"]))
def test_an_index_and_a_ranker_find_what_they_did(cli, copy, search):
    done = cli("search", *search["arguments"], "-k", 5, "--format", "json")
    assert (json.loads(done.stdout), done.stderr) == ([pytest.approx(hit, abs=1e-5) for hit in search["hits"]], "")


def test_an_index_can_be_added_to(copy):
    assert proscons.index([{"id": "new", "text": "Two zebras."}], "index-en", append=True).documents == 97
    assert [hit.id for hit in proscons.search("index-en", "zebra")] == ["new"]


def test_what_is_added_to_an_index_gets_terms_by_the_rules_of_its_format(copy):
    proscons.index([{"id": "new", "text": "A café."}], "index-en", append=True)
    assert [hit.id for hit in proscons.search("index-en", "café")] == ["new"]
    assert proscons.search("index-en", "cafe") == []
