"""The reviews and keyphrases that the box benchmarks share."""

import zlib

from proscons.formats.corpora.labelled import read_opinions
from proscons.formats.tables.boxes import BoxOptions, read_boxed_reviews
from proscons.labelling.reviews import Keyphrase
from proscons.text.labels import CON, PRO
from proscons.text.lemmas import lemmas


def read(data, *patterns):
    return read_boxed_reviews([path for pattern in patterns for path in sorted(data.glob(pattern))], BoxOptions())


def split_of(review):
    """A fixed fifth of the English reviews is test, and another is dev."""
    return ("test", "dev", "train", "train", "train")[zlib.crc32(str(review.id).encode()) % 5]


def stand_in_phrases(data):
    """In place of DinSide's boxes: each polar expression of NoReC_fine's train split, with its target."""
    phrases = []
    for sentence, opinions in read_opinions(data / "no/norec_fine/train.json"):
        for opinion in opinions:
            spans = sorted({(opinion.start, opinion.end), opinion.target or (opinion.start, opinion.end)})
            if spans[0][1] > spans[-1][0]:
                spans = [(spans[0][0], max(end for _, end in spans))]
            text = " ".join(sentence.text[start:end] for start, end in spans)
            if opinion.label in (PRO, CON):
                phrases.append(Keyphrase(text, opinion.label, lemmas(text, "nb")))
    return phrases


def markdown(header, rows):
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in (header, ["---"] * len(header), *rows))
