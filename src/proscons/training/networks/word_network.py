"""A table of word and subword vectors under an encoder and a head; written to a folder and read back."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from proscons.arrays import joined_ranges
from proscons.models.batches import Encoded
from proscons.models.classifier import Floats, Integers
from proscons.models.folder import Manifest
from proscons.models.lemmatised import lemmatised
from proscons.models.network import NETWORK
from proscons.models.vocabulary import Vocabulary, read_vectors, write_vectors
from proscons.text.tokens import ChunkTokens
from proscons.training.networks.context import ContextEncoder
from proscons.training.networks.convolution import ConvolutionEncoder
from proscons.training.networks.encoders import Encoder
from proscons.training.networks.export import export_graph, load_weights, save_weights
from proscons.training.networks.feed_forward import BagEncoder
from proscons.training.networks.network import Network
from proscons.training.networks.recurrence import RecurrentEncoder
from proscons.training.networks.stack import StackEncoder
from proscons.training.recipe import Recipe
from proscons.training.settings.encoders import CnnSettings, DilatedSettings, StackSettings, WordSettings

# The ONNX graph fuses and reorders weights, so torch's own copy is stored beside it.
_TORCH_WEIGHTS = "network.npz"
_ENCODERS: dict[str, Callable[[Any], Encoder]] = {
    "context": ContextEncoder,
    "stack": StackEncoder,
    "bow": BagEncoder,
    "cbow": BagEncoder,
    "cnn": ConvolutionEncoder,
    "lstm": RecurrentEncoder,
}
# Smaller batches spend longer on the way to a GPU than they save there.
_LEAST_CUDA_BATCH = 512


def _distinct(numbers: Integers, limit: int) -> tuple[Integers, Integers]:
    """`np.unique` with its inverse, without a sort."""
    is_present = np.zeros(limit, bool)
    is_present[numbers] = True
    distinct = np.flatnonzero(is_present)
    places = np.empty(limit, np.int64)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[numbers]


class Body(nn.Module):
    """All that lies above the word vectors: the part that is exported to ONNX."""

    def __init__(self, settings: WordSettings, classes: int) -> None:
        super().__init__()
        self.encoder = _ENCODERS[settings.name](settings)
        self.dropout = nn.Dropout(settings.dropout)
        self.head = nn.Linear(self.encoder.size, classes)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        return self.classify(self.encoder(vectors, lengths))

    def classify(self, sentences: Tensor) -> Tensor:
        logits: Tensor = self.head(self.dropout(sentences))
        return logits


class WordNetwork(Network):
    kind = "network"

    def __init__(
        self, recipe: Recipe, labels: tuple[str, ...], vocabulary: Vocabulary, table: Floats, idf: Floats | None = None
    ) -> None:
        """With `idf`, each row of the table counts that many times."""
        super().__init__(labels)
        settings = recipe.encoder
        assert isinstance(settings, WordSettings)
        self.settings = settings
        self.vocabulary = vocabulary
        # Gradients of the table are sparse: a step touches only the rows of its batch's words.
        self.table = nn.Embedding.from_pretrained(torch.from_numpy(table), freeze=settings.frozen_vectors, sparse=True)
        self._idf = np.ones(len(table), np.float32) if idf is None else idf
        # Training finds the part of wide pretrained vectors that matters, and only that part is saved.
        width = settings.width if isinstance(settings, DilatedSettings) else table.shape[1]
        self.projection = nn.Identity() if width == table.shape[1] else nn.Linear(table.shape[1], width, bias=False)
        self.body = Body(settings, len(labels))
        # Every word encoded so far. The empty word, number 0, is the padding.
        self._words = {"": 0}
        self._bags = vocabulary.bags([""])
        gains_by_cuda = isinstance(settings, DilatedSettings) and recipe.run.batch_size >= _LEAST_CUDA_BATCH
        if gains_by_cuda and torch.cuda.is_available():
            self._move("cuda")

    def _move(self, device: str) -> None:
        self.device = torch.device(device)
        self.to(self.device)

    @classmethod
    def load(cls, folder: Path, manifest: Manifest, recipe: Recipe | None = None) -> Self:
        """The folder's network. A recipe of the same shape may bring other settings for training on."""
        vocabulary, table, scales = read_vectors(folder)
        network = cls(recipe or Recipe.of(manifest.recipe), manifest.labels, vocabulary, table * scales[:, None])
        load_weights(network.body, folder / _TORCH_WEIGHTS)
        return network

    def encode(self, texts: Sequence[str]) -> Encoded:
        texts = lemmatised(texts, self.settings.language) if self.settings.lemmas else texts
        ids = self.word_numbers(texts)
        lengths = np.fromiter(map(len, ids), np.int64, len(ids))
        return Encoded.of(np.fromiter(chain.from_iterable(ids), np.int64), lengths, self.settings.max_length)

    def word_numbers(self, texts: Sequence[str]) -> list[list[int]]:
        cut, words = ChunkTokens(), self._words
        ids = [[words.setdefault(word, len(words)) for word in cut.tokenize(text)] for text in texts]
        self._bags = self.vocabulary.bags(list(words))
        return ids

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        vectors, places = self.word_vectors(ids.numpy())
        return self.body.classify(self.body.encoder.from_words(vectors, places, lengths.to(self.device)))

    def own_rows(self, ids: Integers) -> Integers:
        """Each word's row in the table, which is 0 if it is not in the vocabulary."""
        return self._bags.rows[self._bags.offsets[ids]]

    def word_vectors(self, ids: Integers) -> tuple[Tensor, Tensor]:
        """Each distinct word's vector once, and for each id its row among those."""
        words, places = _distinct(ids, len(self._words))
        firsts = self._bags.offsets[words]
        sizes = self._bags.offsets[words + 1] - firsts
        offsets = np.cumsum(sizes) - sizes
        entries = joined_ranges(firsts, sizes)
        rows, weights = self._bags.rows[entries], self._bags.weights[entries]
        if words[0] == 0:
            weights[: sizes[0]] = 0
        if self.training and self.settings.word_dropout:
            # Treating known words as unknown teaches their subwords to stand in for them.
            rows[offsets[torch.rand(len(words)).numpy() < self.settings.word_dropout]] = 0
        distinct, bag_rows = _distinct(rows, self.vocabulary.size)

        def sent(array: NDArray[Any]) -> Tensor:
            return torch.from_numpy(array).to(self.device)

        vectors = functional.embedding_bag(
            sent(bag_rows),
            self.table(sent(distinct)),
            sent(offsets),
            mode="sum",
            per_sample_weights=sent(weights * self._idf[rows]),
        )
        return self.projection(vectors), sent(places)

    def kernels(self) -> AbstractContextManager[object]:
        # oneDNN compiles a convolution anew for each shape of batch, which takes a stack longer than running it.
        if isinstance(self.settings, StackSettings):
            return torch.backends.mkldnn.flags(enabled=False, allow_tf32=None)
        return super().kernels()

    def penalty(self) -> Tensor | float:
        encoder, settings = self.body.encoder, self.settings
        penalty = settings.head_l2 and settings.head_l2 * self.body.head.weight.square().sum()
        if isinstance(settings, CnnSettings) and isinstance(encoder, ConvolutionEncoder) and settings.convolution_l2:
            return penalty + settings.convolution_l2 * encoder.filters.square().sum()
        return penalty

    def constrain(self) -> None:
        if self.settings.max_norm is not None:
            self.body.head.weight.detach().renorm_(2, 0, self.settings.max_norm)

    def save(self, folder: Path) -> None:
        self.eval()
        self._move("cpu")
        table = self.projection(self.table.weight).detach().numpy() * self._idf[:, None]
        write_vectors(folder, self.vocabulary, table)
        save_weights(self.body, folder / _TORCH_WEIGHTS)
        export_graph(self.body, folder / NETWORK, example_batch(table.shape[1]), ["logits"])


def example_batch(width: int) -> dict[str, Tensor]:
    return {"vectors": torch.ones(2, 7, width), "lengths": torch.tensor([7, 3])}
