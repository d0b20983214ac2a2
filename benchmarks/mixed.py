"""Mixed sentences, beside never splitting: python benchmarks/mixed.py DATA [dev|test]"""

import sys
from pathlib import Path

import numpy as np

import proscons
from proscons.evaluation.metrics import confusion_matrix, precision_recall_f1
from proscons.findings.mixed import start_classifying
from proscons.formats.corpora.labelled import read_examples, read_opinions
from proscons.formats.tables.records import ReadOptions

LABELS = ("pro", "con", "neutral", "mixed")


def findings(classifier, texts, split):
    """Each sentence's label, and its findings as (label, start, end)."""
    probabilities, mixed = start_classifying(classifier, texts)()
    mixed = mixed if split else {}
    labels = ["mixed" if at in mixed else classifier.labels[best] for at, best in enumerate(probabilities.argmax(1))]
    spans = [[clause[:3] for clause in mixed.get(at, [(labels[at], 0, len(text))])] for at, text in enumerate(texts)]
    return labels, spans


def label_scores(classifier, examples, split):
    labels, _ = findings(classifier, [example.text for example in examples], split)
    gold, predicted = (np.array([LABELS.index(x) for x in side]) for side in ([e.label for e in examples], labels))
    precision, recall, f1 = precision_recall_f1(confusion_matrix(gold, predicted, 4))
    return [100 * score for score in (f1.mean(), precision[3], recall[3])]


def span_scores(classifier, sentences, split):
    """The shares of polar expressions whose middle lies in a finding of their own sign, and of the other."""
    _, spans = findings(classifier, [example.text for example, _ in sentences], split)
    signs = [
        (opinion.label, {label for label, start, end in found if start <= (opinion.start + opinion.end) / 2 < end})
        for (_, opinions), found in zip(sentences, spans, strict=True)
        for opinion in opinions
    ]
    right = np.mean([own in found for own, found in signs])
    return 100 * right, 100 * np.mean([bool(found - {own, "neutral"}) for own, found in signs])


def main(data, part):
    classifier = proscons.load().classifier
    english = sorted(data.glob(f"en/semeval16/*_{'test' if part == 'test' else 'train'}.jsonl"))
    sets = {
        f"NoReC_sentence {part}": [data / f"no/norec_sentence/mixed_class_list/{part}_list.json"],
        f"SemEval-2016 {'test' if part == 'test' else 'train'}": english,
    }
    print("| Set | Measure | Split | Never split |\n| --- | --- | --- | --- |")

    def rows(name, measures, score, items):
        for measure, *values in zip(measures, *(score(classifier, items, s) for s in (True, False)), strict=True):
            print(f"| {name} | {measure} | {values[0]:.1f} | {values[1]:.1f} |")

    for name, paths in sets.items():
        measures = ("four-way macro-F1", "precision of `mixed`", "recall of `mixed`")
        rows(name, measures, label_scores, read_examples(paths, ReadOptions()))
    fine = list(read_opinions(data / f"no/norec_fine/{part}.json"))
    mixed = [sentence for sentence in fine if sentence[0].label == "mixed"]
    for name, sentences in (("all sentences", fine), ("mixed sentences", mixed)):
        measures = ("expressions in the right list", "expressions in the wrong list")
        rows(f"NoReC_fine {part}, {name}", measures, span_scores, sentences)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "test")
