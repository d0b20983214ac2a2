"""Wall seconds of commands on a small input, a usual one and ten times that: python benchmarks/commands.py DATA [NAME]

NAME runs one command only. Inputs are seeded samples of the English data, and every time includes the start-up.
`extract`, `summarize`, `index` and `serve` have scripts of their own.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cached_property
from pathlib import Path

from proscons.formats.corpora.labelled import read_examples
from proscons.formats.corpora.topics import read_queries
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.reports.serialise import json_bytes

COMMAND = Path(sys.executable).with_name("proscons")
# The arguments that the table shows, the kind of input, its usual size, and the other arguments.
JOBS = (
    ("label", "boxed_reviews", 1000, "{input} -o labels.jsonl"),
    # Training on from the bundled model draws at most 6,000 sentences an epoch, so only the next row shows growth.
    ("train", "sentences", 2000, "{input} -o model"),
    ("train --recipe scratch --set epochs=2", "sentences", 2000, "{input} -o model"),
    ("evaluate", "sentences", 2000, "{input}"),
    ("crossval --folds 5 --set epochs=1", "sentences", 2000, "{input}"),
    ("tune -r scratch --try dropout=[0.1,0.5] --set epochs=1", "sentences", 2000, "{input} -o best.toml"),
    ("embed", "reviews", 1000, "{input} -o vectors.bin"),
    ("search", "indexed_reviews", 10_000, "{input} battery life"),
    ("search --polarity con", "indexed_reviews", 10_000, "{input} battery life"),
    ("rank", "queries", 60, "{input}/index --queries {input}/queries.jsonl --qrels {input}/test.tsv -o study"),
)


def run(*arguments, folder=None):
    """The seconds that the command takes."""
    started = time.perf_counter()
    done = subprocess.run([COMMAND, *arguments], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - started


def shuffled(rows):
    lines = list(map(json_bytes, rows))
    random.Random(0).shuffle(lines)
    return lines


class Inputs:
    """A method for each kind of input: it takes the size, and gives the path."""

    def __init__(self, data, folder):
        self.data, self.folder = data, folder

    def boxed_reviews(self, size):
        reviews = read_reviews([self.data / "en/pros_cons"], ReadOptions("text"))
        rows = ({"text": own.text} | {box: own.fields.get(box) for box in ("pros", "cons")} for own in reviews)
        return self._write(f"boxes{size}.jsonl", shuffled(rows), size)

    def sentences(self, size):
        examples = read_examples([self.data / "en/oats"], ReadOptions())
        rows = ({"text": own.text, "label": own.label} for own in examples if own.label != "mixed")
        return self._write(f"sentences{size}.jsonl", shuffled(rows), size)

    def reviews(self, size):
        return self._write(f"reviews{size}.jsonl", self._reviews, size)

    def indexed_reviews(self, size):
        if not (index := self.folder / f"index{size}").exists():
            run("index", self.reviews(size), "-o", index)
        return index

    def queries(self, size):
        """With an index of their own, since `rank` caches its sentence labels there."""
        source, folder = self.data / "ir/subjqa-electronics", self.folder / f"queries{size}"
        folder.mkdir()
        run("index", source, "-o", folder / "index")
        shutil.copy(source / "qrels/test.tsv", folder)
        rows = ({"_id": name, "text": text} for name, text in read_queries(source / "queries.jsonl").items())
        return self._write(folder / "queries.jsonl", shuffled(rows), size).parent

    @cached_property
    def _reviews(self):
        reviews = read_reviews([self.data / "en/reviews"], ReadOptions())
        return shuffled({"text": review.text} for review in reviews if review.text)

    def _write(self, name, lines, size):
        if len(lines) < size:
            sys.exit(f"{name}: the data has only {len(lines):,} rows")
        (path := self.folder / name).write_bytes(b"".join(lines[:size]))
        return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("name", nargs="?", choices=list(dict.fromkeys(job[0].split()[0] for job in JOBS)))
    chosen = parser.parse_args()
    print("| Command | Sizes | Small, s | Usual, s | Ten times, s |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(chosen.data, Path(scratch))
        for shown, kind, usual, others in JOBS:
            if chosen.name not in (None, shown.split()[0]):
                continue
            sizes, times = (usual // 10, usual, usual * 10), []
            for size in sizes:
                path = getattr(inputs, kind)(size)
                arguments = [word.format(input=path) for word in f"{shown} {others}".split()]
                # In a new folder, where `tune` finds no finished runs.
                times.append(run(*arguments, folder=tempfile.mkdtemp(dir=scratch)))
            counts = f"{' / '.join(f'{size:,}' for size in sizes)} {kind.replace('_', ' ')}"
            print(f"| `{shown}` | {counts} | {' | '.join(f'{seconds:.1f}' for seconds in times)} |", flush=True)
