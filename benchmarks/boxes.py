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
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from box_data import markdown, read, split_of

import proscons
from proscons.api.training import TrainRequest, train
from proscons.errors import NoBetterError
from proscons.evaluation.metrics import confusion_matrix, macro_f1
from proscons.formats.labelled import read_examples
from proscons.formats.records import ReadOptions
from proscons.labelling.reviews import prepare
from proscons.text.labels import MIXED, VERDICTS
from proscons.text.tokens import fingerprint
from proscons.training.box_examples import box_lines

SETS = ("newegg", "capterra", "inline_games")
MOST_REVIEWS = 3000
GENERAL = ("en/semeval16/laptops_test.jsonl", "no/norec_sentence/3class/test.json")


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


def quality(data, folder, seeds, changes):
    general = [[e for e in read_examples([data / path], ReadOptions()) if e.label != MIXED] for path in GENERAL]
    for name in SETS:
        reviews = read(data, f"en/pros_cons/{name}.*")
        given = [review for review in reviews if split_of(review) != "test"][:MOST_REVIEWS]
        tested = [review for review in reviews if split_of(review) == "test"]
        known, lines = (box_lines([prepare(replace(r, body=[]), "en") for r in each]) for each in (given, tested))
        seen = {fingerprint(example.text) for example in known}
        lines = [example for example in lines if fingerprint(example.text) not in seen]
        path, afters = write_reviews(folder / f"{name}.jsonl", given), []
        for seed in range(1, seeds + 1):
            with suppress(NoBetterError):
                train(TrainRequest([path], folder / "model", changes=(*changes, f"seed={seed}")))
                afters.append(scores(proscons.load(folder / "model"), lines, general))
        before = scores(proscons.load(), lines, general)
        cells = (change(own, [after[at] for after in afters]) for at, own in enumerate(before))
        yield f"`{name}`", f"{len(given):,}", f"{len(lines):,}", *cells, f"{len(afters)} of {seeds}"


def seconds(data, folder):
    path = write_reviews(folder / "timed.jsonl", read(data, "en/pros_cons/inline_games.*")[:MOST_REVIEWS])
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "proscons", "train", path, "-o", folder / "timed"], check=True, stdout=sys.stderr
    )
    return time.perf_counter() - started


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change the recipe")
    parser.add_argument("--time", action="store_true", help="time the whole command on 3,000 reviews instead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.time:
            row = (f"{MOST_REVIEWS:,}", f"{seconds(arguments.data, Path(scratch)):.0f}", os.cpu_count())
            print(markdown(("Reviews", "Seconds", "Cores"), [row]))
        else:
            scored = ("Pro or con", "Neutral is a miss", "SemEval-2016 laptops", "NoReC_sentence")
            rows = quality(arguments.data, Path(scratch), arguments.seeds, arguments.set)
            print(markdown(("Set", "Reviews", "Test lines", *scored, "Models written"), rows))
