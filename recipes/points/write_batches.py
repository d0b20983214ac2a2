"""Write batches of unlabelled reviews for a labeller: python recipes/points/write_batches.py DATA FOLDER SOURCE...

Each SOURCE is a file below DATA, and gets one batch each time that it is named. Half of a batch's reviews have low
ratings, as far as the source has such. Give the labeller guide.md and FOLDER/batches/N.txt, and save the answer as
FOLDER/answers/N.txt. No review that is labelled, in a batch already, or in one of the scored sets is taken.
"""

import argparse
import json
import lzma
import random
from collections import Counter
from itertools import zip_longest
from pathlib import Path

import proscons
from proscons.formats.corpora.points import read_points, source_rows
from proscons.text.sentences import split_sentences
from proscons.text.tokens import fingerprint

LABELS = sorted(Path(__file__).parent.glob("*.labels.xz"))
BATCH_SENTENCES, BATCH_CHARACTERS = 800, 84_000
# Many short reviews make more different points than a few long ones.
MOST_SENTENCES, MOST_CHARACTERS = 12, 1300
# A sentence this long is no coincidence: its review is a copy of a scored one.
TELLING_LETTERS = 30
# With --unsure, so many reviews are judged for each that is taken.
JUDGED = 4


def scored_prints(data):
    """The fingerprints of the scored reviews, and of their longer sentences."""
    texts = [row["text"] for path in data.glob("coded/sentences/*") for row in source_rows(path)]
    for path in data.glob("coded/issues/*"):
        texts += json.loads(lzma.decompress(path.read_bytes()))["texts"]
    sentences = {fingerprint(text[start:end]) for text in texts for start, end in split_sentences(text)}
    return set(map(fingerprint, texts)) | {each for each in sentences if len(each) >= TELLING_LETTERS}


def is_low(row):
    if row.get("rating"):
        return row["rating"] < 3
    if "score" in row:
        return row["score"] < 6
    return str(row.get("polarity", row.get("label"))).startswith(("neg", "0", "-1"))


def is_usable(text, taken):
    sentences = [text[start:end] for start, end in split_sentences(text)]
    is_short = 0 < len(sentences) <= MOST_SENTENCES and len(text) < MOST_CHARACTERS
    return is_short and not any(fingerprint(each) in taken for each in sentences if len(each) >= TELLING_LETTERS)


def least_sure_first(rows, model):
    analyses = proscons.load(model).extract_many((row["text"] for row in rows), language="en")
    # One sure sentence is added, or reviews of a single doubtful line would fill the batch.
    doubts = [sum(1 - each.score for each in found.sentences) / (len(found.sentences) + 1) for found in analyses]
    return [row for _, row in sorted(zip(doubts, rows, strict=True), key=lambda pair: -pair[0])]


def candidates(rows, taken, count, model):
    """Enough reviews for so many batches, the low-rated and the others in turn."""
    rows = random.Random(len(rows)).sample(rows, len(rows))
    halves = []
    for low in (True, False):
        half, sentences = [], 0
        for row in rows:
            if is_low(row) == low and fingerprint(row["text"]) not in taken and is_usable(row["text"], taken):
                taken.add(fingerprint(row["text"]))
                half.append(row)
                sentences += len(split_sentences(row["text"]))
                if sentences > count * BATCH_SENTENCES * (JUDGED / 2 if model else 1):
                    break
        halves.append(least_sure_first(half, model) if model else half)
    return (row for pair in zip_longest(*halves) for row in pair if row)


class Batches:
    """The batches in a folder. `taken` has the fingerprints of the reviews that no new batch may hold."""

    def __init__(self, data, folder):
        self.folder = folder / "batches"
        self.folder.mkdir(parents=True, exist_ok=True)
        (folder / "answers").mkdir(exist_ok=True)
        earlier = sorted(self.folder.glob("*.json"))
        labelled = [review["text"] for path in earlier for review in json.loads(path.read_text(encoding="utf-8"))]
        labelled += [review.text for path in LABELS for review in read_points(path, data)]
        labelled += [row["text"] for row in source_rows(data / "coded/train_sentences.jsonl.xz")]
        self.taken = scored_prints(data) | set(map(fingerprint, labelled))
        self.count = len(earlier)

    def write(self, source, rows):
        """One more batch, of as many of the rows as it has room for."""
        self.count += 1
        stem = self.folder / f"{self.count:03}"
        lines, reviews, sentences = [], [], 0
        for row in rows:
            text, numbered = row["text"], []
            about = row.get("product_name") or row.get("category") or row.get("product") or ""
            lines.append(f"# {Path(source).name.split('.')[0].replace('_', ' ')} {about}"[:60])
            for start, end in split_sentences(text):
                numbered.append((len(lines) + 1, start, end))
                lines.append(f"{len(lines) + 1} {' '.join(text[start:end].split())}")
            reviews.append({"source": source, "text": text, "sentences": numbered})
            sentences += len(numbered)
            if sentences >= BATCH_SENTENCES or sum(map(len, lines)) >= BATCH_CHARACTERS:
                break
        stem.with_suffix(".txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
        stem.with_suffix(".json").write_text(json.dumps(reviews), encoding="utf-8")
        print(f"{stem.name}: {sentences} sentences from {source}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--unsure", metavar="MODEL", help='take the reviews that this model, or "bundled", doubts most')
    arguments = parser.parse_args()
    batches = Batches(arguments.data, arguments.folder)
    for source, count in Counter(arguments.sources).items():
        rows = candidates(list(source_rows(arguments.data / source)), batches.taken, count, arguments.unsure)
        for _ in range(count):
            batches.write(source, rows)


if __name__ == "__main__":
    main()
