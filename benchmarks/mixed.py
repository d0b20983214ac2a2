"""Sentences that hold both a pro and a con: python benchmarks/mixed.py DATA [dev|test]"""

import sys
from itertools import groupby
from pathlib import Path

import numpy as np

import proscons
from proscons.evaluation.metrics import confusion_matrix, precision_recall_f1
from proscons.findings.judging import label_sentences, read_pieces
from proscons.formats.corpora.labelled import read_examples, read_opinions
from proscons.formats.tables.records import ReadOptions

LABELS = ("pro", "con", "neutral", "mixed")


def judged(examples):
    """Each sentence's label, and its pieces as (label, start, end). A review's sentences are read together."""
    classifier, texts = proscons.load().classifier, [example.text for example in examples]
    sizes = [len(list(own)) for _, own in groupby(examples, lambda example: example.group)]
    labels, _, clauses = label_sentences(classifier, texts, read_pieces(classifier, texts, sizes), {})
    wholes = [[(label, 0, len(text))] for label, text in zip(labels, texts, strict=True)]
    return labels, [[piece[:3] for piece in own or whole] for own, whole in zip(clauses, wholes, strict=True)]


def label_scores(examples):
    sides = ([example.label for example in examples], judged(examples)[0])
    gold, predicted = (np.array([LABELS.index(label) for label in side]) for side in sides)
    precision, recall, f1 = precision_recall_f1(confusion_matrix(gold, predicted, 4))
    return {"four-way macro-F1": f1.mean(), "precision of `mixed`": precision[3], "recall of `mixed`": recall[3]}


def span_scores(sentences, only_mixed):
    """The shares of polar expressions whose middle lies in a finding of their own sign, and of the other."""
    signs = [
        (opinion.label, {label for label, start, end in found if start <= (opinion.start + opinion.end) / 2 < end})
        for (example, opinions), found in zip(sentences, judged([each for each, _ in sentences])[1], strict=True)
        for opinion in opinions
        if example.label == "mixed" or not only_mixed
    ]
    return {
        "expressions in the right list": np.mean([own in found for own, found in signs]),
        "expressions in the wrong list": np.mean([bool(found - {own, "neutral"}) for own, found in signs]),
    }


def main(data, part):
    english = "test" if part == "test" else "train"
    fine = list(read_opinions(data / f"no/norec_fine/{part}.json"))
    norec = read_examples([data / f"no/norec_sentence/mixed_class_list/{part}_list.json"], ReadOptions())
    semeval = read_examples(sorted(data.glob(f"en/semeval16/*_{english}.jsonl")), ReadOptions())
    print("| Set | Measure | Score |\n| --- | --- | --: |")
    for name, scores in {
        f"NoReC_sentence {part}": label_scores(norec),
        f"SemEval-2016 {english}": label_scores(semeval),
        f"NoReC_fine {part}, all sentences": span_scores(fine, only_mixed=False),
        f"NoReC_fine {part}, mixed sentences": span_scores(fine, only_mixed=True),
    }.items():
        for measure, score in scores.items():
            print(f"| {name} | {measure} | {100 * score:.1f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "test")
