"""Pros and cons in real customers' reviews: python benchmarks/customers.py DATA [MODEL [SOURCE-PATTERN...]]

With patterns, as "*energy*", the randomly drawn labelled reviews of those sources are scored instead.
That is for a model that was trained without them.
"""

import json
import sys
from collections import defaultdict
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
from coded import label_of, sides_found

import proscons
from proscons.evaluation.metrics import confusion_matrix, precision_recall_f1
from proscons.formats.corpora.points import read_pointed
from proscons.text.sentences import split_sentences

LABELS = Path(__file__).parents[1] / "recipes/points/random.labels.xz"
NAMES = {"no": "Norwegian", "en": "English", "da": "Danish", "sv": "Swedish"}
VERDICTS = ("pro", "con", "neutral", "mixed")
BINS = 10


def labelled_sentences(review):
    if not review.is_divided:
        return [piece[:3] for piece in review.pieces]
    return [
        (start, end, label_of({piece.side for piece in review.pieces if start <= piece.start < end} - {"neutral"}))
        for start, end in split_sentences(review.text)
    ]


def calibration_error(scores, is_right):
    bins = np.minimum((np.array(scores) * BINS).astype(int), BINS - 1)
    return np.abs(np.bincount(bins, np.array(scores) - is_right)).sum() / len(scores)


def row(name, model, reviews):
    gold, found, scores, is_right = [], [], [], []
    for review, analysis in zip(reviews, model.extract_many(review.text for review in reviews), strict=True):
        for start, end, label in labelled_sentences(review):
            sides = sides_found(analysis, start, end)
            gold.append(label)
            found.append(label_of(sides))
            scores += [finding.score for own in sides.values() for finding in own]
            is_right += [label in (side, "mixed") for side, own in sides.items() for _ in own]
    gold, found = np.array(gold), np.array(found)
    cons, found_cons = np.isin(gold, ["con", "mixed"]), np.isin(found, ["con", "mixed"])
    shares = [
        *(gold == found, found_cons[cons], cons[found_cons], (found == "neutral")[gold == "neutral"]),
        *((found == "mixed")[gold == "mixed"], (gold == "mixed")[found == "mixed"]),
    ]
    cells = [f"{100 * each.mean():.1f}" for each in shares]
    print(f"| {name} | {len(gold):,} | {' | '.join(cells)} | {calibration_error(scores, is_right):.3f} |")


def critics(model, data, part):
    """NoReC's reviews are put whole through `extract`. Calling a sentence mixed counts as a miss."""
    reviews = defaultdict(list)
    for sentence in json.loads((data / f"no/norec_sentence/3class/{part}.json").read_text(encoding="utf-8")):
        reviews[sentence["sent_id"].partition("-")[0]].append(sentence)
    gold, found = [], []
    for sentences in reviews.values():
        analysis, start = model.extract("\n\n".join(each["text"] for each in sentences), language="nb"), 0
        for each in sentences:
            gold.append(("Positive", "Negative", "Neutral").index(each["label"]))
            found.append(VERDICTS.index(label_of(sides_found(analysis, start, start + len(each["text"])))))
            start += len(each["text"]) + 2
    return 100 * precision_recall_f1(confusion_matrix(np.array(gold), np.array(found), 4))[2][:3].mean()


def main(data, folder=None, *patterns):
    model = proscons.load(folder)
    print("| Reviews | Sentences | Accuracy | Con recall | Con precision | Neutral recall | Mixed recall ", end="")
    print("| Mixed precision | Calibration error |\n| --- |" + " --: |" * 8)
    if patterns:
        reviews = list(read_pointed(LABELS, data))
        for pattern in patterns:
            row(pattern.strip("*"), model, [review for review in reviews if fnmatch(review.source, pattern)])
        return
    sets = {name: list(read_pointed(data / f"coded/sentences/{code}.jsonl.xz", data)) for code, name in NAMES.items()}
    for name, reviews in (sets | {"All": [review for own in sets.values() for review in own]}).items():
        row(name, model, reviews)
    print(
        "\nNoReC_sentence in whole reviews, macro-F1:",
        *(f"{part} {critics(model, data, part):.1f}" for part in ("dev", "test")),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
