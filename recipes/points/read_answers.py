"""Read a labeller's answers into the stored labels: python recipes/points/read_answers.py DATA FOLDER LABELS

FOLDER is one that write_batches.py made, with an answer file in `answers` for some of its batches. A review with a
missing or faulty line is left out, and counted. Labels that LABELS already holds are kept, unless answered anew.
"""

import argparse
import json
import re
from pathlib import Path

from proscons.formats.corpora.points import Piece, PointedReview, parse_label, read_points, review_key, write_points


def position(opening, text, start, end):
    """At the start of a word if possible. Where a line break was lost, a piece begins inside one."""
    words = r"\s*".join(map(re.escape, opening.split()))
    for pattern in (rf"(?<![^\W\d_]){words}", f"(?i){words}"):
        if found := re.compile(pattern).search(text, start, end):
            return found.start()
    raise ValueError(f'"{opening}" is not in the sentence')


def sentence_pieces(text, start, end, answer):
    """An answer alternates between labels and the words that open the next piece, with bars between."""
    parts = answer.split("|")
    starts = [start]
    for opening in parts[1::2]:
        starts.append(position(opening, text, starts[-1] + 1, end))
    return [
        Piece(first, first + len(text[first:last].rstrip()), *parse_label(label))
        for first, last, label in zip(starts, [*starts[1:], end], parts[::2], strict=True)
    ]


def answered_reviews(folder):
    reviews, faulty = [], 0
    for path in sorted((folder / "answers").glob("*.txt")):
        lines = path.read_text(encoding="utf-8").splitlines()
        answers = dict(line.strip().partition(" ")[::2] for line in lines)
        issues = "".join(line for line in lines if line.startswith("#"))
        codebook = issues and review_key(issues)
        for review in json.loads((folder / "batches" / f"{path.stem}.json").read_text(encoding="utf-8")):
            text, pieces = review["text"], []
            try:
                for line, start, end in review["sentences"]:
                    pieces += sentence_pieces(text, start, end, answers[str(line)])
            except (KeyError, ValueError):
                faulty += 1
            else:
                reviews.append(PointedReview(text, review["source"], pieces, codebook=codebook))
    return reviews, faulty


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "folder", "labels"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    earlier = read_points(arguments.labels, arguments.data) if arguments.labels.exists() else []
    reviews, faulty = answered_reviews(arguments.folder)
    write_points(arguments.labels, earlier + reviews)
    pieces = sum(len(review.pieces) for review in reviews)
    print(f"read {len(reviews):,} reviews with {pieces:,} pieces, and left out {faulty:,} with faulty answers")


if __name__ == "__main__":
    main()
