"""What the encoder of points takes over from MiniLM: a vector to start from for each word, and one for each name."""

import shelve
from collections import Counter, defaultdict
from itertools import islice

import numpy as np
import torch

from examples import glossary
from proscons.arrays import unit_rows
from proscons.formats.corpora.points import source_rows
from proscons.formats.corpora.vectors import WordVectors
from proscons.models.vocabulary import Vocabulary
from proscons.text.tokens import ChunkTokens
from proscons.training.networks.initial_table import fill_table

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
ENGLISH_WORDS, REVIEWS_EACH, BUCKETS = 32_000, 5000, 40_000
# A word that English reviews use this often keeps its English sense, though a glossary has another.
FIRMLY_ENGLISH = 150
SPREAD = 0.4


def minilm(texts, cache):
    """Unit vectors. `cache` is a file that keeps them from run to run."""
    with shelve.open(cache) as kept:
        known = kept.get("vectors", {})
        if new := sorted(set(texts).difference(known), key=len):
            from transformers import AutoModel, AutoTokenizer

            tokenizer, model = AutoTokenizer.from_pretrained(MINILM), AutoModel.from_pretrained(MINILM).eval()
            for at in range(0, len(new), 256):
                batch = tokenizer(new[at : at + 256], padding=True, truncation=True, return_tensors="pt")
                with torch.inference_mode():
                    summed = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(dim=1)
                known |= zip(new[at : at + 256], unit_rows(summed.numpy()).astype(np.float16), strict=True)
            kept["vectors"] = known
    return np.array([known[text] for text in texts], np.float32)


def reduced(vectors, size):
    """Centred, on their principal axes, and at length 1."""
    vectors = vectors - vectors.mean(axis=0)
    return unit_rows(vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :size])


def english_counts(data):
    cut, counts = ChunkTokens(), Counter()
    for path in sorted([*data.glob("en/customers/*"), *data.glob("en/reviews/*")]):
        counts.update(word for row in islice(source_rows(path), REVIEWS_EACH) for word in cut.tokenize(row["text"]))
    return Counter(dict(counts.most_common(ENGLISH_WORDS)))


def initial_table(counts, texts, size, cache):
    """The vocabulary, its table, and each word's whole MiniLM vector, of which the table starts as the first part.

    A Nordic word starts as its English gloss, and any other word as its subwords suggest.
    """
    cut, english = ChunkTokens(), list(counts)
    vectors = dict(zip(english, reduced(minilm(english, cache), None), strict=True))
    senses = defaultdict(list)
    for glosses in (glossary("no", 0, 1), glossary("da", 0, 2), glossary("sv", 0, 2), glossary("en", 1, 0)):
        for word, equivalents in glosses.items():
            senses[word] += [vectors[each] for gloss in equivalents for each in gloss.split() if each in vectors]
    for word, own in senses.items():
        if own and word.isalpha() and counts[word] < FIRMLY_ENGLISH:
            vectors[word] = unit_rows(np.sum(own, axis=0))
    seen = Counter(word for text in texts for word in cut.tokenize(text))
    vocabulary = Vocabulary(list(dict.fromkeys([*vectors, *(word for word in seen if seen[word] > 2)])), BUCKETS)
    table = np.zeros((vocabulary.size, size), np.float32)
    whole = np.zeros((1 + len(vocabulary.rows), len(vectors["the"])), np.float32)
    whole[1 : 1 + len(vectors)] = list(vectors.values())
    starts = unit_rows(whole[1 : 1 + len(vectors), :size]) * SPREAD * size**0.5
    fill_table(table, vocabulary, WordVectors(list(vectors), starts))
    return vocabulary, table, whole * whole.shape[1] ** 0.5
