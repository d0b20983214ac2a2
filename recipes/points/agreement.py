"""How well two passes over the same batches agree: python recipes/points/agreement.py FOLDER OTHER-FOLDER"""

import sys
from pathlib import Path

import numpy as np
from read_answers import answered_reviews

from proscons.models.points import read_table
from proscons.text.sentences import split_sentences

THEMES = Path(__file__).parents[1] / "themes"
KEYS = {(row["side"], row["name"]): row["key"] for row in read_table(THEMES / "names.tsv")}
KEYS |= {(row["side"], row["en"]): row["key"] for row in read_table(THEMES / "bank.tsv")}


def sentence_sides(review):
    for start, end in split_sentences(review.text):
        yield frozenset(piece.side for piece in review.pieces if piece.start < end and start < piece.end) - {"neutral"}


def cuts(review):
    return {piece.start for piece in review.pieces} - {start for start, _ in split_sentences(review.text)}


def points(review):
    """A name that the bank does not know stands for itself."""
    return {KEYS.get((piece.side, name), name) for piece in review.pieces for name in piece.names} - {"general"}


def f1(pairs):
    return 200 * sum(len(one & other) for one, other in pairs) / sum(len(one) + len(other) for one, other in pairs)


def main(folder, other_folder):
    firsts = {review.text: review for review in answered_reviews(folder)[0]}
    pairs = [(firsts[review.text], review) for review in answered_reviews(other_folder)[0] if review.text in firsts]
    sides = [both for one, other in pairs for both in zip(sentence_sides(one), sentence_sides(other), strict=True)]
    print(f"{len(sides):,} sentences: the same sides in {100 * np.mean([one == other for one, other in sides]):.1f}%")
    for name, measure in (("cuts within sentences", cuts), ("each review's points", points)):
        print(f"F1 of {name}: {f1([(measure(one), measure(other)) for one, other in pairs]):.1f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
