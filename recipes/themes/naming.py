"""Learning which words name points: "hinge" and "loose" do, but "the", "yesterday" and people's names do not."""

from collections import Counter

import numpy as np
import torch
from torch import nn

from examples import glossary
from proscons.text.tokens import ChunkTokens

HIDDEN, STEPS = 64, 600
# Words that share so many first letters count as forms of one word.
STEM = 5
# A frequent word weighs no more than one seen so often, since it is the rare ones that must be guessed.
MOST_WEIGHT = 20


def naming_shares(examples):
    """For each word: how many English findings with a name have it, and in what share of those the name has it too."""
    cut, seen, named = ChunkTokens(), Counter(), Counter()
    for each in examples:
        if each.language == "en" and each.names and each.text not in each.names:
            stems = {word[:STEM].rstrip("s") for name in each.names for word in cut.tokenize(name)}
            words = set(cut.tokenize(each.text))
            seen.update(words)
            named.update(word for word in words if word[:STEM].rstrip("s") in stems)
    shares = {word: (count, named[word] / count) for word, count in seen.items()}
    for glosses in (glossary("no", 0, 1), glossary("da", 0, 2), glossary("sv", 0, 2), glossary("en", 1, 0)):
        for word, equivalents in glosses.items():
            known = [shares[each] for each in equivalents[0].split() if each in seen]
            if known and seen[word] < MOST_WEIGHT:
                shares[word] = max(known, key=lambda pair: pair[1])
    return shares


def naming_weights(examples, stored):
    shares = naming_shares(examples)
    counts, targets = torch.tensor(list(shares.values())).T
    vectors = torch.from_numpy(stored.vectors(list(shares)))
    hidden, output = nn.Linear(vectors.shape[1], HIDDEN), nn.Linear(HIDDEN, 1)
    network = nn.Sequential(nn.Dropout(0.1), hidden, nn.ReLU(), output)
    optimizer = torch.optim.AdamW(network.parameters(), 0.005, weight_decay=0.1)
    for _ in range(STEPS):
        chosen = torch.multinomial(counts.clamp(max=MOST_WEIGHT), 2048, replacement=True)
        nn.functional.binary_cross_entropy_with_logits(network(vectors[chosen])[:, 0], targets[chosen]).backward()
        optimizer.step()
        optimizer.zero_grad()
    with torch.no_grad():
        return np.vstack([hidden.weight.T, hidden.bias]), np.append(output.weight[0], output.bias)
