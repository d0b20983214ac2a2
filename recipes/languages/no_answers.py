"""Train the weights of text/no_answers.py, and score them: python recipes/languages/no_answers.py DATA [--errors]

It needs scikit-learn. All labels are model-labelled, and they come from three places.

- no_answers/*.toml hold written lines that list `nothing` or `something`, in the `pro` box, the `con` box or `either`.
  They are also joined into longer lines: a denial stays one before praise in a cons box, but not before an exception.
  The words under `lacking` are put before random words, as in "No towels".
- no_answers/real.tsv labels lines of en/customers/*_boxes, by a hash of their side and text. They were drawn from the
  short lines with a word such as "no", "nothing" or "everything". A quarter of them are held out for the score.
- Ordinary pros and cons list something: written sentences, real ones from the best and the worst reviews, and
  box lines with no sign of a denial.
"""

import csv
import hashlib
import random
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from proscons.formats.corpora.points import source_rows
from proscons.text.labels import CON, PRO
from proscons.text.no_answers import BUCKETS, WEIGHTS, answer_words, features, is_no_answer
from proscons.text.sentences import split_sentences
from proscons.text.tokens import fingerprint

FOLDER = Path(__file__).with_suffix("")
WRITTEN = Path(__file__).parents[1] / "written"
OTHER_SIDE = {PRO: CON, CON: PRO}
# The plainest answers are kept out of training, so that the tests show whether the model gets them by itself.
RESERVED = {
    *map(fingerprint, ("None", "N/A", "Ingen", "Nei", "Nothing", "Ingenting", "Not applicable", "No Negative")),
    *map(fingerprint, ("Nothing to complain about so far", "I liked everything")),
}
ORDINARY_REVIEWS, LACKING_LINES = 3000, 300
# A real line that has no label is taken to list something, unless it has one of these words, or is short and vague.
SIGNS_OF_DENIAL = {"nothing", "none", "anything", "cons", "pros", "negatives", "complaints", "fault", "downsides"}
VAGUE_WORDS = {"no", "not", "t", "any", "all", "everything"}
SHORT_LINE = 4
# What a line counts for, where one that was joined or that nobody read counts for 1.
READ_WEIGHT = 8
WEAK_PENALTY = 3


class Line(NamedTuple):
    text: str
    side: str
    is_empty: bool
    weight: int = 1


def line_key(text, side):
    return hashlib.blake2b(f"{side} {fingerprint(text)}".encode(), digest_size=6).hexdigest()


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text or "")]


def real_lines(data):
    """The labelled lines by their keys, and the others that have no sign of being a denial."""
    labels = dict(row.split("\t") for row in (FOLDER / "real.tsv").read_text().splitlines())
    labelled, others = {}, {}
    rows = (row for path in sorted(data.glob("en/customers/*_boxes*")) for row in source_rows(path))
    lines = [(text, side) for row in rows for side in (PRO, CON) for text in sentences(row[f"{side}s"])]
    for text, side in lines:
        key, words = line_key(text, side), answer_words(text)
        if key in labels:
            labelled.setdefault(key, Line(text, side, labels[key] == "nothing", READ_WEIGHT))
        elif SIGNS_OF_DENIAL.isdisjoint(words) and (len(words) > SHORT_LINE or VAGUE_WORDS.isdisjoint(words)):
            others[key] = Line(text, side, False)
    return labelled, others


def is_held_out(key):
    return int(key, 16) % 4 == 0


def ordinary_lines(data, language, draw):
    if language in ("en", "no"):
        paths = sorted(WRITTEN.glob("en_*.tsv" if language == "en" else "n*.tsv"))
        tables = (path.read_text(encoding="utf-8").splitlines() for path in paths)
        rows = (row for table in tables for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
        lines = [Line(row["text"], row["label"], False) for row in rows if row["label"] in OTHER_SIDE]
    else:
        sides = {1: CON, 5: PRO}
        rows = [row for row in source_rows(data / language / "trustpilot.jsonl.xz") if row["rating"] in sides]
        rows = draw.sample(rows, ORDINARY_REVIEWS)
        lines = [Line(text, sides[row["rating"]], False) for row in rows for text in sentences(row["text"])]
    return [line for line in lines if len(line.text) < 100]


def listed(block):
    return [text.strip() for row in block.splitlines() for text in row.split("|")]


def written_lines(content):
    for table in ("nothing", "something"):
        for side in (PRO, CON):
            for text in listed(content[table]["either"]) + listed(content[table][side]):
                yield Line(text, side, table == "nothing", READ_WEIGHT)


def joined_lines(denials, ordinary, exceptions, draw):
    short = {side: [line.text for line in ordinary if line.side == side and len(line.text) < 40] for side in OTHER_SIDE}
    # A bare "No" or "Not much" would run into the next words: "No lift".
    for text, side, *_ in (line for line in denials if " " in line.text and not line.text.startswith(("Not ", "Ikk"))):
        yield Line(f"{text}, {draw.choice(short[OTHER_SIDE[side]])}", side, True)
        yield Line(f"{text}, {draw.choice(exceptions)} {draw.choice(short[side])}", side, False)
        yield Line(f"{text}, {draw.choice(exceptions)} {draw.choice(short[side])}", side, False)


def lacking_lines(openings, ordinary, draw):
    """Whatever is lacking, as in "No towels", is something to list."""
    words = sorted({word for line in ordinary for word in answer_words(line.text) if len(word) > 5})
    for word in draw.sample(words, LACKING_LINES):
        yield Line(f"{draw.choice(openings)} {word}", draw.choice((PRO, CON)), False)


def training_lines(data):
    draw = random.Random(0)
    for path in sorted(FOLDER.glob("*.toml")):
        content = tomllib.loads(path.read_text(encoding="utf-8"))
        written, ordinary = list(written_lines(content)), ordinary_lines(data, path.stem, draw)
        denials = [line for line in written if line.is_empty]
        yield from (*written, *ordinary, *joined_lines(denials, ordinary, listed(content["exceptions"]), draw))
        yield from lacking_lines(listed(content["lacking"]), ordinary, draw)


def train(lines):
    rows = [features(answer_words(line.text), line.side) for line in lines]
    columns = np.concatenate(rows)
    matrix = csr_matrix((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])), (len(rows), BUCKETS))
    matrix.sum_duplicates()
    # The empty opening is a feature of every line, and serves as the intercept.
    model = LogisticRegression(C=WEAK_PENALTY, fit_intercept=False, solver="liblinear", random_state=0)
    model.fit(matrix, [line.is_empty for line in lines], [line.weight for line in lines])
    # Only the sign of a sum is used, so the scale need not be stored.
    return np.rint(model.coef_[0] * 127 / np.abs(model.coef_).max()).astype(np.int8)


def score(judge, lines):
    found = [line for line in lines if judge(line.text, line.side)]
    right, wanted = sum(line.is_empty for line in found), sum(line.is_empty for line in lines)
    return f"{len(lines)} lines, {wanted} list nothing: precision {right / len(found):.1%}, recall {right / wanted:.1%}"


def split(data):
    """The lines to train on, and the held-out ones that equal none of them."""
    labelled, others = real_lines(data)
    held_out = [line for key, line in labelled.items() if is_held_out(key)]
    lines = [*training_lines(data), *(line for key, line in (labelled | others).items() if not is_held_out(key))]
    lines = [line for line in lines if fingerprint(line.text) not in RESERVED and answer_words(line.text)]
    seen = {fingerprint(line.text) for line in lines}
    return lines, [line for line in held_out if fingerprint(line.text) not in seen]


if __name__ == "__main__":
    training, held_out = split(Path(sys.argv[1]))
    np.save(WEIGHTS, train(training))
    print(score(is_no_answer, held_out))
    for line in held_out if "--errors" in sys.argv else ():
        if is_no_answer(line.text, line.side) != line.is_empty:
            print(line)
