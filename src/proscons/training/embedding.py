"""Training word vectors with gensim."""

import random
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from proscons.errors import InputError
from proscons.text.tokens import ChunkTokens

Method = Literal["fasttext", "word2vec"]


def train_vectors(sentences: Iterable[str], method: Method, size: int, epochs: int, min_count: int, seed: int) -> Any:
    """Skip-gram vectors, as gensim's KeyedVectors."""
    from gensim.models import FastText, Word2Vec

    cut = ChunkTokens()
    lines = [" ".join(cut.tokenize(sentence)) + "\n" for sentence in sentences]
    # The learning rate falls as the file is read, so no source may come last.
    random.Random(seed).shuffle(lines)
    settings = {"vector_size": size, "sg": 1, "min_count": min_count, "sample": 1e-4, "seed": seed, "epochs": epochs}
    model = FastText(min_n=4, max_n=5, bucket=500_000, **settings) if method == "fasttext" else Word2Vec(**settings)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.txt")
        corpus.write_text("".join(lines), encoding="utf-8")
        model.build_vocab(corpus_file=str(corpus))
        if not len(model.wv):
            raise InputError(f"no word occurs {min_count} times; give more text, or lower --min-count")
        model.train(corpus_file=str(corpus), total_words=model.corpus_total_words, epochs=epochs)
    return model.wv
