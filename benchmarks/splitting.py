"""Boundary F1 of the sentence splitter beside a one-line regex: python benchmarks/splitting.py DATA [--errors]"""

import re
import sys
from itertools import accumulate
from pathlib import Path

from proscons.formats.corpora.conllu import conllu_sentences
from proscons.formats.streams import read_lines
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.text.sentences import split_sentences


def gold_sets(data):
    for name in ("bokmaal", "nynorsk"):
        path = data / f"no/ud/no_{name}-ud-dev.conllu"
        yield f"UD {name} dev", [sentence.text for sentence in conllu_sentences(read_lines(path), name)]
    for name in ("dev", "train_reviews"):
        rows = [review.fields for review in read_reviews([data / f"en/ud_ewt/{name}.jsonl"], ReadOptions())]
        spans = [(row, span) for row in rows if row["genre"] == "reviews" for span in row["spans"]]
        yield f"UD EWT {name} (reviews)", [row["text"][start:end] for row, (start, end) in spans]
    reviews = read_reviews([data / "no/norec/dinside_dev.jsonl.xz"], ReadOptions())
    yield "DinSide dev (split by UDPipe)", [line for review in reviews for line in review.text.split("\n")]


def regex_starts(text):
    return {match.end() for match in re.finditer(r"(?<=[.!?])\s+(?=[A-ZÆØÅ«\"–-])", text)}


def our_starts(text):
    # A boundary lies after the previous sentence, whether or not a list mark follows.
    return {end + 1 for _, end in split_sentences(text)[:-1]}


def boundary_f1(sentences, find_starts, show_errors=False):
    """Over the sentences that end in . ! or ?, joined ten to a paragraph."""
    sentences = [" ".join(sentence.split()) for sentence in sentences if sentence.endswith((".", "!", "?"))]
    right = total = 0
    for at in range(0, len(sentences), 10):
        text = " ".join(sentences[at : at + 10])
        gold = set(accumulate(len(sentence) + 1 for sentence in sentences[at : at + 10][:-1]))
        found = find_starts(text)
        right += len(gold & found)
        total += len(gold) + len(found)
        for place in sorted(gold ^ found) if show_errors else ():
            print(
                "  missed" if place in gold else "  extra ", f"{text[max(0, place - 30) : place]}|{text[place:][:25]}"
            )
    return 200 * right / total


if __name__ == "__main__":
    print("| Set | proscons | Regex |\n| --- | --- | --- |")
    for name, sentences in gold_sets(Path(sys.argv[1])):
        ours = boundary_f1(sentences, our_starts, "--errors" in sys.argv)
        print(f"| {name} | {ours:.1f} | {boundary_f1(sentences, regex_starts):.1f} |")
