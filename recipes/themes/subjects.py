"""For finding themes that the bank lacks: which words are things or verdicts, and which each point is known by."""

from collections import Counter, defaultdict

import numpy as np
import torch
from pretrained import minilm
from torch import nn

from examples import BANK, KEYS, TRANSLATIONS, glossary
from proscons.formats.corpora.points import source_rows
from proscons.text.tokens import ChunkTokens

STEPS, LEAST_SEEN = 800, 3
# A word has a role if people marked it so in this share of its uses.
MARKED_SHARE = 0.08
# A frequent word weighs no more than one seen so often, since it is the rare ones that must be guessed.
MOST_WEIGHT = 30
# A point is known by the words that stand in this share of its examples in some language, and in two at least.
TYPICAL_SHARE = 0.1


def marked_shares(data, role):
    """For each English word: how often it occurs where people marked spans, and in what share it ends one.

    The role is "aspect" or "opinion".
    """
    cut, seen, marked = ChunkTokens(), Counter(), Counter()
    for path in (data / "en/spans/dmaste.jsonl.xz", data / "en/spans/memd.jsonl.xz"):
        for row in source_rows(path):
            if row["part"].endswith("train"):
                spans = [each[role]["text"] for each in row.get("quads") or row.get("triplets") or () if each[role]]
                seen.update(set(cut.tokenize(row["text"])))
                marked.update({word for span in spans for word in cut.tokenize(span)[-1:]})
    return {word: (count, marked[word] / count) for word, count in seen.items() if count >= LEAST_SEEN}


def role_chances(data, role, words, english, cache):
    """For each word, the chance that it has that role. It is -1 for a word that is not English and has no gloss."""
    shares = marked_shares(data, role)
    taught = [word for word in english if word in shares]
    counts, targets = torch.tensor([shares[word] for word in taught]).T
    vectors = 10 * torch.from_numpy(minilm(taught, cache))
    network = nn.Sequential(nn.Dropout(0.3), nn.Linear(vectors.shape[1], 64), nn.ReLU(), nn.Linear(64, 1))
    optimizer = torch.optim.AdamW(network.parameters(), 0.002, weight_decay=0.3)
    for _ in range(STEPS):
        chosen = torch.multinomial(counts.clamp(max=MOST_WEIGHT), 512, replacement=True)
        has_role = (targets[chosen] >= MARKED_SHARE).float()
        nn.functional.binary_cross_entropy_with_logits(network(vectors[chosen])[:, 0], has_role).backward()
        optimizer.step()
        optimizer.zero_grad()
    with torch.no_grad():
        guessed = network.eval()(10 * torch.from_numpy(minilm(english, cache)))[:, 0].sigmoid().tolist()
    chances = dict(zip(english, guessed, strict=True))
    glossed = defaultdict(list)
    for glosses in (glossary("no", 0, 1), glossary("da", 0, 2), glossary("sv", 0, 2), glossary("en", 1, 0)):
        for word, equivalents in glosses.items():
            glossed[word] += [chances[last] for each in equivalents if (last := each.split()[-1]) in chances]
    chances |= {word: np.mean(own) for word, own in glossed.items() if own and word not in shares}
    return np.array([chances.get(word, -1) for word in words], np.float16)


def typical_words(examples, rows):
    """Sorted pairs of a word's row in the vocabulary and a point's number."""
    cut, numbers = ChunkTokens(), {point.key: number for number, point in enumerate(BANK)}
    totals, uses = Counter(), Counter()
    for each in examples:
        for point in {numbers[keys[0]] for name in each.names if len(keys := KEYS.get((each.side, name), ())) == 1}:
            totals[point, each.language] += 1
            uses.update((point, each.language, word) for word in set(cut.tokenize(each.text)))
    typical = {
        (point, language, word)
        for (point, language, word), count in uses.items()
        if count >= max(2, TYPICAL_SHARE * totals[point, language])
    }
    for number, point in enumerate(BANK):
        typical |= {
            (number, code.replace("nb", "no"), word)
            for code, name in point.names.items()
            for word in cut.tokenize(name)
        }
    # Twice, so that an English word reaches Danish and Swedish by way of Norwegian.
    for _ in range(2):
        typical |= {
            (point, "no", other)
            for point, language, word in typical
            for glosses, _ in TRANSLATIONS[language]
            for other in glosses.get(word, ())
        }
    return np.array(sorted({(rows[word], point) for point, _, word in typical if word in rows}), np.int32)
