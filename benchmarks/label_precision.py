"""How often the labels of `proscons label` are right.

python benchmarks/label_precision.py DATA                 precision and coverage
python benchmarks/label_precision.py DATA --sample FILE   draw sentences to label, shuffled and without their strategy

The sentences are from the test fifth of each set. Their labels are model-labelled, and are kept in
label_precision.tsv under a hash of the text. Other weights match other sentences, so fewer are then checked.
"""

import argparse
import csv
import hashlib
import random
from collections import Counter
from pathlib import Path

from box_data import markdown, read, split_of
from scipy.stats import binomtest

from proscons.labelling.matching import all_keyphrases, match_reviews
from proscons.labelling.reviews import prepare
from proscons.text.labels import CON, MIXED, PRO

LABELS = Path(__file__).with_suffix(".tsv")
ENGLISH = ("trustedreviews", "newegg", "capterra", "kbb", "inline_games", "inline_products", "inline_hospitality")
NORWEGIAN = "no/norec/pros_cons_boxes.jsonl"
MOST_REVIEWS = 2500
# How many of each set's matches are drawn.
DRAWN = {("meaning", "local"): 32, ("ordered", "global"): 14}


def key(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def test_sentences(data):
    """For each set and strategy, the test sentences with their matches. The global lists are the whole set's."""
    for path in (*(f"en/pros_cons/{name}.*" for name in ENGLISH), NORWEGIAN):
        reviews = [prepare(review) for review in read(data, path)[:MOST_REVIEWS]]
        # The Norwegian reviews are few, and nothing was chosen on them.
        tested = [review for review in reviews if path == NORWEGIAN or split_of(review) == "test"]
        texts = [text for review in tested for text in review.sentences]
        for strategy in DRAWN:
            matches = [match for own in match_reviews(tested, *strategy, all_keyphrases(reviews)) for match in own]
            yield strategy, list(zip(texts, matches, strict=True))


def write_sample(data, path):
    """The sentences go to `path`, and their hashes to the file of labels, to be filled in."""
    draw, drawn = random.Random(1), []
    for strategy, found in test_sentences(data):
        texts = sorted({text for text, match in found if match.label in (PRO, CON)})
        drawn += [(text, strategy[0]) for text in draw.sample(texts, min(DRAWN[strategy], len(texts)))]
    draw.shuffle(drawn)
    path.write_text("".join(f"{key(text)}\t{' '.join(text.split())}\n" for text, _ in drawn), encoding="utf-8")
    LABELS.write_text("key\tdrawn_for\tlabel\n" + "".join(f"{key(text)}\t{name}\t\n" for text, name in drawn))


def table(data):
    with LABELS.open(newline="") as file:
        labels = {(row["key"], row["drawn_for"]): row["label"] for row in csv.DictReader(file, delimiter="\t")}
    counts, is_right = {strategy: Counter() for strategy in DRAWN}, {strategy: {} for strategy in DRAWN}
    for strategy, found in test_sentences(data):
        counts[strategy].update(match.label for _, match in found)
        for text, match in found:
            if match.label in (PRO, CON) and (label := labels.get((key(text), strategy[0]))):
                is_right[strategy][text] = label == match.label
    rows = []
    for strategy, own in counts.items():
        test = binomtest(sum(is_right[strategy].values()), len(is_right[strategy]))
        precision = "{:.0%} ({:.0%} to {:.0%})".format(test.statistic, *test.proportion_ci(method="wilson"))
        shares = (f"{count / own.total():.1%}" for count in (own[PRO] + own[CON], own[MIXED]))
        rows.append((" ".join(strategy), f"{own.total():,}", *shares, test.n, precision))
    return markdown(("Strategy", "Sentences", "Pro or con", "Dropped", "Checked", "Precision (95% interval)"), rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sample", type=Path)
    options = parser.parse_args()
    if options.sample:
        write_sample(options.data, options.sample)
    else:
        print(table(options.data))
