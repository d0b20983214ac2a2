"""An epoch of cnn-random on MR, beside the same network in plain PyTorch.

python benchmarks/training_speed.py DATA_FOLDER [--epochs N] [--sentences N]

Both train on the first of ten folds, with the same tokens, starting weights and optimiser. The plain one pads every
sentence to 64 tokens and updates the whole table of vectors at each step. An epoch's time includes scoring the dev set.
"""

import argparse
import random
import statistics
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from proscons.formats.corpora.labelled import read_examples
from proscons.formats.tables.records import ReadOptions
from proscons.text.tokens import tokenize
from proscons.training.build import new_network
from proscons.training.courses import SentenceCourse
from proscons.training.experiments.splits import Design
from proscons.training.loop import fit
from proscons.training.recipe_files import load_recipe

PADDED_LENGTH = 64


class PlainCnn(nn.Module):
    def __init__(self, start, recipe):
        super().__init__()
        self.rows, self.margin = start.vocabulary.rows, max(recipe.encoder.widths) - 1
        self.table = nn.Embedding.from_pretrained(start.table.weight.detach().clone(), freeze=False, padding_idx=0)
        self.convolutions = nn.ModuleList(
            nn.Conv1d(recipe.encoder.vector_size, recipe.encoder.maps, width) for width in recipe.encoder.widths
        )
        for convolution, taps in zip(
            self.convolutions, start.body.encoder.filters.split(recipe.encoder.widths), strict=True
        ):
            convolution.load_state_dict({"weight": taps.permute(1, 2, 0), "bias": torch.zeros(recipe.encoder.maps)})
        self.dropout = nn.Dropout(recipe.encoder.dropout)
        self.head = nn.Linear(start.body.encoder.size, len(start.labels))
        self.head.load_state_dict(start.body.head.state_dict())

    def encode(self, data):
        rows = ([0] * self.margin + [self.rows.get(word, 0) for word in tokenize(text)] for text in data.texts)
        return torch.tensor([(row + [0] * PADDED_LENGTH)[:PADDED_LENGTH] for row in rows]), torch.from_numpy(data.gold)

    def forward(self, ids):
        vectors = self.table(ids).transpose(1, 2)
        return self.head(self.dropout(torch.cat([layer(vectors).relu().amax(2) for layer in self.convolutions], 1)))

    @torch.no_grad()
    def accuracy(self, ids, gold):
        self.eval()
        return (torch.cat([self(batch) for batch in ids.split(100)]).argmax(1) == gold).float().mean().item()


def plain(recipe, split):
    network = PlainCnn(new_network(recipe, split.train)[0], recipe)
    optimizer = torch.optim.Adadelta(network.parameters(), recipe.run.learning_rate, recipe.run.rho)
    (ids, gold), dev, test = map(network.encode, (split.train, split.dev, split.test))
    seconds, best = [], (0, 0)
    for _ in range(recipe.run.epochs):
        started = time.perf_counter()
        network.train()
        for batch in torch.randperm(len(ids)).split(recipe.run.batch_size):
            optimizer.zero_grad()
            functional.cross_entropy(network(ids[batch]), gold[batch]).backward()
            optimizer.step()
            network.head.weight.detach().renorm_(2, 0, recipe.encoder.max_norm)
        score = network.accuracy(*dev)
        seconds.append(time.perf_counter() - started)
        if score > best[0]:
            best = (score, network.accuracy(*test))
    return statistics.median(seconds), *best


def ours(recipe, split):
    network, recipe = new_network(recipe, split.train)
    times = [time.perf_counter()]
    course = SentenceCourse(network, recipe.run, split.train, {"dev": split.dev})
    history = fit(network, recipe, course, watch=lambda _: times.append(time.perf_counter()))
    test = np.mean(network.logits(network.encode(split.test.texts)).argmax(axis=1) == split.test.gold)
    return statistics.median(np.diff(times)), history.epochs[history.best_epoch - 1]["dev_score"], test


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--sentences", type=int, help="use only so many, to try the script out")
    arguments = parser.parse_args()
    examples = read_examples([arguments.data / "en/mr"], ReadOptions())
    if arguments.sentences:
        examples = random.Random(0).sample(examples, arguments.sentences)
    recipe = replace(load_recipe("cnn-random"), epochs=arguments.epochs)
    split = Design("MR", examples, folds=10).splits(recipe.seed)[0]
    results = {"Plain PyTorch": plain(recipe, split), "`cnn-random`": ours(recipe, split)}
    setting = f"{recipe.run.epochs} epochs, {torch.get_num_threads()} threads"
    print(f"| {setting} | Median epoch, s | Sentences/s | Speed-up | Dev | Test |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, (seconds, dev, test) in results.items():
        speed = f"{len(split.train.texts) / seconds:,.0f} | {results['Plain PyTorch'][0] / seconds:.1f}"
        print(f"| {name} | {seconds:.1f} | {speed} | {100 * dev:.1f} | {100 * test:.1f} |")


if __name__ == "__main__":
    main()
