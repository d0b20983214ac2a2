"""The peers, behind our interfaces. They need: pip install vaderSentiment fasttext-wheel bertopic"""

import random
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from proscons.text.labels import VERDICTS
from proscons.text.tokens import tokenize
from proscons.training.data.sources import Sources
from proscons.training.recipe_files import load_recipe

RECIPES = Path(__file__).parents[1] / "recipes" / "bundled"


def one_hot(labels):
    return np.eye(3, dtype=np.float32)[[VERDICTS.index(label) for label in labels]]


class Vader:
    """With its authors' thresholds of ±0.05."""

    labels = VERDICTS

    def __init__(self):
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        self.score = SentimentIntensityAnalyzer().polarity_scores

    def predict_proba(self, sentences):
        scores = [self.score(sentence)["compound"] for sentence in sentences]
        return one_hot("pro" if score >= 0.05 else "con" if score <= -0.05 else "neutral" for score in scores)


class FastText:
    """With word pairs, trained on the bundled model's labelled sentences, by their weights."""

    labels = VERDICTS

    def __init__(self, data):
        import fasttext

        recipe = load_recipe(str(RECIPES / "gold.toml"))
        sources, draw = Sources(data, recipe), random.Random(0)
        lines = [
            f"__label__{example.label} {self.prepare(example.text)}\n"
            for source in recipe.data.train
            for example in sources.train(source)
            for _ in range(int(source.weight + draw.random()))
        ]
        draw.shuffle(lines)
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
            file.writelines(lines)
            file.flush()
            self.model = fasttext.train_supervised(
                file.name, epoch=10, lr=0.2, wordNgrams=2, dim=50, bucket=500_000, thread=1, verbose=0
            )

    @staticmethod
    def prepare(sentence):
        return " ".join(tokenize(sentence))

    def predict_proba(self, sentences):
        labels, _ = self.model.predict(list(map(self.prepare, sentences)))
        return one_hot(label.removeprefix("__label__") for (label,) in labels)


@cache
def minilm(is_english):
    from sentence_transformers import SentenceTransformer

    name = "all-MiniLM-L6-v2" if is_english else "paraphrase-multilingual-MiniLM-L12-v2"
    return SentenceTransformer(f"sentence-transformers/{name}", device="cpu")


def bertopic_groups(texts, is_english, least_size=5):
    """Each topic's texts, by their places. It has BERTopic's default models, with a seed and smaller topics."""
    from bertopic import BERTopic
    from umap import UMAP

    reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=0)
    model = BERTopic(embedding_model=minilm(is_english), umap_model=reducer, min_topic_size=least_size)
    topics = np.array(model.fit_transform(texts)[0])
    return [np.flatnonzero(topics == topic).tolist() for topic in set(topics.tolist()) - {-1}]
