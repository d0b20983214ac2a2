"""Train the encoder of points: python recipes/themes/train.py DATA FOLDER

It needs the train extra, and downloads MiniLM. A stopped run resumes when it is started again.
"""

import argparse
import logging
import random
import shutil
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import numpy as np
import torch
from pretrained import english_counts, initial_table, minilm, reduced
from subjects import role_chances, typical_words
from torch import nn
from torch.nn import functional
from weighing import fitted_weighing

from examples import BANK, HERE, KEYS, issues_of, read_examples, with_copies
from proscons.models import points
from proscons.models.folder import Manifest, write_manifest
from proscons.text.labels import PRO
from proscons.training.courses import DevResult, accuracy, batches_by_length
from proscons.training.loop import fit
from proscons.training.networks.encoders import Encoder, token_mask
from proscons.training.networks.word_network import WordNetwork
from proscons.training.recipe import Recipe
from proscons.training.recipe_files import parse_changes

SIZE, HIDDEN, NEIGHBOUR = 128, 256, 32
SETTINGS = {
    "name": "points",
    "encoder": "cbow",
    "vector_size": SIZE,
    "max_length": 64,
    "word_dropout": 0.25,
    "dropout": 0.1,
    "learning_rate": 0.003,
    "vector_learning_rate": 0.005,
    "weight_decay": 0.05,
    "batch_size": 1024,
    "epochs": 6,
    "keep_epoch": "last",
    "metric": "accuracy",
}
TEMPERATURE = 0.06
# A name also counts for the points whose names are like it: wholly if it was mapped to none, and else by this share.
LIKENESS_TEMPERATURE, SHARED = 0.08, 0.15
# The weight of the second aim, that a finding's vector is near its own name's. That keeps what the bank lacks.
NAME_WEIGHT = 1.0
# The third aim is to choose among the issues of its own product, which lie closer together than the bank's points.
ISSUE_WEIGHT, ISSUE_TEMPERATURE = 2.5, 0.08
# Each point that a name may stand for also counts by the network's own chance of it, to this power.
SELF_TRUST = 0.3
NEVER = -1e4


class PointBody(Encoder):
    """Each word is corrected by its neighbours. Two weighted means and the maximum then pass one hidden layer."""

    def __init__(self, dropout):
        super().__init__()
        self.attention, self.skip = nn.Linear(SIZE, 2), nn.Linear(SIZE, SIZE)
        self.layers = nn.Sequential(
            nn.Linear(3 * SIZE, HIDDEN), nn.ReLU(), nn.Dropout(dropout), nn.Linear(HIDDEN, SIZE)
        )
        self.whole_words = nn.Dropout1d(dropout)
        # Narrowed first, which does as well as a whole convolution in a third of the time.
        self.narrow, self.window = nn.Linear(SIZE, NEIGHBOUR, bias=False), nn.Linear(3 * NEIGHBOUR, SIZE)
        self.window.weight.data *= 0.3

    def forward(self, vectors, lengths):
        vectors, mask = self.whole_words(vectors), token_mask(vectors, lengths)
        narrow = functional.pad(self.narrow(vectors), (0, 0, 1, 1))
        windows = torch.cat([narrow[:, :-2], narrow[:, 1:-1], narrow[:, 2:]], dim=2)
        vectors = vectors + self.window(windows).relu() * mask
        weights = (self.attention(vectors) + NEVER * (1 - mask)).softmax(dim=1)
        means = weights.transpose(1, 2) @ vectors
        maxima = vectors.max(dim=1).values if self.training else vectors.amax(dim=1)
        # The padding is zero, so without the ReLU it would show in the maximum.
        return self.skip(means[:, 0]) + self.layers(torch.cat([means.flatten(1), maxima.relu()], dim=1))


class PointNetwork(WordNetwork):
    def __init__(self, recipe, vocabulary, table, pretrained, targets):
        super().__init__(recipe, ("point",), vocabulary, table)
        self.body = PointBody(recipe.encoder.dropout)
        # What this learns from the words in the examples also moves the words that are in none.
        self.pretrained = torch.from_numpy(pretrained)
        self.from_pretrained = nn.Sequential(
            nn.Dropout(recipe.encoder.dropout),
            nn.Linear(pretrained.shape[1], HIDDEN, bias=False),
            nn.GELU(),
            nn.Linear(HIDDEN, SIZE, bias=False),
        )
        self.start_anchors, self.shifts = targets.anchors, nn.Parameter(torch.zeros_like(targets.anchors))
        self.biases = nn.Parameter(0.5 * torch.log(targets.counts + 1))
        self.issues = nn.Parameter(targets.issue_vectors.clone())

    def forward(self, ids, lengths):
        vectors, places = self.word_vectors(ids.numpy())
        vectors = vectors + self.from_pretrained(self.pretrained[self.own_rows(np.unique(ids))])
        return functional.normalize(self.body.from_words(vectors, places, lengths))

    @torch.no_grad()
    def save(self, folder):
        self.table.weight[: len(self.pretrained)] += self.from_pretrained.eval()(self.pretrained)
        super().save(folder)

    def penalty(self):
        return 0.0

    def anchors(self):
        return functional.normalize(self.start_anchors + self.shifts)


class Targets:
    """What each name asks of a finding: a vector, and a share for each point and lastly for a general verdict."""

    def __init__(self, examples, cache):
        uses = Counter((each.side, name) for each in examples for name in each.names)
        self.rows = {name: row for row, name in enumerate(uses)}
        self.vectors = torch.from_numpy(reduced(minilm([name for _, name in uses], cache), SIZE))
        columns = {point.key: column for column, point in enumerate(BANK)}
        own = torch.zeros(len(uses), len(BANK) + 1)
        for name, row in self.rows.items():
            if name in KEYS:
                own[row, [columns[key] for key in KEYS[name]]] = 1 / len(KEYS[name])
        weighted = own * torch.tensor(list(uses.values()))[:, None]
        self.counts = weighted.sum(dim=0)
        self.counts[-1] = sum(not each.names for each in examples)
        self.anchors = functional.normalize(weighted.T @ self.vectors + 1e-3)
        # A finding's side is known, so the other side's points are ruled out.
        self.closed = {
            side: torch.tensor([NEVER * (point.side != side) for point in BANK] + [0]) for side in ("con", PRO)
        }
        likeness = self.vectors @ self.anchors.T / LIKENESS_TEMPERATURE + torch.stack([self.closed[s] for s, _ in uses])
        like = functional.pad(likeness[:, :-1].softmax(dim=1), (0, 1))
        self.shares = torch.where(own.any(dim=1, keepdim=True), (1 - SHARED) * own + SHARED * like, like)
        issues = issues_of(examples)
        self.issue_vectors = self.vectors[[self.rows[side, name] for _, side, name in issues]]
        # For each side of each codebook, the number of each of its issues.
        self.codebooks = defaultdict(dict)
        for number, (codebook, side, name) in enumerate(issues):
            self.codebooks[codebook, side][name] = number

    def choices(self, examples):
        """The examples that have an issue, the issues of each one's codebook padded with -1, and their shares."""
        books = [self.codebooks[each.codebook, each.side] for each in examples]
        chosen = [at for at, each in enumerate(examples) if not books[at].keys().isdisjoint(each.names)]
        numbers = np.full((len(chosen), max(map(len, books))), -1)
        shares = np.zeros(numbers.shape, np.float32)
        for row, at in enumerate(chosen):
            numbers[row, : len(books[at])] = list(books[at].values())
            shares[row, : len(books[at])] = [name in examples[at].names for name in books[at]]
        return chosen, torch.from_numpy(numbers), functional.normalize(torch.from_numpy(shares), p=1)

    def of(self, examples, likelihoods):
        rows = [[self.rows[each.side, name] for name in each.names] for each in examples]
        flat = torch.tensor([row for own in rows for row in own], dtype=torch.long)
        offsets = torch.tensor([0, *np.cumsum(list(map(len, rows)))[:-1]])
        owners = torch.from_numpy(np.repeat(np.arange(len(rows)), list(map(len, rows))))
        likely = functional.normalize(self.shares[flat] * likelihoods[owners], p=1, eps=1e-30)
        shares = functional.embedding_bag(torch.arange(len(flat)), likely, offsets)
        vectors = functional.embedding_bag(flat, self.vectors, offsets)
        shares[:, -1] = torch.tensor([not own for own in rows])
        return shares, functional.normalize(vectors)


class PointCourse:
    def __init__(self, network, batch_size, targets, train, dev):
        self.network, self.batch_size, self.targets, self.train = network, batch_size, targets, train
        self.identity = repr(train).encode(errors="replace")
        self.dev = {}
        for language in ("en", "da", "sv", "no"):
            own = [each for each in dev if each.language == language and each.names]
            self.dev[language] = (network.encode([each.text for each in own]), own)

    def steps(self, generator):
        examples = with_copies(self.train, random.Random(generator.random()))
        encoded = self.network.encode([each.text for each in examples])
        batches = batches_by_length(encoded.lengths, np.ones(len(examples)), self.batch_size, generator)
        return [partial(self.step, encoded, examples, chosen) for chosen in batches]

    def step(self, encoded, examples, chosen):
        examples = [examples[at] for at in chosen]
        closed = torch.stack([self.targets.closed[each.side] for each in examples])
        vectors = self.network.run(encoded, chosen)
        logits = torch.addmm(closed + self.network.biases, vectors, self.network.anchors().T / TEMPERATURE)
        shares, name_vectors = self.targets.of(examples, (SELF_TRUST * logits.detach()).softmax(dim=1))
        distance = 1 - (vectors * name_vectors).sum(dim=1).mean()
        loss = functional.cross_entropy(logits, shares) + NAME_WEIGHT * distance
        return loss + ISSUE_WEIGHT * self.issue_loss(vectors, examples), accuracy(logits, shares)

    def issue_loss(self, vectors, examples):
        coded, numbers, shares = self.targets.choices(examples)
        issues = functional.embedding(numbers.clamp(min=0), functional.normalize(self.network.issues))
        logits = (issues * vectors[coded, None]).sum(dim=2) / ISSUE_TEMPERATURE + NEVER * (numbers < 0)
        return -(logits.log_softmax(dim=1) * shares).sum() / len(examples)

    @torch.no_grad()
    def dev_results(self):
        self.network.eval()
        found = {name: self.step(encoded, own, np.arange(len(own))) for name, (encoded, own) in self.dev.items()}
        return {name: DevResult(score, loss.item()) for name, (loss, score) in found.items()}


def save(network, targets, tables, folder):
    folder.mkdir(parents=True, exist_ok=True)
    network.save(folder)
    # No command trains on from this model, so torch's copy of the weights is not kept.
    (folder / "network.npz").unlink()
    arrays = {"anchors": network.anchors().detach(), "biases": network.biases.detach(), "counts": targets.counts}
    np.savez_compressed(folder / points.WEIGHTS, **arrays, **tables)
    # The weighing is fitted on the saved encoder, which cannot be loaded without one.
    np.savez(folder / points.WEIGHING, **dict.fromkeys(points.Weighing._fields, ()))
    for name in (points.BANK, points.TOPICS):
        shutil.copy(HERE / name, folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change a setting")
    parser.add_argument("--without", nargs="+", default=[], metavar="PATTERN", help="leave out these sources")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("proscons").setLevel(logging.INFO)
    recipe, folder = Recipe.of(SETTINGS | parse_changes(arguments.set)), arguments.folder
    torch.manual_seed(recipe.seed)
    # The softmax over so many points gives numbers near zero, on which processors are slow.
    torch.set_flush_denormal(True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    cache, checkpoint = str(folder.with_name("minilm")), folder.with_name(f"{folder.name}.checkpoint")
    train, dev, products = read_examples(arguments.data, arguments.without)
    targets = Targets(train + dev, cache)
    english = english_counts(arguments.data)
    table = initial_table(english, [each.text for each in train], SIZE, cache)
    network = PointNetwork(recipe, *table, targets)
    history = fit(network, recipe, PointCourse(network, recipe.run.batch_size, targets, train, dev), checkpoint)
    if history.interrupted:
        raise KeyboardInterrupt
    rows = network.vocabulary.rows
    roles = [role_chances(arguments.data, role, rows, list(english), cache) for role in ("aspect", "opinion")]
    tables = {"roles": np.stack(roles, axis=1), "typical": typical_words(train, rows)}
    save(network, targets, tables, folder)
    training = {"examples": dict(Counter(each.language for each in train)), "epochs": history.epochs}
    manifest = Manifest("points", (), recipe.encoder.max_length, TEMPERATURE, recipe.changed, training)
    write_manifest(folder, manifest)
    weighing = fitted_weighing(points.PointEncoder.load(folder), products)
    np.savez(folder / points.WEIGHING, **weighing._asdict())
    # Once more, since it holds a hash of each file.
    write_manifest(folder, manifest)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
