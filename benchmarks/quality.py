"""The bundled model beside its peers: python benchmarks/quality.py DATA [FOLDER-OF-TRANSFORMERS]"""

import sys
from pathlib import Path

from peers import RECIPES, FastText, Vader

import proscons
from proscons.api.evaluating import score_examples
from proscons.formats.corpora.labelled import read_examples
from proscons.formats.corpora.wordlists import read_lexicon
from proscons.formats.tables.records import ReadOptions
from proscons.models.lexicon import LexiconClassifier
from proscons.models.loading import open_classifier

data = Path(sys.argv[1])
folder = Path(sys.argv[2]) if len(sys.argv) > 2 else None


def read(*paths):
    return read_examples([data / path for path in paths], ReadOptions())


cases = read("../cases/sentences.jsonl")
written = {language: read((RECIPES.parent / f"written/dev_{language}.tsv").resolve()) for language in ("no", "en")}
SETS = [
    ("NoReC_sentence test", "no", "macro_f1", read("no/norec_sentence/3class/test.json")),
    (
        "SemEval-2016 test",
        "en",
        "macro_f1",
        read(*(f"en/semeval16/{d}_test.jsonl" for d in ("laptops", "restaurants"))),
    ),
    ("DynaSent round 1 test", "en", "macro_f1", read("en/dynasent/r1_test.jsonl")),
    ("OATS courses, an unseen domain", "en", "macro_f1", read("en/oats/coursera.jsonl.xz")),
    ("Hard customer sentences, Norwegian", "no", "accuracy", [case for case in cases if case.fields["lang"] == "no"]),
    ("Hard customer sentences, English", "en", "accuracy", [case for case in cases if case.fields["lang"] == "en"]),
]
bundled, fasttext = proscons.load().classifier, FastText(data)
MODELS = {
    language: {
        "proscons": bundled,
        "Transformer": open_classifier(folder / f"transformer-{language}", fast=True) if folder else None,
        "fastText": fasttext,
        "Lexicon": LexiconClassifier(*read_lexicon(data / lexicon)),
        "VADER": Vader() if language == "en" else None,
    }
    for language, lexicon in (("no", "no/norsentlex"), ("en", "en/opinion_lexicon"))
}


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    row(*cells)
    row(*["---"] * len(cells))


header("Set", "Sentences", "Measure", *MODELS["no"])
for name, language, measure, examples in SETS:
    reports = [model and score_examples(model, examples) for model in MODELS[language].values()]
    scores = [f"{100 * getattr(report, measure):.1f}" if report else "" for report in reports]
    row(name, f"{reports[0].sentences:,}", measure.replace("_f1", "-F1"), *scores)

print()
columns = [(language, name) for language in MODELS for name in MODELS[language] if MODELS[language][name]]
kinds = [score_examples(MODELS[language][name], written[language], by="kind") for language, name in columns]
header("Kind", *(f"{name} ({language})" for language, name in columns))
for kind in kinds[0].by:
    row(kind, *(f"{100 * report.by[kind].accuracy:.0f}" for report in kinds))
row("all", *(f"{100 * report.accuracy:.1f}" for report in kinds))
