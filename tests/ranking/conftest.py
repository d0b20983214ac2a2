import numpy as np
import pytest

from proscons.formats.corpora.collections import Document
from proscons.ranking.index import Index
from proscons.ranking.indexing import build_index


class Keywords:
    """Pro for each "good", con for each "bad", and else neutral. Remembers what it was asked."""

    labels = ("pro", "con", "neutral")

    def __init__(self):
        self.seen = []

    def predict_proba(self, sentences):
        self.seen += sentences
        counts = [[text.lower().count("good"), text.lower().count("bad"), 0.02] for text in sentences]
        counts = np.array(counts, np.float32).reshape(-1, 3) + 0.001
        return counts / counts.sum(axis=1, keepdims=True)


@pytest.fixture
def keywords():
    return Keywords()


@pytest.fixture
def indexed(tmp_path):
    """Index texts under the ids d1, d2, ..., adding to those of an earlier call."""

    def build(*texts, language="en"):
        def documents(first):
            return (Document(f"d{number}", text) for number, text in enumerate(texts, first))

        build_index(tmp_path / "index", documents, language, append=True)
        return Index(tmp_path / "index")

    return build
