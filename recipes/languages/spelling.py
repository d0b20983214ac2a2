"""Train the weights of text/spelling.py: python recipes/languages/spelling.py DATA

It needs the train extra and wordfreq. Words are drawn by how common they are in wordfreq's lists (Speer 2022) and, for
the supported languages, in the reviews, which bring nynorsk, product names and typos. The languages that wordfreq lacks
come from simplemma's dictionaries.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from simplemma.strategies import DefaultDictionaryFactory
from wordfreq import available_languages, get_frequency_dict

from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.text.language import lower_words
from proscons.text.spelling import BUCKETS, LANGUAGES, SCALE, WEIGHTS, features

WRITTEN = Path(__file__).parents[1] / "written"
MOST_WORDS = 100_000
STEPS, WORDS_EACH = 3000, 100
# Below 1, rare words are drawn more often than they occur: it is they that a doubtful text is made of.
FLATTENING = 0.8


def counted(paths):
    return Counter(
        word for review in read_reviews(sorted(paths), ReadOptions()) for word in lower_words(review.text or "")
    )


def drawn(frequencies, count, random):
    words, weights = zip(*Counter(frequencies).most_common(MOST_WORDS), strict=True)
    weights = np.array(weights) ** FLATTENING
    return [words[at] for at in random.choice(len(words), count, p=weights / weights.sum())]


def listed(language):
    if language in available_languages():
        shares = get_frequency_dict(language)
    else:
        # A dictionary has no counts, but short words are the common ones.
        shares = {
            word: len(word) ** -6 for word in DefaultDictionaryFactory().get_dictionary(language) if len(word) > 1
        }
    return {word: share for word, share in shares.items() if lower_words(word) == [word]}


def main(data):
    random = np.random.default_rng(0)
    sources = {
        "en": [listed("en"), counted(data.glob("en/reviews/*"))],
        "no": [listed("nb"), counted(data.glob("no/norec/*_train_1*")), counted(WRITTEN.glob("n*.tsv"))],
        "da": [listed("da"), counted(data.glob("da/trustpilot*"))],
        "sv": [listed("sv"), counted(data.glob("sv/swerec*"))],
    }
    columns = []
    for language in LANGUAGES:
        own = sources.get(language) or [listed(language)]
        words = [word for source in own for word in drawn(source, STEPS * WORDS_EACH // len(own), random)]
        columns.append(random.permutation(np.array(words, object)).reshape(STEPS, WORDS_EACH))
    table = torch.nn.EmbeddingBag.from_pretrained(torch.zeros(BUCKETS, len(LANGUAGES)), freeze=False, mode="sum")
    optimizer = torch.optim.AdamW(table.parameters(), 0.05, weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, STEPS)
    gold = torch.arange(len(LANGUAGES)).repeat_interleave(WORDS_EACH)
    for words in np.hstack(columns):
        torch.nn.functional.cross_entropy(table(*map(torch.from_numpy, features(words))), gold).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    np.save(WEIGHTS, np.rint(table.weight.detach().numpy() * SCALE).clip(-127, 127).astype(np.int8))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
