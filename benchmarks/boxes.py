"""What `proscons train` gains from boxes, and what it forgets: python benchmarks/boxes.py DATA

Each set's fixed test fifth is kept from the command, which holds out its own part of the rest.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from box_data import markdown, read, split_of

import proscons
from proscons.errors import NoBetterError
from proscons.evaluation.metrics import confusion_matrix, macro_f1
from proscons.formats.corpora.labelled import read_examples
from proscons.formats.tables.records import ReadOptions
from proscons.labelling.reviews import prepare
from proscons.text.labels import MIXED, VERDICTS
from proscons.text.tokens import fingerprint
from proscons.training.data.box_examples import box_lines
from proscons.training.data.sources import is_dev
from proscons.training.job import run_training
from proscons.training.plan import TrainRequest

SETS = ("newegg", "capterra", "inline_games")
MOST_REVIEWS = 3000
GENERAL = {
    "test": ("en/semeval16/laptops_test.jsonl", "no/norec_sentence/3class/test.json"),
    "dev": ("en/semeval16/laptops_train.jsonl", "no/norec_sentence/3class/dev.json"),
}
SCORED = ("Pro or con", "Neutral is a miss", "SemEval-2016 laptops", "NoReC_sentence")
MIX_REVIEWS = 350
MIXES = (
    (),
    ("match_weight=0",),
    ("blend_rehearsal=0",),
    ("kept_share=0",),
    ("kept_share=0", "rehearsal=0", "body_rehearsal=0", "blend_rehearsal=0"),
)


def write_reviews(path, reviews):
    def row(review):
        boxes = {f"{side}s": [passage.text for passage in box] for side, box in review.boxes.items()}
        return {"text": "\n".join(passage.text for passage in review.body), **boxes}

    path.write_text("".join(json.dumps(row(review)) + "\n" for review in reviews))
    return path


def score(model, examples, choices=3):
    gold = np.array([VERDICTS.index(example.label) for example in examples])
    probabilities = model.classifier.predict_proba([example.text for example in examples])
    return 100 * macro_f1(confusion_matrix(gold, probabilities[:, :choices].argmax(axis=1), len(VERDICTS)))


def scores(model, lines, general):
    return [score(model, lines, choices=2), score(model, lines), *(score(model, each) for each in general)]


def change(before, afters):
    spread = f" ± {statistics.stdev(afters):.1f}" if len(afters) > 1 else ""
    return f"{before:.1f} → {statistics.fmean(afters):.1f}{spread}" if afters else f"{before:.1f}"


class Trial:
    """One set's reviews to train on, and the box lines and general sentences to score on."""

    def __init__(self, data, name, split, most, folder):
        reviews = read(data, f"en/pros_cons/{name}.*")
        self.given = [review for review in reviews if split_of(review) not in (split, "test")][:most]
        scored = [review for review in reviews if split_of(review) == split]
        known, lines = (box_lines([prepare(replace(r, body=[]), "en") for r in each]) for each in (self.given, scored))
        seen = {fingerprint(example.text) for example in known}
        self.lines = [example for example in lines if fingerprint(example.text) not in seen]
        laptops, norec = (
            [example for example in read_examples([data / path], ReadOptions()) if example.label != MIXED]
            for path in GENERAL[split]
        )
        self.general = [laptops if split == "test" else list(filter(is_dev, laptops)), norec]
        self.path, self.output = write_reviews(folder / f"{name}.jsonl", self.given), folder / "model"
        self.before = scores(proscons.load(), self.lines, self.general)

    def after(self, changes):
        """None if the command refuses the model."""
        try:
            run_training(TrainRequest([self.path], self.output, changes=tuple(changes)))
        except NoBetterError:
            return None
        return scores(proscons.load(self.output), self.lines, self.general)


def quality(data, folder, seeds):
    rows = []
    for name in SETS:
        trial = Trial(data, name, "test", MOST_REVIEWS, folder)
        afters = list(filter(None, (trial.after([f"seed={seed}"]) for seed in range(1, seeds + 1))))
        cells = (change(own, [after[at] for after in afters]) for at, own in enumerate(trial.before))
        rows.append(
            (f"`{name}`", f"{len(trial.given):,}", f"{len(trial.lines):,}", *cells, f"{len(afters)} of {seeds}")
        )
    return markdown(("Set", "Reviews", "Test lines", *SCORED, "Models written"), rows)


def mix(data, folder):
    trials = [Trial(data, name, "dev", MIX_REVIEWS, folder) for name in SETS]
    rows = []
    for changes in MIXES:
        gains = [np.subtract(after, trial.before) for trial in trials if (after := trial.after(changes))]
        name = " ".join(f"`{each}`" for each in changes) or "The default"
        cells = [f"{gain:+.1f}" for gain in np.mean(gains, axis=0)] if gains else [""] * len(SCORED)
        rows.append((name, *cells, f"{len(gains)} of {len(trials)}"))
    return markdown(("Change on dev", *SCORED, "Models written"), rows)


def seconds(data, folder):
    path = write_reviews(folder / "timed.jsonl", read(data, "en/pros_cons/inline_games.*")[:MOST_REVIEWS])
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "proscons", "train", path, "-o", folder / "timed"], check=True, stdout=sys.stderr
    )
    return markdown(
        ("Reviews", "Seconds", "Cores"), [(f"{MOST_REVIEWS:,}", round(time.perf_counter() - started), os.cpu_count())]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--mix", action="store_true", help="instead, leave out each part of the method, on dev")
    parser.add_argument("--time", action="store_true", help="instead, time the whole command on 3,000 reviews")
    options = parser.parse_args()
    job = seconds if options.time else mix if options.mix else partial(quality, seeds=options.seeds)
    with tempfile.TemporaryDirectory() as scratch:
        print(job(options.data, Path(scratch)))
