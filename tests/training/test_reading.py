"""Training on whole reviews, and the labels that it is done from."""

import lzma
import random
import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import proscons
from proscons.formats.corpora.points import Piece, PointedReview, read_points, read_written, write_points
from proscons.models.folder import BUNDLED, read_manifest
from proscons.training.data.noise import noisy, translated
from proscons.training.data.passages import passage_of
from proscons.training.networks.reading_network import ReadingNetwork

ANSWERS = runpy.run_path(str(Path(__file__).parents[2] / "recipes/points/read_answers.py"))
THINGS = ["lid", "cord", "spout", "handle", "switch", "base", "filter", "lamp"]


def test_an_answer_divides_its_sentence_at_the_quoted_words():
    text = "Hi. Nice colour and so light, but the brakes squeak."
    pieces = ANSWERS["sentence_pieces"](text, 4, len(text), "+nice look |and so| +light |but the| -noisy; weak")
    assert [(text[piece.start : piece.end], *piece[2:]) for piece in pieces] == [
        ("Nice colour", "pro", ("nice look",)),
        ("and so light,", "pro", ("light",)),
        ("but the brakes squeak.", "con", ("noisy", "weak")),
    ]
    with pytest.raises(ValueError, match="is not in the sentence"):
        ANSWERS["sentence_pieces"](text, 4, len(text), "+ |however| -")


def test_stored_labels_hold_no_text_and_find_their_reviews_again(tmp_path):
    (tmp_path / "shop.jsonl.xz").write_bytes(lzma.compress(b'{"text": "Other."}\n{"text": "Wobbly stand."}\n'))
    review = PointedReview("Wobbly stand.", "shop.jsonl.xz", [Piece(0, 13, "con", ("unstable",))])
    write_points(tmp_path / "my.labels.xz", [review])
    assert b"Wobbly" not in lzma.decompress((tmp_path / "my.labels.xz").read_bytes())
    assert read_points(tmp_path / "my.labels.xz", tmp_path) == [review]


@given(st.integers())
def test_noise_keeps_every_part_with_its_side(seed):
    text = "Flott kvalitet, men dårlig passform. Kjøpt i går."
    passage = passage_of(PointedReview(text, "", [Piece(0, 15, "pro"), Piece(16, 36, "con"), Piece(37, 49, "neutral")]))
    parts = [part for sentence in noisy(passage, random.Random(seed)).sentences for part in sentence]
    assert [part.target for part in parts] == [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    assert [part.text[0].lower() for part in parts] == ["f", "m", "k"]


def test_translation_goes_word_by_word():
    assert translated("Meget god, 2 gange!", {"meget": ["veldig"], "gange": ["ganger"]}, random.Random(0)) == (
        "veldig god, 2 ganger!"
    )


def test_the_graphs_agree_with_torch():
    sentences = ["Nice colour, but the lid leaks and the cord is short.", "Sent it back."]
    network = ReadingNetwork.load(BUNDLED, read_manifest(BUNDLED)).eval()
    ids, lengths = network.encode(sentences).padded(np.arange(2))
    with torch.no_grad():
        vectors, places = network.word_vectors(ids)
        rows, _, features = network.divider()(vectors[places], torch.from_numpy(lengths))
        expected = network.reading.context(features, torch.zeros_like(rows)).softmax(dim=1)
    pieces = proscons.load().classifier.read(sentences, [2])
    assert pieces.sentences.tolist() == rows.tolist() != [0, 1]
    np.testing.assert_allclose(pieces.probabilities, expected, atol=1e-3)


def test_whole_reviews_teach_cuts_and_context(tmp_path):
    """Only the sentence before shows the side of "Zib zib", and only the labels that "vorp" opens a new point."""
    reviews = [
        f"# kettle\n{first}\t{word} {one}.\n{first}\tZib zib.\n+\tFine {one}\n-\tvorp {other} blon.\n"
        for one in THINGS
        for other in THINGS
        for first, word in (("+", "Lovely"), ("-", "Awful"))
    ]
    (tmp_path / "reviews.txt").write_text("".join(reviews), encoding="utf-8")
    assert next(read_written(tmp_path / "reviews.txt")).text == "Lovely lid. Zib zib. Fine lid vorp lid blon."
    for name, things in (("train", THINGS[:6]), ("dev", THINGS[6:])):
        frames = {"pro": "Great {}.", "con": "Broken {}.", "neutral": "It has a {}."}
        lines = [f"{label}\t{frame.format(thing)}\n" for thing in things for label, frame in frames.items()]
        (tmp_path / f"{name}.tsv").write_text("".join(["label\ttext\n", *lines]), encoding="utf-8")
    (tmp_path / "recipe.toml").write_text(
        'start = "bundled"\nepochs = 6\nbatch_size = 2\ndropout = 0\nlearning_rate = 0.004\nkeep_epoch = "last"\n'
        'train = [{ path = "train.tsv" }]\ndev = [{ path = "dev.tsv" }]\n'
        'reviews = [{ path = "reviews.txt", unit = "points" }]\n',
        encoding="utf-8",
    )
    folder = tmp_path.with_name(f"{tmp_path.name}-model")
    proscons.train(tmp_path, folder, recipe=str(tmp_path / "recipe.toml"))
    model = proscons.load(folder)
    liked, disliked = (model.extract(f"{word} cord. Zib zib. Fine cord vorp lid blon.") for word in ("Lovely", "Awful"))
    assert [review.sentences[1].label for review in (liked, disliked)] == ["pro", "con"]
    assert [finding.text for finding in liked.cons] == ["vorp lid blon."]
