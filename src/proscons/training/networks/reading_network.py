"""A stack with the layers that read whole reviews; written to a folder and read back."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from proscons.models.classifier import Floats
from proscons.models.folder import Manifest
from proscons.models.reader import CONTEXT, DIVIDER
from proscons.models.vocabulary import Vocabulary, read_vectors
from proscons.training.networks.encoders import token_mask
from proscons.training.networks.export import export_graph, load_weights, save_weights
from proscons.training.networks.reader import Context, CutHead, PieceFeatures, chosen_cuts, piece_masks
from proscons.training.networks.stack import StackEncoder
from proscons.training.networks.word_network import Body, WordNetwork, example_batch
from proscons.training.recipe import Recipe

_READING_WEIGHTS = "reading.npz"


class Divider(nn.Module):
    """From a batch of sentences to their pieces. It shares the layers of the network that judges sentences alone."""

    def __init__(self, body: Body, cuts: CutHead, features: PieceFeatures) -> None:
        super().__init__()
        assert isinstance(body.encoder, StackEncoder)
        self.encoder, self.head, self.cuts, self.features = body.encoder, body.head, cuts, features

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For each piece: its sentence's row, its first token, and its features."""
        mask = token_mask(vectors, lengths)
        states, sentences, odds = self.read(vectors, mask)
        rows, firsts, own_tokens = piece_masks(chosen_cuts(odds, mask.squeeze(2)))
        return rows, firsts, self.describe(states, sentences, rows, own_tokens)

    def read(self, vectors: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each token's state, each sentence's vector, and each token's log odds of opening a piece."""
        image = self.encoder.image(vectors, mask)
        states = image.squeeze(0).permute(1, 2, 0)
        sentences = self.encoder.pooled(states)
        return states, sentences, self.cuts(image, sentences)

    def describe(self, states: Tensor, sentences: Tensor, rows: Tensor, own_tokens: Tensor) -> Tensor:
        pieces = self.encoder.pooled(states.index_select(0, rows) * own_tokens[..., None].to(states.dtype))
        features: Tensor = self.features(self.head(pieces), pieces, sentences, rows)
        return features


class _ReadingLayers(nn.Module):
    def __init__(self, body: Body) -> None:
        super().__init__()
        assert isinstance(body.encoder, StackEncoder)
        self.cuts = CutHead(body.encoder.hidden.in_features + 1, body.encoder.size)
        self.features = PieceFeatures(body.encoder.size)
        self.context = Context(body.head.out_features)


class ReadingNetwork(WordNetwork):
    """Trained on sentences alone, it keeps its reading layers, which go on correcting the new verdicts by context."""

    kind = "reader"

    def __init__(self, recipe: Recipe, labels: tuple[str, ...], vocabulary: Vocabulary, table: Floats) -> None:
        super().__init__(recipe, labels, vocabulary, table)
        self.reading = _ReadingLayers(self.body).to(self.device)

    def divider(self) -> Divider:
        return Divider(self.body, self.reading.cuts, self.reading.features)

    @classmethod
    def load(cls, folder: Path, manifest: Manifest, recipe: Recipe | None = None) -> Self:
        """A stack that only knows sentences gets new reading layers."""
        network = super().load(folder, manifest, recipe)
        if manifest.kind == cls.kind:
            load_weights(network.reading, folder / _READING_WEIGHTS)
        return network

    @classmethod
    def grown(cls, folder: Path, manifest: Manifest, recipe: Recipe, words: Mapping[str, str | None]) -> Self:
        """With rows for the words that it lacks. Each starts as the word that it is mapped to, or else as it was."""
        network, stored = cls.load(folder, manifest, recipe), read_vectors(folder)
        known = stored.vocabulary.rows
        new = [word for word in words if word not in known]
        models = [like if (like := words[word]) in known else word for word in new]
        table = network.table.weight.detach().cpu().numpy()
        rows = table[0] + stored.vectors(list(map(str, models))) - stored.vectors(new)
        grown = cls(
            recipe,
            manifest.labels,
            Vocabulary([*known, *new], stored.vocabulary.buckets),
            np.insert(table, 1 + len(known), rows, axis=0),
        )
        grown.body, grown.reading = network.body, network.reading
        return grown

    def save(self, folder: Path) -> None:
        super().save(folder)
        save_weights(self.reading, folder / _READING_WEIGHTS)
        example = example_batch(self.table.embedding_dim)
        export_graph(self.divider(), folder / DIVIDER, example, ["rows", "firsts", "features"])
        pieces = {"features": torch.ones(3, sum(self.reading.context.sizes)), "reviews": torch.tensor([0, 0, 1])}
        export_graph(self.reading.context, folder / CONTEXT, pieces, ["logits"])
