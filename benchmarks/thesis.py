"""The tables of Alvarez 2019 on public data: python benchmarks/thesis.py DATA [--sentences N]"""

import argparse
import random
import sys
import tempfile
import tomllib
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
from box_data import markdown, read, split_of, stand_in_phrases

import proscons
from proscons.api.embedding import embed
from proscons.evaluation.metrics import accuracy, confusion_matrix, precision_recall_f1
from proscons.formats.corpora.labelled import Example, read_examples
from proscons.formats.tables.records import ReadOptions
from proscons.labelling.coverage import THESIS_STRATEGIES, coverage
from proscons.labelling.matching import all_keyphrases, labelling, match_reviews
from proscons.labelling.reviews import prepare
from proscons.models.cascade import STAGES, cascaded
from proscons.models.lemmatised import lemmatised
from proscons.text.labels import MIXED, NEUTRAL, VERDICTS
from proscons.training.data.dataset import Dataset
from proscons.training.embedding import Embedding
from proscons.training.experiments.runs import RunStore, train_runs
from proscons.training.experiments.splits import Split
from proscons.training.recipe_files import load_recipe

THESIS = tomllib.loads((Path(__file__).parents[1] / "recipes/thesis/tables.toml").read_text(encoding="utf-8"))
SPLITS = ("train", "dev", "test")
# So many of the commonest lemmas do not count when a sentence covers a keyphrase.
COMMON_WORDS = 50


@dataclass
class Corpus:
    name: str
    language: str
    # As read, by split.
    reviews: dict
    # The global lists, from train alone.
    phrases: list
    human: Path
    # Reviews that were not trained on, with their authors' boxes.
    boxed: list


def english(data):
    """Without the games, whose boxes would swamp the products'."""
    names = ("capterra", "indeed", "inline_hospitality", "inline_products", "kbb", "newegg", "trustedreviews")
    reviews = read(data, *(f"en/pros_cons/{name}.*" for name in names))
    splits = {split: [review for review in reviews if split_of(review) == split] for split in SPLITS}
    phrases = all_keyphrases(prepare(replace(review, body=[]), "en") for review in splits["train"])
    return Corpus("English", "en", splits, phrases, data / "en/semeval16/laptops_test.jsonl", splits["test"])


def dinside(data):
    splits = {split: read(data, f"no/norec/dinside_{split}.*") for split in SPLITS}
    human, boxed = data / "no/norec_sentence/3class/test.json", read(data, "no/norec/pros_cons_boxes.jsonl")
    return Corpus("DinSide", "nb", splits, stand_in_phrases(data), human, boxed)


def subsample(reviews, language, sentences):
    """Whole reviews at random, until they hold so many sentences."""
    chosen = []
    for review in random.Random(0).sample(reviews, len(reviews)):
        if sentences > 0 and (prepared := prepare(review, language)).sentences:
            chosen.append(prepared)
            sentences -= len(prepared.sentences)
    return chosen


class Experiment:
    def __init__(self, corpus, options, folder):
        self.corpus, self.options = corpus, options
        sizes = {"train": options.sentences, "dev": options.sentences // 3, "test": options.sentences // 3}
        self.reviews = {split: subsample(corpus.reviews[split], corpus.language, sizes[split]) for split in SPLITS}
        self.sets = {split: self._automatic(reviews) for split, reviews in self.reviews.items()}
        human = [example for example in read_examples([corpus.human], ReadOptions()) if example.label != MIXED]
        self.sets["human"] = Dataset.of(human, VERDICTS)
        self.boxed = subsample(corpus.boxed, corpus.language, sizes["test"])
        bodies = [Example(text, NEUTRAL, None, {}) for review in self.boxed for text in review.sentences]
        self.sets["boxed"] = Dataset.of(bodies, VERDICTS)
        tested = Dataset.joined([self.sets[name] for name in ("test", "human", "boxed")])
        self.split = Split(0, None, self.sets["train"], self.sets["dev"], tested, [])
        self.store = RunStore(folder)
        self.vectors = options.vectors or self._embed(folder / f"{corpus.name}.bin")

    def _automatic(self, reviews):
        sentences = labelling(reviews, match_reviews(reviews, phrases=self.corpus.phrases)).sentences
        return Dataset.of([Example(each.text, each.label, None, {}) for each in sentences], VERDICTS)

    def _embed(self, path):
        """fastText on the lemmas of all the train reviews, in place of the thesis's newspaper vectors."""
        if path.exists():
            return path
        language = self.corpus.language
        texts = [text for review in self.corpus.reviews["train"] for text in prepare(review, language).sentences]
        embed(lemmatised(texts, language), Embedding(size=300, min_count=3), path, subwords=False)
        return path

    def probabilities(self, model, task):
        """For each set but train."""
        if task == "hierarchical":
            first, second = (self.probabilities(model, stage) for stage in STAGES)
            return {name: cascaded(first[name], second[name]) for name in first}
        name = THESIS["models"][model][-1 if task == "polarity" else 0]
        changes = (f"task={task}", f"language={self.corpus.language}", f"epochs={self.options.epochs}")
        recipe = load_recipe(name, changes, str(self.vectors))
        if self.store.get(recipe, self.split) is None:
            print(f"{self.corpus.name}: {model}, {task}", file=sys.stderr)
            self.store.put(recipe, self.split, train_runs([recipe], self.split)[0])
        run = self.store.get(recipe, self.split)
        ends = np.cumsum([len(self.sets[name].texts) for name in ("test", "human")])
        return {"dev": run.dev} | dict(zip(("test", "human", "boxed"), np.split(run.test, ends), strict=True))

    def scores(self, model, task, name):
        data = self.sets[name].for_task(task)
        predicted = self.probabilities(model, task)[name][self.sets[name].task_rows(task)].argmax(axis=1)
        confusion = confusion_matrix(data.gold, predicted, len(data.labels))
        classes = [
            f"{100 * f1:.1f}" + f" (P {100 * precision:.1f}, R {100 * recall:.1f})" * self.options.full
            for label, precision, recall, f1 in zip(data.labels, *precision_recall_f1(confusion), strict=True)
            if label != NEUTRAL and model not in ("Majority", "Stratified")
        ]
        return " / ".join([f"{100 * accuracy(confusion):.1f}", *classes])

    def coverage(self, match, scope):
        if scope == "local" and self.corpus.language != "en":
            return ""
        matches = match_reviews(self.reviews["train"], match, scope, self.corpus.phrases)
        found = coverage([[each.label for each in own] for own in matches])
        return " / ".join(f"{100 * share:.1f}" for share in (found.documents, found.sentences, found.both))

    def covered(self, predicted):
        """§5.4: the share of phrases of which a sentence with their label holds half the uncommon words."""
        counts = Counter(word for review in self.reviews["train"] for lemmas in review.lemmas for word in lemmas)
        common = {word for word, _ in counts.most_common(COMMON_WORDS)}
        labels, hits = iter(predicted), []
        for review in self.boxed:
            sentences = list(zip(review.lemmas, islice(labels, len(review.lemmas)), strict=True))
            for phrase in review.keyphrases:
                if words := set(phrase.lemmas) - common:
                    own = (lemmas for lemmas, label in sentences if label in (phrase.side, MIXED))
                    hits.append(any(2 * len(words.intersection(lemmas)) >= len(words) for lemmas in own))
        return f"{100 * np.mean(hits):.1f} / {100 * np.mean([label != NEUTRAL for label in predicted]):.1f}"

    def extracted(self, model):
        texts = self.sets["boxed"].texts
        if model == "Every sentence":
            return [MIXED] * len(texts)
        if model == "Bundled model":
            return [prediction.label for prediction in proscons.classify(texts)]
        return [VERDICTS[at] for at in self.probabilities(model, "hierarchical")["boxed"].argmax(axis=1)]


def tables(experiments):
    names = [experiment.corpus.name for experiment in experiments]
    rows = [("Keyphrases in train", *(f"{len(e.corpus.phrases):,}" for e in experiments))]
    for key in (*SPLITS, "human"):
        counts = (np.bincount(e.sets[key].gold, minlength=3) for e in experiments)
        rows.append((f"{key.title()}: pro / con / neutral", *(" / ".join(f"{n:,}" for n in own) for own in counts)))
    rows.append(("Reviews with boxes for §5.4", *(len(e.boxed) for e in experiments)))
    yield "The data", ("", *names), rows

    rows = [
        (name, " / ".join(map(str, THESIS["coverage"].get(name, ()))), *(e.coverage(*how) for e in experiments))
        for name, how in THESIS_STRATEGIES.items()
    ]
    yield (
        "Coverage (table 3.3): % of reviews / % of sentences / % of matches on both sides",
        ("", "Thesis", *names),
        rows,
    )

    for table in THESIS["tables"]:
        theirs = ["Thesis"] if table["split"] == "dev" else ["Thesis, automatic", "Thesis, corrected"]
        header = ("", *theirs, *(f"{name}, {labels}" for name in names for labels in ("automatic", "human")))
        rows = [
            (
                f"{model}, {task}" if task not in STAGES and model not in ("Majority", "Stratified") else model,
                *published,
                *(e.scores(model, task, name) for e in experiments for name in (table["split"], "human")),
            )
            for model, task, *published in table["rows"]
        ]
        yield table["title"], header, rows

    models = ("BOW", "Tuned CNN", "Bundled model", "Every sentence")
    rows = [(model, *(e.covered(e.extracted(model)) for e in experiments)) for model in models]
    yield "The authors' own pros and cons (§5.4): % covered / % of sentences extracted", ("", *names), rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sentences", type=int, default=130_000, help="to train on, of each corpus")
    parser.add_argument("--epochs", type=int, default=8, help="at most")
    parser.add_argument("--vectors", type=Path, help="for both corpora; else fastText is trained on each")
    parser.add_argument("--runs", type=Path, help="a folder for the finished runs, so that the script can resume")
    parser.add_argument("--full", action="store_true", help="also print precision and recall")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.runs or Path(scratch)
        folder.mkdir(exist_ok=True)
        experiments = [Experiment(corpus(options.data), options, folder) for corpus in (english, dinside)]
        for title, header, rows in tables(experiments):
            print(f"### {title}\n\n{markdown(header, rows)}\n", flush=True)
