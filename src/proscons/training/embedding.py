"""Training word vectors with gensim."""

import random
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from proscons.errors import InputError, require_gensim
from proscons.models.lemmatised import lemmatised
from proscons.text.tokens import ChunkTokens


@dataclass(frozen=True)
class Embedding:
    method: Literal["fasttext", "word2vec"] = "fasttext"
    size: int = 100
    window: int = 5
    epochs: int = 5
    min_count: int = 5
    # The language, if the vectors are for lemmas.
    lemmas: str | None = None
    # Threads race for the weights, so a run with a seed takes only one.
    seed: int | None = None


def train_vectors(sentences: Iterable[str], embedding: Embedding) -> Any:
    """A skip-gram model of gensim's."""
    require_gensim()
    from gensim.models import FastText, Word2Vec

    cut, seed = ChunkTokens(), 1 if embedding.seed is None else embedding.seed
    if embedding.lemmas:
        sentences = lemmatised(sentences, embedding.lemmas)
    lines = [" ".join(cut.tokenize(sentence)) + "\n" for sentence in sentences]
    # The learning rate falls as the file is read, so no source may come last.
    random.Random(seed).shuffle(lines)
    settings = {"vector_size": embedding.size, "window": embedding.window, "min_count": embedding.min_count}
    common = {"sg": 1, "sample": 1e-4, "seed": seed, "workers": 3 if embedding.seed is None else 1, **settings}
    is_fasttext = embedding.method == "fasttext"
    model = FastText(min_n=4, max_n=5, bucket=500_000, **common) if is_fasttext else Word2Vec(**common)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.txt")
        corpus.write_text("".join(lines), encoding="utf-8")
        model.build_vocab(corpus_file=str(corpus))
        if not len(model.wv):
            raise InputError(f"no word occurs {embedding.min_count} times", "give more text, or lower {min_count}")
        model.train(corpus_file=str(corpus), total_words=model.corpus_total_words, epochs=embedding.epochs)
    return model
